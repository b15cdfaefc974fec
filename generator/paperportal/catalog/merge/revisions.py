"""Adds a correction's new version or erratum to a paper's history."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from paperportal.catalog.corrections.schema import NewFile, PaperEdit
from paperportal.diagnostics import failure
from paperportal.model import Work
from paperportal.model.fields import Revision, RevisionKind
from paperportal.text.links import make_link


def revised(work: Work, edit: PaperEdit) -> Work:
    """Numbers follow the order of the corrections. The paper's PDF link leads to its newest version."""
    history, links = list(work.revisions), work.links
    if edit.revision:
        if not any(item.kind == "version" for item in history):
            first = next((link.url for link in links if link.kind == "pdf" and link.url), "")
            history.append(Revision("version", 1, url=first))
        history.append(_next("version", edit.revision, history))
        newest = [make_link(history[-1].url, "pdf")] if history[-1].url else []
        links = (*newest, *(link for link in links if link.kind != "pdf"))
    if edit.erratum:
        history.append(_next("erratum", edit.erratum, history))
    return replace(work, revisions=tuple(history), links=links)


def without_versions(work: Work, edits: Sequence[tuple[int, PaperEdit]], file: str) -> Work:
    """After every revision, wherever a removal stands. One that removes nothing must not pass for done."""
    versions = {item.number: item for item in work.revisions if item.kind == "version"}
    gone = []
    for line, edit in edits:
        if unknown := set(edit.remove_versions) - versions.keys():
            remedy = "Add the `revision` that replaces it. A paper's only file goes when you delete it."
            raise failure(
                "correction-unmatched", f"this paper has no version {min(unknown)}", remedy, file, line
            )
        gone += [versions[number] for number in edit.remove_versions]
    if not gone:
        return work
    history = (
        replace(item, url="", file="", removed=True) if item in gone else item for item in work.revisions
    )
    links = (link for link in work.links if link.url not in {item.url for item in gone})
    return replace(work, revisions=tuple(history), links=tuple(links))


def _next(kind: RevisionKind, new: NewFile, history: list[Revision]) -> Revision:
    number = max((item.number for item in history if item.kind == kind), default=0) + 1
    url, file = (new.file, "") if "://" in new.file else ("", new.file)
    return Revision(kind, number, new.date, new.reason, url, file)
