"""A paper's versions, errata and retraction, as its page tells them."""

from __future__ import annotations

from dataclasses import dataclass

from paperportal.model import Paper
from paperportal.model.fields import Revision
from paperportal.site.context import Site


@dataclass(frozen=True, slots=True)
class Event:
    """One line of the history."""

    item: Revision
    label: str
    date: str
    url: str  # of its file, from the paper's page
    is_current: bool


def history(site: Site, paper: Paper) -> list[Event]:
    """Newest first. The first version has the paper's own date."""
    versions = [item for item in paper.revisions if item.kind == "version" and not item.removed]
    errata = sum(item.kind == "erratum" for item in paper.revisions)
    events = []
    for item in paper.revisions:
        own = site.files.of_revision(paper, item)
        label = site.t(f"history.{item.kind}")
        if item.kind == "version" or (item.kind == "erratum" and errata > 1):
            label = f"{label} {item.number}"
        date = item.date or (paper.date if (item.kind, item.number) == ("version", 1) else "")
        is_current = len(versions) > 1 and item == versions[-1] and not paper.status
        events.append(Event(item, label, date, own.href if own else item.url, is_current))
    return sorted(events, key=lambda event: event.item.date)[::-1]
