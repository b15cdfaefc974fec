"""A table of contents as it is submitted to dblp, by dblpsubmission.dtd."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.model.volumes import VolumeRecord
from paperportal.readers.entry import Entry
from paperportal.readers.formats.xml_tree import Element, parse_xml, text_in
from paperportal.readers.records.volumes import volume_facts
from paperportal.settings import ListingSettings

_PATHS = {
    "short_name": "conf/acronym", "event_number": "conf/number", "place": "conf/location",
    "dates": "conf/date", "event_url": "conf/url", "series": "series/title", "number": "series/number",
    **{name: name for name in ("title", "publisher", "year", "isbn", "doi")},
}  # fmt: skip


def read_dblp_submission(
    text: str, file: str, settings: ListingSettings, report: Report
) -> Iterator[Entry | VolumeRecord]:
    root = parse_xml(text, file, report)
    for position, book in enumerate(root.iterfind("proceedings")):
        raw = {name: text_in(book.find(path)) for name, path in _PATHS.items()}
        if (
            raw["number"] == raw["event_number"]
        ):  # the series is then the conference's, and no series of books
            raw |= {"event": raw["series"], "series": "", "number": ""}
        facts, key = volume_facts({**raw, "editors": _texts(book, "editor")}), f"volume {position}"
        yield VolumeRecord(facts=facts, key=key, file=file, line=book.sourceline)
        yield from _contents(book, {"type": "inproceedings", "in_volume": key})
    for issue in root.iterfind("journal/volume/issue"):
        paths = {"venue": "../../title", "volume": "../number", "number": "number", "year": "year"}
        yield from _contents(
            issue, {"type": "article", **{k: text_in(issue.find(v)) for k, v in paths.items()}}
        )


def _contents(parent: Element, shared: dict[str, object]) -> Iterator[Entry]:
    section = ""
    for item in parent.iterfind("toc/*"):
        if item.tag == "section":
            section = text_in(item)
        elif item.tag == "publ":
            own = {name: text_in(item.find(name)) for name in ("title", "pages", "doi")}
            more = {"authors": _texts(item, "author"), "page": _texts(item, "ee"), "track": section}
            yield Entry(item.sourceline, {**shared, **own, **more})


def _texts(parent: Element, name: str) -> list[str]:
    return [text_in(child) for child in parent.iterfind(name)]
