"""Volumes of proceedings: as a file describes one, and as the catalogue has it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from paperportal.model.entities import VOLUME
from paperportal.model.extras import Extra
from paperportal.model.fields import Author, Work

EDITORS = "editors"  # volumes/editors/ lists them, so no volume has this id
_Work = TypeVar("_Work", bound=Work)


@dataclass(frozen=True, slots=True, kw_only=True)
class VolumeFacts:
    """What a volume says of itself. What is unknown is empty."""

    title: str = ""
    short_name: str = ""  # "ISMIR 2023"
    editors: tuple[Author, ...] = ()
    publisher: str = ""
    series: str = ""
    number: str = ""  # in the series, or of a journal's volume
    issue: str = ""
    journal: str = ""  # where the volume is an issue of one
    isbn: str = ""
    issn: str = ""
    doi: str = ""
    license: str = ""
    year: int | None = None
    date: str = ""  # of publication: "2025-10-06" or "2025-10"
    event: str = ""  # the conference's name
    event_number: str = ""
    event_url: str = ""
    start: str = ""  # the conference's first day, as `date` is written
    end: str = ""
    place: str = ""
    page: str = ""  # its address on another site
    pdf: str = ""  # the whole book: a web address, or the name of one of the owner's files
    front_matter: str = ""  # likewise
    sections: tuple[tuple[str, str], ...] = ()  # a track as papers give it, and its heading

    @property
    def published(self) -> str:
        """Its own date, or else the conference's month."""
        return self.date or self.start[: len("2025-10")]

    @property
    def years(self) -> tuple[int | None, ...]:
        """Those that its papers may give: its own, and then that of a book that came out later."""
        return (self.year, int(self.date[:4])) if self.date else (self.year,)


@dataclass(frozen=True, slots=True, kw_only=True)
class VolumeRecord(Extra):
    """One file's description of a volume, and which papers it is meant for."""

    facts: VolumeFacts
    key: str = ""  # what the papers of its own file call it
    id: str = ""  # the series' own, by which other files know it too
    declared: bool = False  # by the owner, whose word beats any other
    listings: tuple[str, ...] = ()  # patterns of the files, in its own folder or below, that hold its papers
    track: str = ""  # it takes only the papers of this track
    yearly: bool = False  # it is one of many years, and takes only papers that give its year


@dataclass(frozen=True, slots=True, kw_only=True)
class Volume(VolumeFacts):
    """One volume, and the ids of its papers in page order."""

    id: str
    papers: tuple[str, ...]
    file: str = ""  # where it is described
    line: int | None = None

    @property
    def address(self) -> str:
        return VOLUME.address(self.id)


def sections_of(volume: Volume, papers: Sequence[_Work]) -> list[tuple[str, list[_Work]]]:
    """The papers, which are in page order, under their tracks' headings. Tracks that interleave give none."""
    runs = [(track, list(run)) for track, run in groupby(papers, key=lambda paper: paper.track)]
    if len(runs) < 2 or len(runs) > len({track for track, _ in runs}):
        return [("", list(papers))]
    headings = dict(volume.sections)
    return [(headings.get(track, track), run) for track, run in runs]
