"""What a line is, as far as the line alone can tell."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.readers.pages.line import Line, Role
from paperportal.text.dates import month_number, weekday_number
from paperportal.text.folding import fold, words
from paperportal.text.lexicon import word_set
from paperportal.text.names.authors import is_place
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import LONGEST_TITLE, is_affiliation, title_wording_score
from paperportal.text.vocabulary import PREPOSITIONS

STATUS = re.compile(
    r"\((publi[ée]e?|published|accept[ée]e?|accepted|pr[ée]-?publication|pre-?print|in press|sous presse"
    r"|to appear"
    r"|à paraître|forthcoming|submitted|soumise?|under review|en révision|unknown|inconnue?|rejected|rejetée?"
    r"|withdrawn|retirée?|poster|affiche|spotlight|oral|(?:présentation )?orale|oral presentation|talk"
    r"|notable)\)$",
    re.IGNORECASE,
)
HOST = re.compile(
    r"(?:[a-z0-9-]{1,63}\.){1,5}(?:[a-z]{2}|com|org|net|edu|gov|int|info|press|pub|dev|app|science)"
)
URL = re.compile(r"https?://[^\s<>\[\]\"]+")
CLOCK = re.compile(r"(?<![\d:.])\d\d?(?::\d\d|h\d\d| ?(?=[ap]\.?m\b))(?: ?[ap]\.?m\b\.?)?", re.IGNORECASE)
YEAR = re.compile(r"(?<!\d)(?:19[5-9]\d|20\d\d)(?!\d)")

LINK_WORDS = word_set(
    "pdf code slides video poster paper abs abstract bib bibtex cite citation doi arxiv openreview html "
    "link links download supp supplementary supplemental material materials project page website demo data "
    "dataset talk github preprint appendix artifact recording presentation full text url ps zip blog forum "
    "camera ready"
)
_DECISIONS = word_set(
    "oral poster spotlight highlight accept accepted reject rejected withdrawn desk long short full regular "
    "demo findings lightning extended affiche orale"
)
_DECISION_WORDS = _DECISIONS | word_set("paper talk presentation abstract as and research contributed")
_SECTIONS = word_set(
    "papers posters orals spotlights talks demos demonstrations presentations abstracts publications "
    "articles submissions contributions preprints keynote keynotes tutorials workshops speakers committee "
    "chairs organizers organisers reviewers sponsors panelists communications proceedings program programme "
    "schedule"
)
_SECTION_WORDS = (
    _SECTIONS
    | _DECISION_WORDS
    | word_set(
        "list of for the at in to all our main conference workshop symposium track technical industry "
        "industrial student system tool position invited journal selected recent organizing organising "
        "steering general area local senior archival non work progress late breaking liste des acceptes "
        "acceptees best award under review cycle round spring summer fall winter day"
    )
)
_SESSION = re.compile(
    r"(?i)(?:[\w-]+ ){0,2}(?:session|track|séance|day)(?: (?:[A-Z]?\d|[IVX]+\b|[A-Z]\b)|\d+\b| ?:)"
    r"|(?:oral|poster)s? \d"
)
_FURNITURE = word_set(
    "home about us contact login log sign in out up register registration menu search skip to main content "
    "navigation toggle show hide view see read more less all details detail full back top next previous "
    "prev page first last share print close accept decline reject cookies cookie settings privacy policy "
    "terms of use conduct code call for papers important dates venue travel faq help news press careers "
    "filter filters sort by results loading expand collapse abstract add calendar bookmark my and the voir "
    "plus moins de et lire la suite suivant suivante precedent precedente accueil rechercher recherche "
    "filtrer resultats partager afficher english francais fr en authors author auteurs events no found "
    "break coffee lunch opening closing remarks welcome reception banquet dinner information submission "
    "instructions guidelines attend attending not error tba tbd pagination"
)
_NOTICE = re.compile(
    r"(?i)©|\bcopyright \(?(?:c\)|\d)|all rights reserved|tous droits|^(?:\w+ ){0,2}powered by\b"
    r"|\blast (?:updated|modified)"
    r"|\b(?:uses?|using|utilise des|utilisons des|accept(?: all)?) (?:cookies|témoins)"
    r"|\{[{%] |^@\w+\{|^\w+ ?= ?[{\"]"
)
_VENUE = re.compile(
    r"(?i)(?:in:? )?(?:proc\.|proceedings|actes d|advances in neural|journal of|(?:ieee|acm) trans"
    r"|transactions on"
    r"|arxiv(?: preprint|:|$)|corr\b|(?:the )?(?:\d+(?:st|nd|rd|th) )?(?:annual|international|european) "
    r"(?:conference|meeting|symposium|workshop|journal)|(?:conference|workshop|symposium) on )"
)
_SHORT_VENUE = re.compile(
    r"(?:In:? )?[A-Z][A-Za-z]{0,12}[A-Z][A-Za-z]{0,12}(?:\.cc)?[ ,/'’(-]{1,2}(?:19|20)\d\d\b"
)
# How a review system words a venue: its name and year, with the paper's fate before or after them.
FATED_VENUE = re.compile(
    r"Submitted to (?=\S.{0,60}(?:19|20)\d\d)[^:]{1,80}|(?P<venue>[^:]{2,60}(?:19|20)\d\d(?: [\w&-]+){0,5}?) "
    r"(?P<fate>(?i:(?:desk )?(?:withdrawn|rejected) submission|oral|spotlight(?: ?poster)?|poster))"
)
_AWARD = re.compile(
    r"(?i)\W*(?:awarded |winner of (?:the )?)?(?:best|outstanding|distinguished|test.of.time) (?:\w+ ){0,2}"
    r"(?:paper|award|poster)(?: award| runner.up| nominee| honou?rable mention)*\W*"
    r"|\W*honou?rable mention\W*"
)
_JOB = re.compile(
    r"(?:(?:Senior|Principal|Staff|Research|Assistant|Associate|Full|PhD|Doctoral|Postdoctoral"
    r"|Software) ){0,3}"
    r"(?:Professor|Scientist|Researcher|Engineer|Lecturer|Fellow|Student|Candidate|Director"
    r"|Head(?= of))(?:$|,| of | at | in )"
)
_ROOM = re.compile(r"(?i)(?:\w+ )?(?:room|hall|salle|auditorium|ballroom) [A-Z]?[\d.-]*[A-Z]?(?: #\d+)?")
_NUMBER = re.compile(
    r"(?i)(?:paper|poster|board|id)? ?[#\[(]?[A-Z]{0,3}[-.]?\d{1,6}[A-Z]?(?:[-.]\d{1,3})?[.):\]]?"
)
_DATE_WORDS = word_set("st nd rd th er de of le on published")
_SENTENCE_BREAK = re.compile(r"[a-z)]{2}[.?!] [A-Z]")


def role_of(line: Line) -> Role:
    if line.role:
        return line.role
    if line.label in ("title", "authors"):
        return "text"
    if line.label:
        return "prose" if line.label == "abstract" else "links" if line.label == "links" else "field"
    return "links" if line.links and _is_row_of_links(line) else text_role(line.text)


def _is_row_of_links(line: Line) -> bool:
    """Whether a line is nothing but short links, such as "Poster" or "DOI Pre-print"."""
    labels = [label for label, _ in line.links]
    if len(line.text) > 200 or any(len(label.split()) > 3 for label in labels):
        return False
    said = LINK_WORDS.union(*map(words, labels))
    return (
        any(map(_only_labels, labels))
        and said.issuperset(words(line.text))
        and not any(looks_like_names(label) > 0.6 for label in labels)
    )


def title_score(line: Line) -> float:
    """From 0 to 1, how well the line would do as a title."""
    if line.label:
        return float(line.label == "title")
    return title_likeness(line.text)


@lru_cache(maxsize=1 << 14)
def title_likeness(text: str) -> float:
    role = text_role(text)
    if role != "text":
        return 0.1 * title_wording_score(text) if role in ("place", "venue", "prose") else 0.0
    return title_wording_score(text) * (1 - 0.9 * looks_like_names(text))


@lru_cache(maxsize=1 << 14)
def text_role(text: str) -> Role:
    if len(text) > 150 and text[0] != "@" and _is_prose(text):
        return "prose"
    if _NOTICE.search(text):
        return "furniture"
    found = words(text)
    letters = [word for word in found if word.isalpha()]
    if len(found) < 16 and (role := _short_role(text, found, letters)):
        return role
    if (STATUS.search(text) and _is_venue_with_status(text)) or FATED_VENUE.fullmatch(text):
        return "venue"
    if _VENUE.match(text) or (_SHORT_VENUE.match(text) and len(letters) < 5):
        return "heading" if _heads_papers(letters) else "venue"
    if _only_labels(text):
        return "links"
    if _SESSION.match(text):
        return "heading"
    if len(found) > 11 and text.endswith(".") and _is_sentence(text):
        return "prose"
    return "place" if is_affiliation(text) and not _opens_with_name(text) else "text"


def _heads_papers(letters: list[str]) -> bool:
    return "papers" in letters or ("accepted" in letters and not _SECTIONS.isdisjoint(letters))


def _opens_with_name(text: str) -> bool:
    first = re.split(r"[,;(]| and | [-–] ", text, maxsplit=1)[0].strip()
    return " " in first and looks_like_names(first) > (0.6 if is_place(first) else 0.2)


def _short_role(text: str, found: list[str], letters: list[str]) -> Role | None:
    if not found:
        return "furniture"
    if HOST.fullmatch(text):
        return "links"
    if CLOCK.search(text) and _is_slot(text):
        return "slot"
    if _is_date(text, found):
        return "date"
    if _NUMBER.fullmatch(text):
        return "number"
    if _AWARD.fullmatch(text):
        return "award"
    if _JOB.match(text):
        return "furniture"
    if _ROOM.fullmatch(text):
        return "room"
    if _DECISION_WORDS.issuperset(found) and not _DECISIONS.isdisjoint(found) and "[" not in text:
        return "decision"
    if _only_labels(text):  # "arXiv (preprint)" is a venue, though both words label links too
        return "venue" if text.lower().startswith("arxiv (") and STATUS.search(text) else "links"
    if _FURNITURE.issuperset(letters) and letters != ["papers"]:
        return "furniture"
    if "accepted" in letters and not _SECTIONS.isdisjoint(letters):
        return "heading"
    named = letters[-1] in ("session", "track") and PREPOSITIONS.isdisjoint(
        letters
    )  # not "Learning to Track"
    if named or not _SECTIONS.isdisjoint(letters):
        # One word may be the conference's own name.
        strangers = [word for word in letters if word not in _SECTION_WORDS and word != "session"]
        if len(strangers) <= (1 if len(found) > len(letters) or named else 0):
            return "heading"
    return None


def _is_prose(text: str) -> bool:
    if len(text) <= LONGEST_TITLE and not _SENTENCE_BREAK.search(text):
        return False
    sample = text[:2000].split()
    if len(sample) < 12:
        return len(text) > LONGEST_TITLE and not text.isascii()  # a script without spaces
    return sum(word.islower() for word in sample) > len(sample) * 0.55


def _is_sentence(text: str) -> bool:
    tokens = text.split()
    opens = fold(tokens[0]) in ("we", "this", "our", "nous", "please") or "we" in tokens
    return opens and sum(word.islower() for word in tokens) > len(tokens) * 0.6


def _is_venue_with_status(text: str) -> bool:
    """ "Nature (published)" is a venue; "A Title (Poster)" is not."""
    status = STATUS.search(text)
    assert status
    shown = fold(status[1]) in ("poster", "oral", "spotlight", "talk", "withdrawn", "rejected", "accepted")
    return not shown or (len(text[: status.start()].split()) < 3 and status[1].islower())


def _only_labels(text: str) -> bool:
    rest = words(URL.sub(" ", text))
    return LINK_WORDS.issuperset(rest) and (bool(rest) or "://" in text)


def _is_date_word(word: str) -> bool:
    """One that stands beside a month or a number. "Mar" is the month, and not mardi."""
    return word in _DATE_WORDS or bool(weekday_number(word) and not month_number(word))


def _is_date(text: str, found: list[str]) -> bool:
    if len(found) > 7:
        return False
    parts = re.findall(r"\d+|[^\W\d_]+", fold(text))
    numbers = [part for part in parts if part.isdigit()]
    names = [part for part in parts if not part.isdigit() and not _is_date_word(part)]
    if not numbers:
        return len(parts) == 1 and not names and parts[0].endswith("day")
    if not names:
        return (
            len(parts) > len(numbers) or len(numbers) == 3 or (bool(YEAR.search(text)) and len(numbers) < 3)
        )
    return (
        len(names) == 1
        and all(len(number) in (1, 2, 4) for number in numbers)
        and bool(month_number(names[0]))
    )


def _is_slot(text: str) -> bool:
    """A time of day with at most a date before it, and a few words after."""
    clocks = list(CLOCK.finditer(text))
    before = text[: clocks[0].start()].strip(" ,|@(-–")
    after = words(text[clocks[-1].end() :])
    return len(after) < 8 and (not before or _is_date(before, words(before)) or _is_date_word(fold(before)))
