"""Prints one paper as an entry of a list, in a style drawn at random from those that people use."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from random import Random
from typing import TypeVar

from training.material import Material, Paper, Piece

_T = TypeVar("_T")
BREAK = Piece("break", "")  # ends a line of the entry
_NAME_FORMS = ["{g} {f}"] * 12 + ["{i} {f}"] * 4 + ["{f}, {i}"] * 4 + ["{f} {b}"] * 3
_NAME_FORMS += ["{f} {i}", "{f} {j}", "{j} {f}", "{f}, {j}", "{b} {f}", "{f}, {g}", "{f}, {b}", "{j}{f}", "{F} {i}", "{g} {F}"]
_ORDERS = ["TA"] * 5 + ["AT"] * 3 + ["TAV"] * 7 + ["ATV"] * 6 + ["AYTV"] * 6
_ORDERS += ["TVA", "TV", "TV", "T", "YTAV", "VTA", "TLAV", "YATV", "TYAV", "TAYV", "AVT"]
_JOINTS = [". "] * 6 + [", "] * 4 + [" "] * 2 + [": ", " - ", " – ", " — ", " | ", "; ", " · ", " // ", " // ", " / "]
_QUOTES = ['""'] * 4 + ["“”"] * 4 + ["‘’", "''", "«»", "„“", "「」"]
_LINKS = "PDF|pdf|Paper|paper|Code|code|arXiv|DOI|doi|BibTeX|bib|Slides|Video|Poster|Link|Abstract|Project Page|Preprint|Cite|Download|Full text|Data|Journal version|Talk|Supplementary Material|PubMed|Google Scholar|Publisher's site|Read more|View Article|Open Access|Website|Press release".split("|")
_NOTES = "Oral|Spotlight|Poster|Best Paper Award|Best Student Paper|to appear|in press|accepted|Long Paper|Short paper|* Equal contribution|* These authors contributed equally to this work|Acceptance rate: 23%|in Japanese|Impact Factor: 4.2|Cited by 31|Editor's Suggestion|Selected for oral presentation|Journal Article|Conference paper|Corresponding author|under review|withdrawn|Invited paper|Featured on the cover|Show details|Available Media|Peer reviewed|PhD Thesis|Tech Report|Book|Voir 3 de plus".split("|")
_MONTHS = "January February March April May June July August September October November December".split()
_TOWNS = "Vienna, Austria|San Diego, CA, USA|Kyoto, Japan|New York|Berlin|Rio de Janeiro, Brazil|Hong Kong|Montréal, Canada|Los Angeles, California|Santa Fe, New Mexico, USA".split("|")
_PUBLISHERS = "Springer|ACM|IEEE|Elsevier|Routledge|MIT Press|Oxford University Press|John Benjamins|De Gruyter|Association for Computational Linguistics".split("|")
_TAILS = [
    "|, {y}", "|, {y}", "| {y}", "| {y}", "| ({y})", "|", "|, {m} {y}", "In |, {y}", "In |, pages {p}, {t}, {m} {y}. {u}",
    "In: |, pp. {p}. {u} ({y})", "| {v}, {p} ({y})", "|, {v}({n}), {p}", "|, {v}({n}):{p}, {y}", "|. {y};{v}({n}):{p}",
    "|, vol. {v}, no. {n}, pp. {p}, {y}", "| {v}: {p}", "|, {t}, {m} {n}-{v}, {y}", "In {e} (Eds.), | (pp. {p}). {t}: {u}",
    "|, edited by {e}, {p}. {u}, {y}", "To appear in |", "Accepted at | {y}", "Published in |, {y}", "{y}, |, {v}, {n}",
    "|. {y}. Т. {v}. № {n}. С. {p}", "in: |, hrsg. von {e}, {t} {y}, S. {p}", "| · {y}", "Submitted to |",
    "in |, {v}, {p}", "En |, pp. {p}, {y}", "|. {y} {m};{v}({n}):{p}", "In |, ed. by {e} ({t}: {u}, {y}), pp. {p}",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Style:
    order: str  # of Title, Authors, Venue, Year and Links
    joints: tuple[str, ...]  # after each of them; a line break is "\n"
    name_form: str
    separator: str
    last_separator: str
    places: str  # how affiliations are printed, if they are
    quotes: str
    case: str
    marks: tuple[str, str, str]  # of the title, the authors and the venue
    own_mark: str  # of the page's owner among the authors
    byline: str  # what stands round the authors
    year: str
    tail: str
    links: str
    abstract: float  # the share of entries with one, as below
    notes: float
    keywords: float
    lead: str


def pick(chance: Random, *choices: _T) -> _T:
    return chance.choice(choices)


def draw_style(chance: Random) -> Style:
    order = chance.choice(_ORDERS)
    stacked = chance.random() < (0.65 if order[0] != "A" else 0.25)
    joints = tuple("\n" if chance.random() < (0.9 if stacked else 0.07) else chance.choice(_JOINTS) for _ in range(5))
    title_mark = pick(chance, "", "", "", "b", "b", "b", "i", "a", "a", "a b", "span.title", "span")
    form = chance.choice(_NAME_FORMS)
    separator = pick(chance, *[", "] * 14, "; ", "; ", "; ", " · ", " and ", " ", " ", "\n", "\n", "\n", "\n")
    if separator in (" ", "\n") and not (stacked and order[0] == "T"):
        separator = ", "
    placed = "V" not in order and chance.random() < 0.45
    return Style(
        order=order,
        joints=joints,
        name_form="{g} {f}" if placed or separator in (" ", "\n") or (stacked and chance.random() < 0.5) else form,
        separator="; " if form == "{f}, {g}" else separator,
        last_separator=pick(chance, ", ", ", ", " and ", " and ", ", and ", " & ", ", & ") if separator == ", " else separator,
        places=pick(chance, " ({})", " ({})", " ({})", ", {}", ", {}", " - {}", ": {}", " [{}]", "below", "below", "after", "numbered") if placed else "",
        quotes=chance.choice(_QUOTES) if chance.random() < (0.08 if title_mark or stacked else 0.35) else "",
        case=pick(chance, *["kept"] * 22, *["sentence"] * 8, *["title"] * 3, "upper"),
        marks=(title_mark, pick(chance, *[""] * 8, "i", "i", "span.authors", "span", "b"), pick(chance, "", "", "", "i", "i", "i", "b", "a", "b i", "span.journal")),
        own_mark=pick(chance, "", "", "b", "b", "u", "a", "i", "span.me") if "V" in order else pick(chance, "", "", "", "", "a", "u"),
        byline=pick(chance, *["{}"] * 16, "by {}", "({})", "Authors: {}", "with {}", "(with {})", "(joint work with {})") if order[0] == "T" else "{}",
        year=pick(chance, "({y})", "({y})", "({y})", "{y}", "{y}", "(in press)", "({y}, {m})", "{m} {y}", "[{y}]"),
        tail=chance.choice(_TAILS),
        links=pick(chance, "", "", "", " [{}]", " [{}]", " {}", " ({})", " | {}", "\n[{}]", "\n{}", "doi", "doi", "url"),
        abstract=pick(chance, 0, 0, 0, 0, 0, 0.5, 1),
        notes=pick(chance, 0, 0, 0.1, 0.3, 1),
        keywords=pick(chance, *[0] * 14, 1),
        lead=pick(chance, *[""] * 14, "{n}. ", "{n}. ", "[{n}] ", "{r} ", "[J{n}] ", "Paper {r}: ", "{h} ", "{h} - {h} ", "{h}\n", "{r}\n", "{k}\n", "[{a} {y}] ", "{a}\n", "{y}\n", "{k}: "),
    )


def varied(style: Style, chance: Random) -> Style:
    """The style with one of its choices made anew, as in a list that is kept by hand."""
    other = draw_style(chance)
    name = chance.choice([field.name for field in fields(Style) if field.name not in ("order", "places", "separator")])
    if name == "joints" and ("\n" in style.joints[:2] or "\n" in other.joints[:2]) and chance.random() < 0.8:
        return style
    return replace(style, **{name: getattr(other, name)})


def printed_name(name: tuple[str, str], form: str) -> str:
    given, family = name
    if family > "\u2e7f":
        return family + " " * (form != "{g} {f}") + given
    letters = [part[0] for part in given.replace(".", " ").replace("-", " ").split()]
    dotted = [f"{letter}." for letter in letters]
    return form.format(g=given, f=family, F=family.upper(), i=" ".join(dotted), j="".join(dotted), b="".join(letters))


class Printer:
    """Prints the entries of one page, on which an owner, some colleagues and some venues come back."""

    def __init__(self, material: Material, papers: list[Paper], chance: Random) -> None:
        self.material, self.papers, self.chance = material, papers, chance
        self.circle = [name for paper in chance.sample(papers, 3) for name in paper.names[:3]]
        self.venues = [self.new_venue() for _ in range(4)]
        self.count = 0

    def new_venue(self) -> str:
        chance, paper = self.chance, self.chance.choice(self.papers)
        if paper.venue and chance.random() < (0.3 if paper.title.isascii() else 0.7):
            return paper.venue
        if chance.random() < 0.15:
            topic = chance.choice(self.material.keywords).title()
            form = pick(chance, "Proceedings of the 12th International Conference on {} ({})", "Workshop on {} at {}", "{1}", "{1}'23", "IEEE Transactions on {}", "{}", "arXiv preprint arXiv:2104.08821", "bioRxiv")
            return form.format(topic, self.acronym())
        return chance.choice(self.material.venues)

    def acronym(self) -> str:
        return "".join(self.chance.choices("ACCDEIILMNPRSSTV", k=self.chance.randint(3, 5)))

    def filled(self, form: str) -> str:
        chance, page = self.chance, self.chance.randint(1, 900)
        editors = chance.choice(self.papers).names[:3]
        return form.format(
            y=chance.randint(1995, 2026), m=chance.choice(_MONTHS), v=chance.randint(1, 140), n=self.count,
            p=f"{page}{chance.choice('-–')}{page + 11}", t=chance.choice(_TOWNS), u=chance.choice(_PUBLISHERS),
            r=page, h=f"{chance.randint(8, 17)}:{chance.randint(10, 55)}", a=self.acronym(),
            k=pick(chance, "Oral", "Poster", "Journal Article", "Conference", "Long paper", "Talk", "Preprint", "Keynote"),
            e=pick(chance, ", ", " & ", " and ").join(printed_name(name, pick(chance, "{i} {f}", "{g} {f}")) for name in editors) if "{e}" in form else "",
        )  # fmt: skip

    def entry(self, style: Style) -> list[Piece]:
        chance, paper = self.chance, self.chance.choice(self.papers)
        self.count += 1
        pieces = text_pieces("outside", self.filled(style.lead))
        for place, (part, joint) in enumerate(zip(style.order, style.joints, strict=False)):
            if part == "V" and "TA" in style.order[:place] + style.order[:place][::-1] and chance.random() < 0.04:
                continue
            own = self.part(part, paper, style)
            last = place == len(style.order) - 1
            marked = any(piece.mark for piece in own[-2:]) or own[-1].text.endswith((".", ")", '"', "”"))
            if last:
                joint = "." if style.joints[0] == ". " or style.joints[4] == ". " else ""
            elif joint == "\n":
                joint = {", ": ",\n", ". ": ".\n"}.get(style.joints[4], "\n")
            elif style.order[place + 1] == "Y" and style.year[0] == "(":
                joint = " "
            elif style.order[place + 1] == "A" and style.byline[0] in "b(" and joint != ", ":
                joint = " "
            elif part == "A" and joint == " " and style.name_form.endswith(("} {f}", "{i}", "{j}")) and "{g}" not in style.name_form:
                pass
            elif joint == " " and not marked and not (style.order[place + 1] == "T" and (style.marks[0] or style.quotes)):
                joint = ". "
            if joint[:1] == "." and own[-1].text.endswith((".", "?", "!")):
                joint = joint[1:]
            if part == "T" and style.quotes and joint[:1] in (",", ".") and style.joints[3] != ". ":
                own[-1], joint = Piece("detail", joint[0] + own[-1].text), joint[1:]
            pieces += own + text_pieces("detail", joint)
        return pieces + self.extras(style)

    def part(self, part: str, paper: Paper, style: Style) -> list[Piece]:
        if part == "T":
            title = {"sentence": _sentence_case, "title": str.title, "upper": str.upper}.get(style.case, str)(self.reworded(paper.title))
            pieces = self.title(title, style.marks[0])
            return [Piece("detail", style.quotes[0]), *pieces, Piece("detail", style.quotes[1])] if style.quotes else pieces
        if part == "A":
            before, _, after = style.byline.partition("{}")
            return [Piece("detail", before), *self.byline(paper, style), *text_pieces("detail", after)]
        if part == "V":
            venue = self.chance.choice(self.venues) if self.chance.random() < 0.3 else self.new_venue()
            before, _, after = self.filled(style.tail if style.order[-1] == "V" else "| {y}").partition("|")
            return [Piece("detail", before), Piece("venue", venue, style.marks[2]), *text_pieces("detail", after)]
        return [Piece("detail", self.filled(style.year))] if part == "Y" else self.links(" [{}]")

    def reworded(self, title: str) -> str:
        """Short titles, questions and titles that open with an acronym are the hard ones, so they are made common."""
        luck, said = self.chance.random(), title.split()
        if luck < 0.08:
            return " ".join(said[-2:] if luck < 0.04 else said[:3]).strip(":,").title()
        if luck < 0.13:
            name = self.chance.choice(self.material.keywords).split()[0]
            return f"{pick(self.chance, name.upper(), name.title(), self.circle[0][1].upper())}: {title}"
        return title.rstrip(".?") + "?" if luck < 0.17 else title

    def title(self, title: str, mark: str) -> list[Piece]:
        """Now and then a few words are in italics, as the name of a species is."""
        said = title.split(" ")
        if len(said) < 5 or self.chance.random() > 0.06:
            return [Piece("title", title, mark)]
        start = self.chance.randrange(len(said) - 1)
        parts = (said[:start], said[start : start + 2], said[start + 2 :])
        marks = (mark, f"{mark} i".strip(), mark)
        texts = [" " * bool(place and any(parts[:place])) + " ".join(part) for place, part in enumerate(parts)]
        return [Piece("title", text, own) for text, own in zip(texts, marks, strict=True) if text.strip()]

    def byline(self, paper: Paper, style: Style) -> list[Piece]:
        chance, mark = self.chance, style.marks[1]
        names = paper.names[: pick(chance, 1, 2, 3, 3, 4, 5, 6, 8, 30)]
        if "V" in style.order:
            names = [chance.choice(self.circle) if chance.random() < 0.25 else name for name in names[1:]]
            names.insert(chance.randint(0, len(names)), self.circle[0])
        pieces: list[Piece] = []
        places = [chance.choice(self.material.places) for _ in range(2)]
        for place, name in enumerate(names):
            if place:
                last = place == len(names) - 1
                separator = style.last_separator if last else style.separator
                pieces += text_pieces("authors", "; " if style.places == ", {}" and style.case == "kept" and separator != "\n" else separator, mark)
            text = printed_name(name, style.name_form)
            text = pick(chance, str.lower, str.upper, lambda name: name.split()[-1])(text) if chance.random() < 0.01 else text
            text += pick(chance, "*", "*", "†", "#") if chance.random() < 0.05 else ""
            own = style.own_mark if name == self.circle[0] or (style.own_mark == "a" and chance.random() < 0.6) else ""
            pieces.append(Piece("authors", text + "¹²"[place % 2] * (style.places == "numbered"), f"{mark} {own or 'span' * (style.separator == ' ')}".strip()))
            if "{}" in style.places and (style.joints[3] != ", " or place == len(names) - 1):
                pieces.append(Piece("place", style.places.format(chance.choice(places)), mark))
        if chance.random() < 0.04:
            pieces.append(Piece("authors", pick(chance, " et al.", ", et al.", " et al", ", …"), mark))
        if style.places in ("below", "numbered"):
            pieces += [BREAK, Piece("place", f"¹ {places[0]}; ² {places[1]}" if style.places == "numbered" else places[0], pick(chance, "", "i"))]
        return pieces + [Piece("place", f" ({places[0]})", "i")] * (style.places == "after")

    def links(self, form: str) -> list[Piece]:
        if form in ("doi", "url"):
            address = pick(self.chance, " doi: 10.1016/j.x.{y}.{r}", " https://doi.org/10.1145/{r}.{v}", " DOI:10.1/{r}")
            return [Piece("detail", self.filled(address if form == "doi" else "\nhttps://example.org/{r}").replace("\n", " "), "a")]
        before, _, after = form.partition("{}")
        pieces: list[Piece] = []
        for place, label in enumerate(self.chance.sample(_LINKS, self.chance.randint(1, 3))):
            pieces += text_pieces("detail", before.replace("\n", " ") if place else before)
            pieces += [Piece("detail", label, "a"), *text_pieces("detail", after)]
        return pieces

    def extras(self, style: Style) -> list[Piece]:
        chance = self.chance
        pieces: list[Piece] = []
        if chance.random() < style.notes:
            form = "\n{}" if style.joints[1] == "\n" else pick(chance, " ({})", " [{}]", " – {}")
            pieces += text_pieces("detail", form.format(chance.choice(_NOTES)), pick(chance, "", "b", "span"))
        if style.links and chance.random() < 0.8:
            pieces += self.links(style.links)
        if style.joints[1] == "\n" and "V" not in style.order and (style.lead[:3] == "{k}" or style.joints[4] == ", "):
            pieces += text_pieces("detail", self.filled(pick(chance, "\n{m} {n}, {h} AM - {h} PM Hall {v}", "\n{m} {n}, {h} PM", "\n{n} {m} {y}\n{a} {y} {k}\nReaders: Everyone")))
        if chance.random() < style.abstract:
            text = " ".join(chance.choice(self.material.abstracts).split())
            if sum(not paper.title.isascii() for paper in self.papers[:20]) > 5 or chance.random() < 0.1:
                stop = "。" if self.papers[0].title > "\u2e7f" else ". "
                said = [_sentence_case(paper.title) for paper in chance.sample(self.papers, 12)]
                text = "".join(f"{one}, {other.lower()}{stop}" for one, other in zip(said[:5], said[5:], strict=False))
            text = text if chance.random() < 0.6 else chance.choice(text.split(". ")) + "."
            pieces += [*text_pieces("detail", pick(chance, "\n", "\n", "\n", "\nAbstract: ", "\nAbstract\n")), Piece("prose", text)]
        if chance.random() < style.keywords:
            pieces += [BREAK, *(Piece("detail", f"{word} ", "span") for word in chance.sample(self.material.keywords, 3))]
        return pieces

    def citation(self, style: Style) -> list[Piece]:
        """A real citation as it stands, with the page's markup."""
        pieces = self.chance.choice(self.material.citations)
        titled = any(piece.field == "title" for piece in pieces)
        marks = dict(zip(("title", "authors", "venue"), style.marks, strict=True))
        return [
            Piece("people" if piece.field == "authors" and not titled else piece.field, piece.text, marks.get(piece.field, ""))
            for piece in pieces
        ] + (self.links(style.links) if style.links else [])

    def institute_entry(self, missing: float) -> list[Piece]:
        """One author a line, a folded abstract, a date, a venue with its status, and the names of sites."""
        chance, paper = self.chance, self.chance.choice(self.papers)
        names = [printed_name(name, "{g} {f}") for name in paper.names[: pick(chance, 2, 4, 6, 30)]]
        if chance.random() < 0.2:
            given, family = chance.choice(self.circle)
            word = chance.choice(self.material.keywords).title().split()[0]
            odd = (f"{given} {family}".lower(), (given + family).lower(), f"The {word} Consortium", f"{word} Study Group of {family}", f"{word} {family}", f"{given} {word}", family, chance.choice(self.material.places).split(",")[0])
            names.insert(chance.randint(0, len(names)), chance.choice(odd))
        abstract = chance.choice(self.material.abstracts)
        if chance.random() < 0.15:
            heads = pick(chance, ("Methods: ", "Results: "), ("METHODS\n", "RESULTS\n"), ("- ", "- "), ("", ""))
            first, *others = abstract.split(". ")
            abstract = f"{'. '.join([first, *others[:-2]])}." + "".join(f"\n{head}{text}." for head, text in zip(heads, others[-2:], strict=False))
        abstract = abstract[: pick(chance, 70, 110, *[5000] * 20)]
        abstract = f"{abstract[:140]}… (voir plus){abstract[140:]}" if abstract[140:] and "\n" not in abstract[:142] else abstract
        status = pick(chance, " (publié)", " (publié)", " (published)", " (accepté)", " (poster)", " (prépublication)", " (présentation orale)", " (inconnu)", "", "")
        venue = self.filled("{a}.cc/{y}/Conference") if chance.random() < 0.15 else self.new_venue()
        parts = [
            text_pieces("authors", "\n".join(names)),
            text_pieces("prose", abstract),
            [Piece("detail", self.filled("{y}-03-1") + "2")],
            [Piece("venue", venue), Piece("detail", status)],
            text_pieces("detail", pick(chance, "doi.org", "arxiv.org", "openreview.net\narxiv.org", "www.semanticscholar.org")),
        ]
        return [Piece("title", self.reworded(paper.title)), *(piece for part in parts if chance.random() >= missing for piece in (BREAK, *part))]


def text_pieces(field: str, text: str, mark: str = "") -> list[Piece]:
    """Text that may hold line breaks."""
    pieces = [piece for part in text.split("\n") for piece in (BREAK, Piece(field, part, mark))]
    return [piece for piece in pieces[1:] if piece.text or piece is BREAK]


def _sentence_case(title: str) -> str:
    first, *others = title.split(" ")
    return " ".join([first, *(word.lower() if word[1:].islower() or word == "A" else word for word in others)])
