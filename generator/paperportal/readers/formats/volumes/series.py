"""The files in which PMLR, aclpub2 and ISMIR keep a volume's details, apart from its papers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from paperportal.diagnostics import Report
from paperportal.model.volumes import VolumeRecord
from paperportal.readers.formats.objects.json_file import json_document
from paperportal.readers.formats.objects.yaml_file import yaml_documents
from paperportal.readers.records.volumes import volume_facts
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings

# Each maps our name for a fact to theirs.
_PMLR = {
    "title": "booktitle", "short_name": "shortname", "editors": "editor", "number": "volume",
    "date": "published", "event_number": "conference_number",
    **{name: name for name in ("publisher", "series", "issn", "isbn", "year", "start", "end", "sections")},
}  # fmt: skip
_PMLR_CONFERENCE = {"event": "name", "event_url": "url", "place": "location"}
_ACLPUB2 = {
    "title": "book_title", "event": "event_name", "start": "start_date", "end": "end_date",
    "place": "location", **{name: name for name in ("editors", "publisher", "isbn")},
}  # fmt: skip
_ISMIR = {  # these are Zenodo's names
    "title": "partof_title", "short_name": "conference_acronym", "event": "conference_title",
    "event_url": "conference_url", "dates": "conference_dates", "place": "conference_place",
    "date": "publication_date", "isbn": "imprint_isbn", "publisher": "imprint_publisher",
    **{name: name for name in ("editors", "doi", "license")},
}  # fmt: skip


def read_pmlr_config(text: str, file: str, _: ListingSettings, report: Report) -> Iterator[VolumeRecord]:
    config = _mapping(text, file)
    facts = _renamed(config, _PMLR) | _renamed(config.get("conference"), _PMLR_CONFERENCE)
    facts["place"] = facts.get("place") or config.get("location")
    if config.get("url") and config.get("baseurl"):
        facts["page"] = f"{text_of(config['url'])}{text_of(config['baseurl'])}/"
    yield VolumeRecord(facts=volume_facts(facts, tex=True), listings=("*",), file=file, line=1)


def read_aclpub2_details(text: str, file: str, _: ListingSettings, report: Report) -> Iterator[VolumeRecord]:
    details = _mapping(text, file)
    raw, venue = _renamed(details, _ACLPUB2), text_of(details.get("anthology_venue_id"))
    year = text_of(details.get("start_date"))[:4]
    facts = volume_facts({**raw, "short_name": venue and f"{venue} {year}"}, tex=True)
    # The id that the Anthology will give it, so that its XML is later known for the same volume.
    own = venue and facts.year and f"{facts.year}.{venue.lower()}-{text_of(details.get('volume_name')) or 1}"
    yield VolumeRecord(facts=facts, id=own or "", listings=("papers.y*ml",), file=file, line=1)


def read_ismir_conferences(
    text: str, file: str, _: ListingSettings, report: Report
) -> Iterator[VolumeRecord]:
    years = json_document(text, file)
    for year, conference in years.items() if isinstance(years, dict) else ():
        facts = volume_facts({**_renamed(conference, _ISMIR), "year": year})
        line = text.count("\n", 0, max(0, text.find(f'"{year}"'))) + 1
        yield VolumeRecord(facts=facts, listings=("*",), yearly=True, file=file, line=line)


def _mapping(text: str, file: str) -> Mapping[str, object]:
    return next((value for _, value in yaml_documents(text, file) if isinstance(value, dict)), {})


def _renamed(source: object, names: Mapping[str, str]) -> dict[str, object]:
    return {ours: source.get(theirs) for ours, theirs in names.items()} if isinstance(source, dict) else {}
