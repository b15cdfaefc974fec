"""What a preview remembers from one load to the next, so that an edit costs only what it touches."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from paperportal.diagnostics import Diagnostic, Report

Result = TypeVar("Result")


class Memory:
    """Keeps the latest result in each slot, with what it was made from and what was reported on the way."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[object, Any, list[Diagnostic]]] = {}

    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        """What `make` gives. It must depend on `inputs` alone, and is called only if they have changed."""
        kept = self._slots.get(slot)
        if kept is not None and kept[0] == inputs:
            result: Result = kept[1]
            report.diagnostics += kept[2]
            return result
        before = len(report.diagnostics)
        result = make()
        self._slots[slot] = inputs, result, report.diagnostics[before:]
        return result


class _NoMemory(Memory):
    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        return make()


NO_MEMORY = _NoMemory()  # for a single load, which should not hold on to its inputs
