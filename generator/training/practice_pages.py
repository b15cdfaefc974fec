"""Sets entries into whole pages of HTML, Markdown or text, among headings, menus and other lists."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field, replace
from html import escape
from itertools import groupby
from random import Random

from training.entries import BREAK, Printer
from training.institute import institute_entry
from training.languages import LOCALES
from training.material import RECORDS, Material, Piece
from training.other_lists import honour, other_list
from training.styles import WORDING, Style, draw_style, localised, pick, printed_name, varied

# What opens an entry, parts its lines and closes it, and what stands round the list.
_BOXES = (
    [("<li>", "<br>", "</li>", "ul")] * 5
    + [("<p>", "<br>", "</p>", "div")] * 4
    + [
        ("<li><p>", "<br>", "</p></li>", "ol"),
        ("", "<br>", "<br><br>", "div"),
        ("", "<br>", "<br>", "p"),
        ("<div>", "<br>", "</div>", "div"),
        ("<tr><td>", "<br>", "</td></tr>", "table"),
        ("<tr><td>", "</td><td>", "</td></tr>", "table"),
        ("<tr><td>", "</td><td>", "</td></tr>", "table"),
        ("<tr><td></td><td>", "<br>", "</td></tr>", "table"),
        ("<tr><td>", "</td></tr><tr><td>", "</td></tr>", "table"),
        ("<p>", "</p><p>", "</p>", "div"),
        ("<p>", "</p><p>", "</p><hr>", "div"),
        *[("blocks", "div", "", "div")] * 4,
        ("blocks", "li", "", "ul"),
        ("blocks", "article", "", "div"),
        ("blocks", "", "", "div"),
        ("blocks", "", "", "div"),
        ("nested", "<li>", "</li>", "ul"),
        ("nested", "", "", "div"),
        ("terms", "", "", "dl"),
    ]
)
_CLASSES = {
    "title": "title",
    "authors": "authors",
    "venue": "venue",
    "prose": "abstract",
    "place": "affiliation",
}


@dataclass(slots=True)
class PracticePage:
    is_html: bool
    text: str = ""
    entries: list[list[Piece]] = field(default_factory=list)  # and the other blocks, in order


def practice_page(material: Material, seed: int) -> PracticePage:
    chance = Random(seed)
    sources = [*RECORDS, "cited", chance.choice(LOCALES)]
    source = chance.choices(sources, [*RECORDS.values(), 6, 4])[0]
    medium = chance.choices(["html", "markdown", "text"], [4, 1.5, 4.5])[0]
    printer = Printer(material, material.papers[source], chance)
    writer = _Writer(printer, chance, medium, source, PracticePage(medium == "html"))
    writer.write_page()
    return writer.page


def _with_signs(piece: Piece, signs: str) -> Piece:
    if piece is BREAK:
        return piece
    return piece._replace(text=piece.text.replace(", ", signs[0]).replace(". ", signs[1]))


@dataclass(slots=True)
class _Writer:
    printer: Printer
    chance: Random
    medium: str
    locale: str  # or the name of the records, if they are real
    page: PracticePage

    def write_page(self) -> None:
        chance = self.chance
        kind = chance.choices(
            ["styled", "cited", "institute", "none"], [72, 14, 25 if self.medium == "text" else 2, 4]
        )[0]
        style, layout, level = draw_style(chance), chance.random(), pick(chance, 0, 2, 2, 3, 4)
        style, signs = localised(style, self.locale, chance)
        if self.medium == "text" and chance.random() < 0.05:  # a profile at Google Scholar
            tail = pick(
                chance, "| {v} ({n}), {p}\t{r}\t{y}", "|, {p}\t{v}\t{y}", "|, {y}\n{v}\t{y}", "|\n{r}\n{y}"
            )
            style = replace(
                style,
                order="TAV",
                joints=("\n",) * 5,
                name_form="{b} {f}",
                separator=", ",
                last_separator=", ",
                places="",
                byline="{}",
                tail=tail,
                links="",
                lead="",
                quotes="",
            )
        if chance.random() < 0.3:  # the plainest lists give the fewest cues
            joint = pick(chance, "\n", "\n", "\n", ". ", ", ", " - ", ": ")
            style = replace(
                style,
                order=pick(chance, "TA", "TA", "AT"),
                joints=(joint,) * 5,
                name_form="{g} {f}",
                lead="",
                quotes="",
                links="",
                notes=0,
                abstract=0,
                keywords=0,
            )
        variety = pick(chance, 0, 0, 0.1, 0.3, 0.7)
        self.furniture(pick(chance, 0, 0, 1, 3, 6))
        for section in range(pick(chance, 1, 1, 2, 3)):
            if section or chance.random() < 0.8:
                self.heading(level, "V" not in style.order and kind == "styled")
            if kind == "none" or chance.random() < 0.04:
                self.other_list()
                continue
            if section and chance.random() < 0.15:
                style = draw_style(chance)
            missing = pick(chance, 0, 0.1, 0.3)
            entries = [
                self.entry(kind, style, variety, missing) for _ in range(pick(chance, 1, 2, 3, 4, 6, 7, 10))
            ]
            if signs:
                entries = [[_with_signs(piece, signs) for piece in pieces] for pieces in entries]
            if kind != "institute" and "V" in style.order and chance.random() < 0.06:
                entries.insert(chance.randint(1, len(entries)), honour(self.printer))
            self.write_list(entries, Random(layout))
        if chance.random() < 0.15:
            self.other_list()
        self.furniture(pick(chance, 0, 0, 1, 3, 5))

    def entry(self, kind: str, style: Style, variety: float, missing: float) -> list[Piece]:
        chance = self.chance
        if kind == "institute":
            return institute_entry(self.printer, missing)
        while chance.random() < variety:
            style = varied(style, chance)
        if kind == "cited" or (
            style.order[0] == "A" and "\n" not in style.joints[:3] and chance.random() < variety / 3
        ):
            return self.printer.citation(style)
        if chance.random() < (0.25 if "with" in style.byline else variety / 20):
            style = replace(style, order=style.order.replace("A", ""))
        return self.printer.entry(style)

    def block(self, pieces: list[Piece], tag: str) -> None:
        self.page.entries.append(pieces)
        lines = self.lines(pieces)
        if self.medium == "html":
            self.page.text += f"<{tag}>{'<br>'.join(lines)}</{tag}>\n"
        elif self.medium == "markdown":
            self.page.text += (
                "\n" + ("#" * int(tag[1]) + " " if tag[0] == "h" else "") + "\n".join(lines) + "\n\n"
            )
        else:
            self.page.text += pick(self.chance, "", "\n") + "\n".join(lines) + pick(self.chance, "\n", "\n\n")

    def heading(self, level: int, programme: bool) -> None:
        chance, printer = self.chance, self.printer
        topic = " and ".join(chance.sample(printer.material.keywords, pick(chance, 1, 1, 2))).title()
        text = printer.filled(chance.choice(WORDING["headings"]))
        if chance.random() < (0.5 if programme else 0.15):
            text = (
                printer.filled(pick(chance, "Session {n}: ", "{h} Session {n} - ", "", "", "Track {n}: "))
                + topic
            )
        self.block([Piece("outside", text, "" if level else "b")], f"h{level}" if level else "p")
        if programme and chance.random() < 0.2:
            name = printed_name(chance.choice(printer.circle), "{g} {f}")
            self.block(
                [Piece("outside", pick(chance, "Chair: ", "Session chair: ", "Chaired by ") + name)], "p"
            )
        if chance.random() < 0.15:
            self.block([Piece("outside", printer.filled(chance.choice(WORDING["asides"])))], "p")

    def furniture(self, count: int) -> None:
        chance, material = self.chance, self.printer.material
        for _ in range(count):
            if (luck := chance.random()) < 0.12:
                text = " ".join(chance.choice(material.abstracts).split())
                self.block([Piece("prose", text if luck < 0.06 else text.split(". ")[0] + ".")], "p")
                continue
            own = (
                printed_name(self.printer.circle[0], "{g} {f}"),
                chance.choice(material.places),
                chance.choice(material.keywords).title(),
                self.printer.new_venue(),
            )
            text = (
                chance.choice(own)
                if luck < 0.35
                else chance.choice(material.furniture)
                if luck < 0.7
                else self.printer.filled(chance.choice(WORDING["menu"]))
            )
            self.block(
                [Piece("outside", text, pick(chance, "", "", "a", "b"))],
                pick(chance, "p", "div", "li", "li", "h1", "h3"),
            )

    def other_list(self) -> None:
        heading, entries = other_list(self.printer)
        self.block([Piece("outside", heading)], "h2")
        self.write_list(entries, self.chance)

    def lines(self, pieces: list[Piece]) -> list[str]:
        return [
            "".join(self.marked(list(group)))
            for breaks, group in groupby(pieces, lambda piece: piece is BREAK)
            if not breaks
        ]

    def marked(self, pieces: list[Piece], depth: int = 0) -> str:
        """Neighbours with the same mark share one element."""
        parts = []
        for marks, group in groupby(pieces, lambda piece: piece.mark.split()[depth : depth + 1]):
            if not marks or self.medium == "text":
                text = "".join(piece.text for piece in group)
                parts.append(text if self.medium == "text" else escape(text, quote=False))
                continue
            tag, _, name = marks[0].partition(".")
            attributes = ' href="https://example.org/x"' if tag == "a" else f' class="{name}"' if name else ""
            parts.append(f"<{tag}{attributes}>{self.marked(list(group), depth + 1)}</{tag}>")
        return "".join(parts)

    def write_list(self, entries: list[list[Piece]], layout: Random) -> None:
        """`layout` makes the same choices for each list of a page."""
        self.page.entries += entries
        if self.medium == "html":
            box, seed = layout.choice(_BOXES), layout.random()
            body = "\n".join(self.html_entry(pieces, box, Random(seed)) for pieces in entries)
            self.page.text += f"<{box[3]}>{body}</{box[3]}>\n"
            return
        if self.medium == "markdown":
            bullet, joint = (
                pick(layout, "- ", "- ", "1. ", "", "", "### "),
                pick(layout, "\n", "\n", "  \n", "<br>", "\n\n", "\n  - "),
            )
            if not bullet and layout.random() < 0.3:  # only what follows an entry's first line has a bullet
                joint = pick(layout, "\n- ", "\n- ", "\n: ")
            end = "\n" if bullet in ("- ", "1. ") and layout.random() < 0.5 else "\n\n"
        else:
            bullet, joint = (
                pick(layout, "", "", "", "", "", "- ", "• "),
                pick(layout, *["\n"] * 9, "\n\n", "\t"),
            )
            end = "\n\n" if joint == "\n\n" else pick(layout, "\n", "\n", "\n\n")
        width = layout.randint(70, 100) if joint == "\n" and layout.random() < 0.25 else 0
        for pieces in entries:
            lines = self.lines(pieces)
            if width and self.medium == "text":
                lines = [
                    textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False)
                    for line in lines
                ]
            self.page.text += bullet + joint.join(lines) + end

    def html_entry(self, pieces: list[Piece], box: tuple[str, str, str, str], layout: Random) -> str:
        opening, joint, closing, _ = box
        first, *others = lines = self.lines(pieces)
        if opening == "nested":
            return f"{joint}{first}<ul>{''.join(f'<li>{line}</li>' for line in others)}</ul>{closing}"
        if opening == "terms":
            return f"<dt>{first}</dt><dd>{'<br>'.join(others)}</dd>"
        if opening != "blocks":
            return opening + joint.join(lines) + closing
        named, tag, title_tag = (
            layout.random(),
            pick(layout, "div", "div", "p"),
            pick(layout, "div", "p", "h3", "h4", "h5"),
        )
        body = ""
        groups = [
            list(group) for breaks, group in groupby(pieces, lambda piece: piece is BREAK) if not breaks
        ]
        for line, group in zip(lines, groups, strict=True):
            main = max(group, key=lambda piece: len(piece.text) * (piece.field != "detail")).field
            own = title_tag if main == "title" else tag
            name = _CLASSES.get(main, "meta") if named < 0.45 else main[::-1] if named < 0.65 else ""
            listed = main == "authors" and sum(group[0].field == "authors" for group in groups) > 1
            body += f"<ul><li>{line}</li></ul>" if listed else f'<{own} class="{name}">{line}</{own}>'
        body = body.replace("</ul><ul>", "")
        return f"<{joint}>{body}</{joint}>" if joint else body
