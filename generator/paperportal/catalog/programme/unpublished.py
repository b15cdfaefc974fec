"""Keeps the title of a refused or hidden paper from coming back as the name of an event or a session."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from paperportal.catalog.drafts import Draft
from paperportal.diagnostics import Report
from paperportal.model import LeftOut, Work
from paperportal.model.reasons import NO_PAPERS
from paperportal.model.slots import Slot
from paperportal.readers.programme.finding import MISTYPED
from paperportal.readers.records.kinds import is_filler
from paperportal.text.folding import text_key
from paperportal.text.titles import SHORTEST_QUOTED, TitleIndex

_Work = TypeVar("_Work", bound=Work)
_FEWEST_QUOTED_WORDS = 5  # of a title, for an abstract to be quoting it


class UnpublishedTitles:
    """The titles that are left out, and that no published paper has."""

    def __init__(self, left_out: Sequence[LeftOut], published: Sequence[Work]) -> None:
        self._left_out, self._published = left_out, published

    def name_event(self, title: str, abstract: str) -> bool:
        quoted = (self._titles[key] for key in self._index.within(text_key(abstract)))
        return bool(self._named_by(title)) or any(
            len(one.split()) >= _FEWEST_QUOTED_WORDS and one in abstract for one in quoted
        )

    def name_session(self, label: str) -> bool:
        """A subject that published papers speak of gives nothing away, though a refused one is called so."""
        return any(
            len(key) >= SHORTEST_QUOTED and not is_filler(self._titles[key]) and key not in self._public_text
            for key in self._named_by(label)
        )

    def _named_by(self, label: str) -> list[str]:
        """As it is, with a slip, or under a heading: "Best paper: TITLE"."""
        if len(key := text_key(label)) < SHORTEST_QUOTED:
            return [key] if key in self._titles else []
        return self._index.within(key) or self._index.near(key, MISTYPED)

    @cached_property
    def _titles(self) -> dict[str, str]:
        """As printed, by their keys."""
        titles = {text_key(e.title): e.title for e in self._left_out if e.title and e.cause not in NO_PAPERS}
        for work in self._published if titles else ():
            titles.pop(text_key(work.title), None)
        return titles

    @cached_property
    def _index(self) -> TitleIndex:
        return TitleIndex(self._titles)

    @cached_property
    def _public_text(self) -> str:
        texts = (text for work in self._published for text in (work.title, work.abstract, *work.keywords))
        return " ".join(map(text_key, texts))


def without_telling_sessions(
    drafts: dict[str, Draft], left_out: Sequence[LeftOut], report: Report
) -> tuple[dict[str, Draft], frozenset[str]]:
    """The papers, and the names that were taken off their sessions. Times and rooms stay."""
    titles = UnpublishedTitles(left_out, [draft.work for draft in drafts.values()])
    first = {
        name: d for d in reversed(drafts.values()) for name in (d.work.session, *d.work.sessions) if name
    }
    telling = frozenset(filter(titles.name_session, first))
    for name in sorted(telling):
        message = f"the session '{name}' names a paper that is not published, so its name is left out"
        source = first[name].records[0].source
        report.warn("unknown-slot", message, "Give the session another name.", source.file, source.line)
    if telling:
        drafts = {key: replace(d, work=without_sessions(d.work, telling)) for key, d in drafts.items()}
    return drafts, telling


def without_sessions(work: _Work, names: Collection[str]) -> _Work:
    if not any(name in names for name in (work.session, *work.sessions)):
        return work
    slots = tuple(filter(None, (without_session(slot, names) for slot in work.slots)))
    return work.with_slots(slots, without_session(work.own_slot, names))


def without_session(slot: Slot, names: Collection[str]) -> Slot:
    return replace(slot, session="") if slot.session in names else slot
