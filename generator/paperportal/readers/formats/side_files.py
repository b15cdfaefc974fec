"""The table of the files that lie among listings and hold no papers, such as a volume's details."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from paperportal.diagnostics import Report
from paperportal.model.extras import Extra
from paperportal.readers.folders import MINICONF_EVENTS
from paperportal.readers.formats import aclpub2_programme, miniconf
from paperportal.readers.formats.volumes import series
from paperportal.readers.formats.volumes.declared import read_declared
from paperportal.settings import ListingSettings

_HEAD = 1 << 16


@dataclass(frozen=True, slots=True)
class SideFile:
    """A file is of this kind if it has one of the `names` and shows the `sign`."""

    read: Callable[[str, str, ListingSettings, Report], Iterable[Extra]]
    names: tuple[str, ...]  # in lower case; * stands for any text
    sign: str = ""  # a regular expression; ^ starts any line


_NO_PAPERS = r"(?s)\A(?!.*^[ -]*(?:authors?|abstract):)"
SIDE_FILES: dict[str, SideFile] = {
    "volumes": SideFile(read_declared, ("volumes.y*ml", "volume.y*ml")),
    "pmlr-config": SideFile(series.read_pmlr_config, ("*_config*.y*ml",), "^booktitle:"),
    "aclpub2-details": SideFile(series.read_aclpub2_details, ("conference_details*.y*ml",)),
    "ismir-conferences": SideFile(series.read_ismir_conferences, ("*.json",), '"partof_title"'),
    "aclpub2-program": SideFile(
        aclpub2_programme.read_program,
        ("program.y*ml",),
        _NO_PAPERS + r"(?=.*\bstart_time:|(?:\s|#[^\n]*+)*+\Z)",
    ),
    "aclpub2-talks": SideFile(aclpub2_programme.read_talks, ("invited_talks.y*ml", "panels.y*ml")),
    "miniconf-calendar": SideFile(miniconf.read_calendar, ("main_calendar.json",)),
    "miniconf-events": SideFile(miniconf.read_events, MINICONF_EVENTS, r'\A"?UID\b'),
}


def side_file_kind(file: str, text: str) -> str | None:
    """The key of the file's row, if it has one."""
    name = file.rpartition("/")[2].lower()
    for kind, row in SIDE_FILES.items():
        named = any(fnmatch.fnmatchcase(name, pattern) for pattern in row.names)
        if named and re.search(row.sign, text[:_HEAD], re.MULTILINE):
            return kind
    return None
