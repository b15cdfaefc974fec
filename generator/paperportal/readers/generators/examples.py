"""The sample papers and filler text that come with a site's template, and that owners forget to remove."""

from __future__ import annotations

import re

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry
from paperportal.readers.generators.bundles import cited_authors
from paperportal.readers.values import items_of, text_of

_EXAMPLE = Reason(Cause.NOT_A_PAPER, "an example from the site's template")
_FILLER = re.compile(r"\W*lorem ipsum dolor", re.IGNORECASE)
_WORK = r"(?:conference |journal |working )?(?:paper|article|preprint|publication)"
_PLACEHOLDER_TITLE = re.compile(
    rf"(?:(?:an? )?(?:example|sample|dummy) {_WORK}(?: / {_WORK})?(?: title)?(?: \d+)?"
    rf"|(?:your )?{_WORK} title(?: here| (?:number )?\d+(?:, .*)?)?|lorem ipsum dolor.*)\.?",
    re.IGNORECASE,
)
_PLACEHOLDER_LINK = re.compile(
    r"//(?:example\.org|youtube\.com)(?![/.\w])|//academicpages\.github\.io/|github\.com/(?:HugoBlox|wowchemy)/"
)
# al-folio's examples are real papers, which nothing marks but their author and age.
_EXAMPLE_AUTHOR, _HIS_LAST_YEAR = "Einstein", 1970


def mark_example(entry: Entry) -> None:
    """A real paper may keep the template's filler or links, and then loses only those."""
    fields = entry.fields
    if _PLACEHOLDER_TITLE.fullmatch(text_of(fields.get("title")).strip()) or _is_al_folios(entry):
        entry.left_out = entry.left_out or _EXAMPLE
    if _FILLER.match(text_of(fields.get("abstract"))):
        del fields["abstract"]
    for name in fields.keys() - {"title", "abstract"}:
        if _PLACEHOLDER_LINK.search(str(fields[name])):
            fields[name] = [
                item for item in items_of(fields[name]) if not _PLACEHOLDER_LINK.search(str(item))
            ]


def _is_al_folios(entry: Entry) -> bool:
    year = text_of(entry.fields.get("year"))
    if entry.markup != "tex" or not (year.isascii() and year.isdigit() and int(year[:5]) < _HIS_LAST_YEAR):
        return False
    return any(author.name.family == _EXAMPLE_AUTHOR for author in cited_authors(entry)[:1])
