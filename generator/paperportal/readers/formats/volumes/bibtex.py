"""A volume as BibTeX's @proceedings gives it, with the fields that PMLR and biblatex add."""

from __future__ import annotations

from collections.abc import Mapping

from paperportal.model.volumes import VolumeRecord
from paperportal.readers.formats.bibtex_names import read_names
from paperportal.readers.records.volumes import volume_facts

_FIELDS = {  # the best first
    "title": "title booktitle", "short_name": "shortname", "publisher": "publisher organization",
    "number": "volume", "date": "published date", "event": "name eventtitle",
    "event_number": "conference_number", "event_url": "conference_url", "page": "url",
    "place": "venue address location",
    **{name: name for name in ("series", "isbn", "issn", "doi", "year", "start", "end", "license")},
}  # fmt: skip


def proceedings_record(key: str, fields: Mapping[str, str], file: str, line: int) -> VolumeRecord:
    raw: dict[str, object] = {
        ours: next((fields[name] for name in theirs.split() if name in fields), "")
        for ours, theirs in _FIELDS.items()
    }
    if "eventdate" in fields:
        raw["start"], _, raw["end"] = fields["eventdate"].partition("/")
    if "month" in fields:
        raw["dates"] = f"{fields['month']} {fields.get('year', '')}"
    raw["editors"] = read_names(fields.get("editor", ""))
    sections = (item.partition("=") for item in fields.get("sections", "").split("|") if item)
    raw["sections"] = [{"name": name, "title": title} for name, _, title in sections]
    return VolumeRecord(facts=volume_facts(raw, tex=True), key=key, file=file, line=line)
