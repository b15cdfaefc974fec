"""What the page reader was unsure of or passed over, each beside its source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.merge.readings import doubtful_readings
from paperportal.catalog.review import suggestions
from paperportal.catalog.review.cases import Section
from paperportal.catalog.review.sides import Case, Choice, Side
from paperportal.diagnostics import Diagnostic
from paperportal.model.entities import PAPER

_MEND_ALL = (
    "To mend a whole page, give it `order` or `markup` in mkdocs.yml, or export it as CSV and list that."
)


def reading_sections(assembly: Assembly, diagnostics: Sequence[Diagnostic]) -> Iterator[Section]:
    if doubtful := sorted(_doubtful(assembly), key=lambda case: case.confidence or 0):
        explanation = "Published as read. The least certain come first."
        readings = doubtful_readings(assembly.papers, assembly.listed.drafts)
        if not all(record.source.file.lower().endswith(".pdf") for _, record in readings):
            explanation += f" {_MEND_ALL}"
        yield Section("doubtful-entries", "Doubtful entries", explanation, tuple(doubtful))
    if unread := [_unread(said) for said in diagnostics if said.code == "unread-line"]:
        explanation = (
            "Not published. To add one, complete its entry and put it in a .yml file among the listings."
        )
        yield Section("unread-lines", "Unread lines", explanation, tuple(unread))


def _doubtful(assembly: Assembly) -> Iterator[Case]:
    for name, record in doubtful_readings(assembly.papers, assembly.listed.drafts):
        source, authors = record.source, [author.name.full for author in record.authors]
        first, _, rest = source.printed.partition("\n")
        yield Case(
            source.confidence,
            ("A is the page, B is what was read",),
            Side(first, {"Then": rest, "Authors": ""}, source.file_and_line),
            Side(record.title, {"Then": "", "Authors": "; ".join(authors)}, PAPER.address(name)),
            (
                Choice(
                    "Mend these lines, or confirm them",
                    suggestions.paper_entry(name, title=record.title, authors=authors),
                ),
                Choice("It is no paper", suggestions.paper_entry(name, hide=True)),
            ),
            "likely read right",
        )


def _unread(said: Diagnostic) -> Case:
    entry = suggestions.flow({"title": said.excerpt, "authors": []})
    side = Side(said.excerpt, {"To add": f"- {entry}"}, f"{said.file}:{said.line}")
    return Case(None, ("This may be a paper",), side, None, ())
