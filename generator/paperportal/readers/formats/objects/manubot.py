"""Lab Website Template's citations.yaml and sources.yaml, whose entries Manubot looks up by their ids."""

from __future__ import annotations

from collections.abc import Mapping

from paperportal.readers.entry import Entry
from paperportal.readers.values import items_of, text_of

_SCHEMES = ("doi", "arxiv", "pubmed", "pmid", "pmc", "pmcid", "isbn", "url")


def adjust(entry: Entry, raw: Mapping[str, object]) -> None:
    """There `publisher` is the journal or conference, and `id` is such as "doi:10.1000/x"."""
    fields = entry.fields
    scheme, _, value = text_of(raw.get("id")).lower().partition(":")
    if not ((value and scheme in _SCHEMES) or ("plugin" in raw and "file" in raw)):
        return
    if "plugin" in raw:
        fields.pop("file", None)  # the list that the entry was made from
    if scheme in ("doi", "arxiv"):
        fields.setdefault(scheme, value)
    is_templates = "link" in raw or "plugin" in raw
    if is_templates and "publisher" in fields and not fields.keys() & {"venue", "proceedings"}:
        fields["venue"] = fields.pop("publisher")
    if buttons := items_of(raw.get("buttons")):
        fields["links"] = [*items_of(fields.get("links")), *buttons]
        entry.columns = {**entry.columns, "links": ["buttons", *entry.columns.get("links", ())]}
