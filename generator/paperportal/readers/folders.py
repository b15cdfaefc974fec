"""The folders of aclpub2, MiniConf and site generators, in which many files lie beside the listings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperportal.diagnostics import Report
from paperportal.readers.site_folders import BUNDLE_PAGE, publications_among

MINICONF_EVENTS = ("speakers.csv", "workshops.csv", "tutorials.csv", "socials.csv")
_NO_DATA = frozenset(
    {
        ".tex",
        ".md",
        ".log",
        ".py",
        ".sh",
        ".pdf",
        ".png",
        ".jpg",
        ".jpeg",
        ".gif",
        ".svg",
        ".ico",
        ".zip",
        ".tgz",
    }
)
# What neither tool writes, and so what the portal's owner or the portal itself has added.
_ADDED = ("*.bib", "*.ris", "*.xlsx", "*.jsonl", "volume*.yml", "fetched")


@dataclass(frozen=True, slots=True)
class _Tool:
    """Each is a list of patterns for names. A folder is the tool's if it has a `sign` and `papers`."""

    name: str
    signs: tuple[str, ...]
    papers: tuple[str, ...]
    read: tuple[str, ...]
    others: tuple[str, ...]  # its own files that hold no papers and no programme


_TOOLS = (
    _Tool(
        "MiniConf",
        ("main_calendar.json",),
        ("papers.csv", "papers.json", "papers.yml"),
        MINICONF_EVENTS,
        ("config.*", "committee.*", "faq.*", "highlighted.*", "*_projection.*", "*sponsors.*"),
    ),
    _Tool(
        "aclpub2",
        ("conference_details.yml", "program.yml"),
        ("papers.yml",),
        ("invited_talks.yml", "panels.yml", "*.csv"),
        (
            "*_committee.*",
            "sponsor*",
            "prefaces*",
            "additional_pages*",
            "invited_talks",
            "panels",
            "build",
            "output",
        ),
    ),
)


def without_other_files(children: Sequence[Path], folder: str, report: Report) -> list[Path]:
    """The files and folders that may hold papers or the programme. In any other folder, all of them.

    Such folders gather logs, passwords of video calls and last year's papers, so only known names are read.
    """
    names = {child.name for child in children}
    tool = next((one for one in _TOOLS if names & {*one.signs} and names & {*one.papers}), None)
    if tool is None:
        return _of_a_site(children, folder, report)
    read = _matching(children, (*tool.signs, *tool.papers, *tool.read, *_ADDED))
    rest = [child for child in children if child not in read]
    if others := _matching(rest, (*tool.others, *(f"*{suffix}" for suffix in _NO_DATA))):
        report.note("other-files", f"not read, as they list no papers: {_listed(others)}", file=folder)
    if unknown := [child for child in rest if child not in others]:
        message = f"not read, as {tool.name} has no such files: {_listed(unknown)}"
        remedy = f"If one lists papers, keep it apart from {tool.name}'s files, in another folder."
        report.warn("unread-files", message, remedy, folder)
    return read


def _of_a_site(children: Sequence[Path], folder: str, report: Report) -> list[Path]:
    read = publications_among(children)
    if read is None:
        return list(children)
    if [path.name for path in read] == [BUNDLE_PAGE]:  # the rest are that paper's own
        return read
    read += [path for path in _matching(children, _ADDED) if path not in read]
    if others := [child for child in children if not any(path.is_relative_to(child) for path in read)]:
        message = f"not read, as a site keeps no publications there: {_listed(others)}"
        report.note("other-files", message, "If one lists papers, keep it apart from the site.", folder)
    return read


def _matching(paths: Sequence[Path], patterns: Sequence[str]) -> list[Path]:
    return [path for path in paths if any(map(path.match, patterns))]


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in paths)
