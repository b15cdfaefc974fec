"""The merges and the doubtful pairs for the owner to read, as text or as a page that is never published."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.review.cases import Section, review_sections
from paperportal.catalog.review.programme import programme_sections
from paperportal.catalog.review.readings import reading_sections
from paperportal.catalog.review.sides import Case, Side
from paperportal.diagnostics import Diagnostic
from paperportal.site.portal import TEMPLATES
from paperportal.text.folding import fold

_WORD = re.compile(r"(\w+)")
_MOSTLY_SHARED = 0.4  # with fewer words in common than this, marking the others would mark nearly all
_CO_AUTHORS = "With"


def review_text(assembly: Assembly, said: Sequence[Diagnostic] = ()) -> str:
    """The lines to paste are the only ones that start with a dash in the first column."""
    sections = _sections(assembly, said)
    if not any(section.cases for section in sections):
        return "Nothing to review: no records or differing names were merged, and no pair is in doubt."
    summary = ", ".join(f"{section.title.lower()}: {len(section.cases)}" for section in sections)
    opening = (
        f"{summary.capitalize()}.\n"
        f"To overrule a decision, paste the lines under it at the end of {_corrections_file(assembly)}."
    )
    return "\n\n".join([opening, *(block for section in sections for block in _blocks(section))])


def review_html(assembly: Assembly, said: Sequence[Diagnostic] = ()) -> str:
    """One file that needs no other, and makes no request."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("review.html.j2").render(
        sections=_sections(assembly, said),
        counts=assembly.counts,
        file=_corrections_file(assembly),
        compared=_compared,
    )


def _sections(assembly: Assembly, said: Sequence[Diagnostic]) -> tuple[Section, ...]:
    return *reading_sections(assembly, said), *programme_sections(assembly.rows), *review_sections(assembly)


def _corrections_file(assembly: Assembly) -> str:
    return assembly.papers.directory.file or "a portal's content/corrections.yml"


def _blocks(section: Section) -> Iterator[str]:
    if section.cases:
        heading = f"{section.title} ({len(section.cases)})"
        yield f"{heading}\n{'=' * len(heading)}\n{section.explanation}"
    for number, case in enumerate(section.cases, 1):
        yield "\n".join(_case_lines(number, case))


def _case_lines(number: int, case: Case) -> Iterator[str]:
    odds = "" if case.confidence is None else f"{case.confidence:.0%} {case.claim}: "
    yield f"{number}. {odds}{'; '.join(case.evidence)}"
    yield from _side_lines("A", case.left)
    yield from _side_lines("B", case.right) if case.right else ()
    for choice in case.choices:
        yield f"# {choice.caption}:"
        yield choice.lines


def _side_lines(letter: str, side: Side) -> Iterator[str]:
    yield f"   {letter}  {side.heading}  [{side.place}]"
    for label, text in side.facts.items():
        if text and label != "Abstract":
            yield f"      {label}: " + text.replace("\n", "\n" + " " * (len(label) + 8))


def _compared(text: str, other: str, label: str = "") -> Markup:
    """The text with the words marked that the other side lacks, or the co-authors that it shares."""
    if label == _CO_AUTHORS:
        theirs = {name for name in other.split(", ") if not name.startswith("and ")}
        names = (Markup("<b>{}</b>").format(name) if name in theirs else name for name in text.split(", "))
        return Markup(", ").join(names)
    pieces, shared = _WORD.split(text), set(_WORD.findall(fold(other)))
    fresh = {word for word in pieces[1::2] if fold(word) not in shared}
    if (
        label == "Papers"
        or not other
        or (label and len(fresh) > (1 - _MOSTLY_SHARED) * len(set(pieces[1::2])) > 4)
    ):
        return escape(text)
    marked = "".join(f"<mark>{piece}</mark>" if piece in fresh else escape(piece) for piece in pieces)
    return Markup(marked.replace("</mark> <mark>", " "))
