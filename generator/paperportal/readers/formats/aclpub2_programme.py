"""The programme of an aclpub2 folder: program.yml, invited_talks.yml and panels.yml."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model.extras import Extra
from paperportal.model.programme import Placement
from paperportal.readers.formats.objects.located import Located
from paperportal.readers.formats.objects.yaml_file import yaml_documents
from paperportal.readers.programme.events import make_event
from paperportal.readers.records.cleaning import line
from paperportal.readers.records.slots import read_slot
from paperportal.readers.records.timing import Clock
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings

_KEYS = {
    "title": "title", "start_time": "start", "end_time": "end", "location": "room", "chair": "chairs",
    "url": "page", "speaker_name": "authors", "abstract": "abstract",
}  # fmt: skip


def read_program(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Extra]:
    clock = Clock(file, report, settings.date_order)
    for session in _items(text, file):
        yield from _session(session, {}, clock)


def read_talks(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Extra]:
    """Invited talks and panels, which give their time as `date`."""
    clock = Clock(file, report, settings.date_order)
    kind = "panel" if "panel" in file.rpartition("/")[2].lower() else "keynote"
    for talk in _items(text, file):
        fields = {"type": kind, "start": talk.get("date"), **_renamed(talk)}
        if (event := make_event(fields, clock, talk.line, tex=True)).title:
            yield event


def _items(text: str, file: str) -> list[Located]:
    return _mappings([item for _, document in yaml_documents(text, file) for item in items_of(document)])


def _mappings(value: object) -> list[Located]:
    return [item for item in items_of(value) if isinstance(item, Located)]


def _renamed(item: Mapping[str, object]) -> dict[str, object]:
    return {ours: item[theirs] for theirs, ours in _KEYS.items() if item.get(theirs)}


def _session(session: Located, above: Mapping[str, object], clock: Clock) -> Iterator[Extra]:
    """A session with subsessions only heads them, and lends them what they do not say themselves."""
    fields = {**above, **_renamed(session)}
    papers, parts = _mappings(session.get("papers")), _mappings(session.get("subsessions"))
    for part in parts:
        yield from _session(part, fields, clock)
    event = make_event(fields, clock, session.line, tex=True)
    if event.title and (papers or not parts):
        yield replace(event, kind="session") if papers else event
    for paper in papers:
        own = _renamed(paper)
        times = own if "start" in own else fields
        slot = read_slot({**times, "date": event.start[:10]}, clock, paper.line)
        yield Placement(
            file=clock.file,
            line=paper.line,
            slot=replace(slot, session=event.title, room=event.room),
            paper_id=line(text_of(paper.get("id"))),
            title=line(text_of(paper.get("title")), True),
        )
