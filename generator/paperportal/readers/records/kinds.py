"""What kind of work an entry is, the form that it was accepted in, and whether it is a paper at all."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence

from paperportal.model import WorkKind
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.decisions.wording import granted_part
from paperportal.readers.values import flag_of, items_of, text_of
from paperportal.text.cleaning import clean_line
from paperportal.text.folding import words

_REMARK = re.compile(r"[:;,(]| [–—-] ")
_FORMS = ("oral", "spotlight", "highlight", "talk", "poster")
_PLAIN_WORDS = re.compile(r"accept\w*|as|an?|for|with|regular|papers?|presentation|main|conference")

_NOT_PAPERS = re.compile(
    r"(?:affinity |expo )?(?:workshop|atelier|event)|tutori[ae]l|(?:invited|keynote|plenary|sponsor) \w+"
    r"|keynote|(?:coffee |lunch )?break|pause|lunch|(?:discussion )?panel(?: discussion)?|social(?: event)?"
    r"|reception|expo .+|registration(?: desk)?|(?:opening |closing )?remarks|town ?hall|(?:\w+ )?session"
    r"|mentorship"
    r"|front ?matter|editorship|test of time|competition|conference review"  # Scopus's for a whole volume
)
_NOT_TITLES = re.compile(
    r"(?:coffee |lunch )?break|lunch|pause(?: cafe)?|dejeuner|registration|(?:opening|closing) remarks"
    r"|front ?matter|table of contents|title page"
    r"|(?:grand )?total(?: \d+)?(?: papers)?|\d+ (?:papers|rows|records)"
    r"|(?:(?:accepted|contributed|submitted|invited|long|short|full|regular|oral|poster|demo) ){0,2}"
    r"(?:papers|posters|talks|orals|demos|presentations)"
)
_PROGRAMME_PART = re.compile(r"(?:\w+ )?(?:session|track|day) (?:\d\w{0,3}|[a-z]\d?|[ivx]+)")
_TYPES: dict[WorkKind, str] = {
    "conference": "conference inproceedings paperconference conferencepaper proceedingsarticle conf cpaper"
    " proceedingspaper conferenceproceedings poster oral spotlight conferenceandworkshoppapers",
    "article": "article articlejournal journalarticle journalarticles jour ejour mgzn articlemagazine",
    "preprint": "preprint unpublished unpb manuscript postedcontent",
    "book": "book mvbook collection mvcollection edbook ebook",
    "chapter": "chapter incollection inbook booksection bookchapter chap echap",
    "thesis": "thesis phdthesis mastersthesis thes dissertation",
    "report": "report techreport rprt",
    "other": "other online webpage postweblog software dataset patent manual elec comp data blog",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_line = functools.lru_cache(maxsize=1024)(clean_line)


def shown_decision(decisions: Sequence[str], fields: Mapping[str, object]) -> str:
    """ "Oral", "Spotlight" and the like. The rest of a decision may be a chair's private remark."""
    said = [*map(granted_part, decisions), *types_of(fields)]
    for item in items_of(fields.get("presentation")):
        key, value = item if isinstance(item, tuple) else ("", item)
        said.append(key if flag_of(value) else text_of(value))
    return _form(tuple(said))


@functools.lru_cache(maxsize=1024)
def _form(said: tuple[str, ...]) -> str:
    spoken = [word for text in said for word in words(text)]
    if form := next((form for form in _FORMS if form in spoken or f"{form}s" in spoken), ""):
        return form.capitalize()
    rest = " ".join(word for word in spoken if not _PLAIN_WORDS.fullmatch(word))
    known = re.fullmatch(r"long|short|full|findings|demo|(?:notable )?top \d+", rest)
    return rest.capitalize() + "%" * rest[-1].isdigit() if known else ""


def types_of(fields: Mapping[str, object]) -> list[str]:
    return [_line(text_of(item)) for item in items_of(fields["type"])] if "type" in fields else []


def kind_of(types: Sequence[str]) -> WorkKind:
    return next((_KINDS[key] for key in map(key_of, types) if key in _KINDS), "")


def other_event(types: Sequence[str]) -> str:
    """The type that makes an entry a keynote, a break or the like; empty for a paper."""
    first = " ".join(words(types[0])) if types else ""
    is_paper = "paper" in first or first.startswith(("poster", "oral"))
    return types[0] if _NOT_PAPERS.fullmatch(first) and not is_paper else ""


def is_filler(title: str) -> bool:
    """Whether a title, with neither authors nor abstract beside it, is a break, a heading or a total."""
    head = " ".join(words(_REMARK.split(title, maxsplit=1)[0]))  # of "Session 2: Vision"
    return bool(_NOT_TITLES.fullmatch(" ".join(words(title))) or _PROGRAMME_PART.fullmatch(head))
