"""Adds a correction's new version or erratum to a paper's history."""

from __future__ import annotations

from dataclasses import replace

from paperportal.catalog.corrections.schema import NewFile, PaperEdit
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
    gone = [item for item in history if item.kind == "version" and item.number in edit.remove_versions]
    history = [replace(item, url="", file="", removed=True) if item in gone else item for item in history]
    links = tuple(link for link in links if link.url not in {item.url for item in gone})
    return replace(work, revisions=tuple(history), links=links)


def _next(kind: RevisionKind, new: NewFile, history: list[Revision]) -> Revision:
    number = max((item.number for item in history if item.kind == kind), default=0) + 1
    url, file = (new.file, "") if "://" in new.file else ("", new.file)
    return Revision(kind, number, new.date, new.reason, url, file)
