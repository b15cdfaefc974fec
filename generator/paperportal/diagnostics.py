"""Notes, warnings and errors, each with a place, a code and a remedy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, Self

Severity = Literal["note", "warning", "error"]
SHOWN_OF_A_KIND = 20
_NOTES_APART = 3


class LineIn(int):
    """A line that knows its file, among the lines of a file that is read together with it."""

    file: str

    def __new__(cls, line: int, file: str = "") -> Self:
        self = super().__new__(cls, line)
        self.file = file
        return self


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """Something to tell the owner. A note only informs; `--strict` turns a warning into an error."""

    severity: Severity
    code: str
    message: str
    remedy: str = ""
    file: str = ""
    line: int | None = None
    excerpt: str = ""  # the text that it is about, where `review` shows it

    def __post_init__(self) -> None:
        if isinstance(self.line, LineIn):
            object.__setattr__(self, "file", self.line.file)
            object.__setattr__(self, "line", int(self.line))

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        head = f"{place}: " if place else ""
        tail = f"\n  {self.remedy}" if self.remedy else ""
        return f"{head}{self.severity}: {self.message} [{self.code}]{tail}"


class PortalError(Exception):
    """Bad input or a failed check: shown without a traceback, with exit status 1."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def failure(code: str, message: str, remedy: str, file: str = "", line: int | None = None) -> PortalError:
    """The exception for one error."""
    return PortalError(Diagnostic("error", code, message, remedy, file, line))


def abridged(diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The diagnostics, but not so many of one kind that they bury the others."""
    seen: Counter[str] = Counter()
    for item in _folded(diagnostics):
        seen[item.code] += 1
        if seen[item.code] <= SHOWN_OF_A_KIND:
            yield item
    for code, count in seen.items():
        if count > SHOWN_OF_A_KIND:
            message = f"{count - SHOWN_OF_A_KIND:,} more of this kind are not shown"
            yield Diagnostic("note", code, message, "Add --verbose to see them all.")


def _folded(diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """A note that many places share word for word is said once."""
    items = list(diagnostics)
    notes = Counter((item.code, item.message) for item in items if item.severity == "note")
    said = set()
    for item in items:
        key = item.code, item.message
        if item.severity != "note" or notes[key] <= _NOTES_APART:
            yield item
        elif key not in said:
            said.add(key)
            yield replace(item, message=f"{item.message} (here and in {notes[key] - 1:,} more places)")


@dataclass(slots=True)
class Report:
    """Collects what the stages have to say while they go on."""

    diagnostics: list[Diagnostic] = field(default_factory=list)

    def note(
        self, code: str, message: str, remedy: str = "", file: str = "", line: int | None = None
    ) -> None:
        self.diagnostics.append(Diagnostic("note", code, message, remedy, file, line))

    def warn(self, code: str, message: str, remedy: str, file: str = "", line: int | None = None) -> None:
        self.diagnostics.append(Diagnostic("warning", code, message, remedy, file, line))

    def error(self, code: str, message: str, remedy: str, file: str = "") -> None:
        """For a check that goes on to find the other errors. A stage that cannot go on raises instead."""
        self.diagnostics.append(Diagnostic("error", code, message, remedy, file))

    @property
    def warnings(self) -> list[Diagnostic]:
        return [item for item in self.diagnostics if item.severity == "warning"]
