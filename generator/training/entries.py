"""Prints one paper as an entry of a list."""

from __future__ import annotations

from itertools import takewhile
from random import Random

from training.material import Material, Paper, Piece
from training.styles import WORDING, Style, pick, printed_name

BREAK = Piece("break", "")  # ends a line of the entry


class Printer:
    """Prints the entries of one page, on which an owner, some colleagues and some venues come back."""

    def __init__(self, material: Material, papers: list[Paper], chance: Random) -> None:
        self.material, self.papers, self.chance = material, papers, chance
        self.circle = [name for paper in chance.sample(papers, 3) for name in paper.names[:3]]
        self.venues = [self.new_venue() for _ in range(4)]
        self.labels = chance.sample(WORDING["links" if papers[0].title < "\u2e7f" else "asian_links"], 5)
        self.count = 0

    def new_venue(self) -> str:
        chance, paper = self.chance, self.chance.choice(self.papers)
        if paper.venue and chance.random() < (0.3 if paper.title.isascii() else 0.7):
            return paper.venue
        if chance.random() < 0.15:
            topic = chance.choice(self.material.keywords).title()
            form = pick(
                chance,
                "Proceedings of the 12th International Conference on {} ({})",
                "Workshop on {} at {}",
                "{1}",
                "{1}'23",
                "IEEE Transactions on {}",
                "{}",
                "arXiv preprint arXiv:2104.08821",
                "bioRxiv",
            )
            return form.format(topic, self.acronym())
        return chance.choice(self.material.venues)

    def acronym(self) -> str:
        return "".join(self.chance.choices("ACCDEIILMNPRSSTV", k=self.chance.randint(3, 5)))

    def filled(self, form: str) -> str:
        chance, page = self.chance, self.chance.randint(1, 900)
        editors = chance.choice(self.papers).names[:3]
        return form.format(
            y=chance.randint(1995, 2026),
            m=chance.choice(WORDING["months"]),
            v=chance.randint(1, 140),
            n=self.count,
            p=f"{page}{chance.choice('-–')}{page + 11}",
            t=chance.choice(WORDING["towns"]),
            u=chance.choice(WORDING["publishers"]),
            r=page,
            h=f"{chance.randint(8, 17)}:{chance.randint(10, 55)}",
            a=self.acronym(),
            k=pick(
                chance,
                "Oral",
                "Poster",
                "Journal Article",
                "Conference",
                "Long paper",
                "Talk",
                "Preprint",
                "Keynote",
            ),
            e=pick(chance, ", ", " & ", " and ").join(
                printed_name(name, pick(chance, "{i} {f}", "{g} {f}")) for name in editors
            )
            if "{e}" in form
            else "",
        )

    def entry(self, style: Style) -> list[Piece]:
        chance, paper = self.chance, self.chance.choice(self.papers)
        self.count += 1
        pieces = text_pieces("outside", self.filled(style.lead), style.lead_mark)
        for place, (part, joint) in enumerate(zip(style.order, style.joints, strict=False)):
            if (
                part == "V"
                and "TA" in style.order[:place] + style.order[:place][::-1]
                and chance.random() < 0.04
            ):
                continue
            own = self.part(part, paper, style)
            last = place == len(style.order) - 1
            marked = any(piece.mark for piece in own[-2:]) or own[-1].text.endswith((".", ")", '"', "”"))
            if last:
                joint = "." if style.joints[0] == ". " or style.joints[4] == ". " else ""
            elif joint == "\n":
                joint = {", ": ",\n", ". ": ".\n"}.get(style.joints[4], "\n")
            elif (style.order[place + 1] == "Y" and style.year[0] in "( ") or (
                style.order[place + 1] == "A" and style.byline[0] in "b(" and joint != ", "
            ):
                joint = " "
            elif (
                part == "A"
                and joint == " "
                and style.name_form.endswith(("} {f}", "{i}", "{j}"))
                and "{g}" not in style.name_form
            ):
                pass
            elif (
                joint == " "
                and not marked
                and not (style.order[place + 1] == "T" and (style.marks[0] or style.quotes))
            ):
                joint = ". "
            if joint[:1] == "." and own[-1].text.endswith((".", "?", "!")):
                joint = joint[1:]
            if part == "T" and style.quotes and joint[:1] in (",", ".") and style.joints[3] != ". ":
                own[-1], joint = Piece("detail", joint[0] + own[-1].text), joint[1:]
            pieces += own + text_pieces("detail", joint)
        if style.line_mark:
            line = list(takewhile(lambda piece: piece is not BREAK, pieces))
            pieces[: len(line)] = [
                piece._replace(mark=style.line_mark if piece.field != "outside" else "") for piece in line
            ]
        return pieces + self.extras(style)

    def part(self, part: str, paper: Paper, style: Style) -> list[Piece]:
        if part == "T":
            title = {"sentence": _sentence_case, "title": str.title, "upper": str.upper}.get(style.case, str)(
                self.reworded(paper.title)
            )
            pieces = self.title(title, style.marks[0])
            return (
                [Piece("detail", style.quotes[0]), *pieces, Piece("detail", style.quotes[1])]
                if style.quotes
                else pieces
            )
        if part == "A" and self.count > 1 and self.chance.random() < style.dittos:
            other = printed_name(paper.names[0], pick(self.chance, "{g} {f}", "{i} {f}"))
            joined = pick(self.chance, "", "", "", f", and {other}", f" and {other}")
            return [Piece("authors", pick(self.chance, "———", "---", "——", "_____") + joined)]
        if part == "A":
            before, _, after = style.byline.partition("{}")
            return [Piece("detail", before), *self.byline(paper, style), *text_pieces("detail", after)]
        if part == "V":
            venue = self.chance.choice(self.venues) if self.chance.random() < 0.3 else self.new_venue()
            before, _, after = self.filled(style.tail if style.order[-1] == "V" else "| {y}").partition("|")
            return [
                Piece("detail", before),
                Piece("venue", venue, style.marks[2]),
                *text_pieces("detail", after),
            ]
        return [Piece("detail", self.filled(style.year).strip())] if part == "Y" else self.links(" [{}]")

    def reworded(self, title: str) -> str:
        """Short titles, questions and opening acronyms are the hard cases, so they are made common."""
        luck, said = self.chance.random(), title.split()
        if luck < 0.16:
            return " ".join(said[-2:] if luck < 0.09 else said[:3]).strip(":,").title()
        if luck < 0.2:
            name = self.chance.choice(self.material.keywords).split()[0]
            return f"{pick(self.chance, name.upper(), name.title(), self.circle[0][1].upper())}: {title}"
        if luck > 0.97:  # a year may be a title's own
            year = self.filled(pick(self.chance, "in {y}", "during {y}", "{y}", "({y}–{y})", "since {y}"))
            said.insert(pick(self.chance, len(said), len(said), len(said) // 2), year)
            return " ".join(said)
        return title.rstrip(".?") + "?" if luck < 0.26 else title

    def title(self, title: str, mark: str) -> list[Piece]:
        """Now and then a few words are in italics, as the name of a species is."""
        said = title.split(" ")
        if len(said) < 5 or self.chance.random() > 0.06:
            return [Piece("title", title, mark)]
        start = pick(self.chance, self.chance.randrange(len(said) - 1), len(said) - 2)
        if start and self.chance.random() < 0.4:
            said[start - 1] = pick(self.chance, "in", "of")
        parts = (said[:start], said[start : start + 2], said[start + 2 :])
        marks = (mark, f"{mark} i".strip(), mark)
        texts = [
            " " * bool(place and any(parts[:place])) + " ".join(part) for place, part in enumerate(parts)
        ]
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
                pieces += text_pieces(
                    "authors",
                    "; "
                    if style.places == ", {}" and style.case == "kept" and separator != "\n"
                    else separator,
                    mark,
                )
            if place and style.separator == ", " and name == self.circle[0] and chance.random() < 0.03:
                pieces.append(Piece("authors", pick(chance, "…, ", "..., ", "et al., "), mark))
            form = style.name_form
            if style.first_inverted and not place and style.separator == ", ":
                form = ", ".join(reversed(form.split()))
            text = printed_name(name, form)
            text = pick(chance, str.lower, str.upper, _last_word)(text) if chance.random() < 0.01 else text
            text += pick(chance, "*", "*", "†", "#") if chance.random() < 0.05 else ""
            own = (
                style.own_mark
                if name == self.circle[0] or (style.own_mark == "a" and chance.random() < 0.6)
                else ""
            )
            pieces.append(
                Piece(
                    "authors",
                    text + "¹²"[place % 2] * (style.places == "numbered"),
                    f"{mark} {own or 'span' * (style.separator == ' ')}".strip(),
                )
            )
            if "{}" in style.places and (style.joints[3] != ", " or place == len(names) - 1):
                pieces.append(Piece("place", style.places.format(chance.choice(places)), mark))
        if chance.random() < 0.04:
            pieces.append(Piece("authors", pick(chance, " et al.", ", et al.", " et al", ", …"), mark))
        if style.places in ("below", "numbered"):
            pieces += [
                BREAK,
                Piece(
                    "place",
                    f"¹ {places[0]}; ² {places[1]}" if style.places == "numbered" else places[0],
                    pick(chance, "", "i"),
                ),
            ]
        return pieces + [Piece("place", f" ({places[0]})", "i")] * (style.places == "after")

    def links(self, form: str) -> list[Piece]:
        if form in ("doi", "url"):
            address = pick(
                self.chance, " doi: 10.1016/j.x.{y}.{r}", " https://doi.org/10.1145/{r}.{v}", " DOI:10.1/{r}"
            )
            return [
                Piece(
                    "detail",
                    self.filled(address if form == "doi" else "\nhttps://example.org/{r}").replace("\n", " "),
                    "a",
                )
            ]
        before, _, after = form.partition("{}")
        pieces: list[Piece] = []
        for place, label in enumerate(self.chance.sample(self.labels, self.chance.randint(1, 3))):
            pieces += text_pieces("detail", before.replace("\n", " ") if place else before)
            pieces += [Piece("detail", label, "a"), *text_pieces("detail", after)]
        return pieces

    def extras(self, style: Style) -> list[Piece]:
        chance = self.chance
        pieces: list[Piece] = []
        if chance.random() < style.notes:
            form = "\n{}" if style.joints[1] == "\n" else pick(chance, " ({})", " [{}]", " – {}")
            pieces += text_pieces(
                "detail", form.format(chance.choice(WORDING["notes"])), pick(chance, "", "b", "span")
            )
        if style.links and chance.random() < 0.8:
            pieces += self.links(style.links)
        if (
            style.joints[1] == "\n"
            and "V" not in style.order
            and (style.lead[:3] == "{k}" or style.joints[4] == ", ")
        ):
            pieces += text_pieces(
                "detail",
                self.filled(
                    pick(
                        chance,
                        "\n{m} {n}, {h} AM - {h} PM Hall {v}",
                        "\n{m} {n}, {h} PM",
                        "\n{n} {m} {y}\n{a} {y} {k}\nReaders: Everyone",
                    )
                ),
            )
        if chance.random() < style.abstract:
            text = " ".join(chance.choice(self.material.abstracts).split())
            if sum(not paper.title.isascii() for paper in self.papers[:20]) > 5 or chance.random() < 0.1:
                stop = "。" if self.papers[0].title > "\u2e7f" else ". "
                said = [_sentence_case(paper.title) for paper in chance.sample(self.papers, 12)]
                text = "".join(
                    f"{one}, {other.lower()}{stop}" for one, other in zip(said[:5], said[5:], strict=False)
                )
            text = text if chance.random() < 0.6 else chance.choice(text.split(". ")) + "."
            pieces += [
                *text_pieces("detail", pick(chance, "\n", "\n", "\n", "\nAbstract: ", "\nAbstract\n")),
                Piece("prose", text),
            ]
        if chance.random() < style.keywords:
            pieces += [
                BREAK,
                *(Piece("detail", f"{word} ", "span") for word in chance.sample(self.material.keywords, 3)),
            ]
        return pieces

    def citation(self, style: Style) -> list[Piece]:
        """A real citation as it stands, with the page's markup."""
        pieces = self.chance.choice(self.material.citations)
        titled = any(piece.field == "title" for piece in pieces)
        marks = dict(zip(("title", "authors", "venue"), style.marks, strict=True))
        return [
            Piece(
                "people" if piece.field == "authors" and not titled else piece.field,
                piece.text,
                marks.get(piece.field, ""),
            )
            for piece in pieces
        ] + (self.links(style.links) if style.links else [])


def text_pieces(field: str, text: str, mark: str = "") -> list[Piece]:
    """Text that may hold line breaks."""
    pieces = [piece for part in text.split("\n") for piece in (BREAK, Piece(field, part, mark))]
    return [piece for piece in pieces[1:] if piece.text or piece is BREAK]


def _last_word(name: str) -> str:
    return name.split()[-1]


def _sentence_case(title: str) -> str:
    first, *others = title.split(" ")
    return " ".join(
        [first, *(word.lower() if word[1:].islower() or word == "A" else word for word in others)]
    )
