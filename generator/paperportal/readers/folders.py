"""The folders of aclpub2 and MiniConf, in which many files lie beside the listings."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from paperportal.diagnostics import Report

MINICONF_EVENTS = ("speakers.csv", "workshops.csv", "tutorials.csv", "socials.csv")
_MINICONF_READ = frozenset({"papers.csv", "main_calendar.json", *MINICONF_EVENTS})
_MINICONF_OTHERS = frozenset({"config", "committee", "faq", "highlighted", "papers_projection", "sponsors"})
_ACLPUB2_OTHERS = frozenset(
    {"organizing_committee", "program_committee", "sponsors", "sponsor_logos", "prefaces", "additional_pages"}
    | {"build", "output"}
)
_ACLPUB2_TEXTS = frozenset({"invited_talks", "panels"})  # folders of TeX files, beside the lists of that name
_NO_DATA = frozenset({".tex", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".zip", ".py", ".sh"})


def without_other_files(children: Sequence[Path], folder: str, report: Report) -> list[Path]:
    """The files and folders that may hold papers or the programme. In any other folder, all of them."""
    names = {child.name for child in children}
    unknown: list[Path] = []
    if {"papers.csv", "main_calendar.json"} <= names:
        others = [child for child in children if child.stem in _MINICONF_OTHERS or child.suffix in _NO_DATA]
        # Sites add files of their own, with hosts, passwords of video calls or last year's papers.
        data = (child for child in children if child.suffix in (".csv", ".yml", ".json"))
        unknown = [child for child in data if child.name not in _MINICONF_READ and child not in others]
    elif "papers.yml" in names and not names.isdisjoint(("conference_details.yml", "program.yml")):
        others = [
            child
            for child in children
            if child.stem in _ACLPUB2_OTHERS or child.name in _ACLPUB2_TEXTS or child.suffix in _NO_DATA
        ]
    else:
        return list(children)
    if others:
        report.note("other-files", f"not read, as they list no papers: {_listed(others)}", file=folder)
    if unknown:
        message = f"not read, as MiniConf has no such files: {_listed(unknown)}"
        report.warn("unread-files", message, "Move one that lists papers to a folder of its own.", folder)
    return [child for child in children if child not in others and child not in unknown]


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in paths)
