"""What one load or build keeps for the next, so that an edit costs only what it touches."""

from __future__ import annotations

import contextlib
import hashlib
import io
import pickle
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import repeat
from operator import attrgetter, call
from pathlib import Path
from typing import Any, Literal, TypeVar

from paperportal.diagnostics import Diagnostic, Report

FORMAT = 1
Result = TypeVar("Result")
Use = Literal["update", "replace", "read", "preview"]
_Slots = dict[Hashable, tuple[object, Any, list[Diagnostic]]]
# By the id of a stage's result: itself, so that the id stays its own, and the digest of its inputs.
_Origins = dict[int, tuple[object, object]]


class Memory:
    """Keeps the latest result in each slot, with what it was made from and what was reported on the way."""

    def __init__(self) -> None:
        self._slots: _Slots = {}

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

    def stage(self, name: str) -> Memory:
        """The memory of one stage. Where it is kept on disk, its inputs and results must pickle."""
        return self

    def save(self) -> None:
        """Writes the stages that have changed."""

    def forget(self) -> None:
        """Frees the stages that this process will not need again."""


class _NoMemory(Memory):
    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        return make()


NO_MEMORY = _NoMemory()  # for a single load, which should not hold on to its inputs


class Cache(Memory):
    """A memory whose stages are files in `folder`, which count only for the `program` that wrote them.

    Only a preview's also remembers what is not in a stage, and holds its stages from one load to the next.
    """

    def __init__(self, folder: Path, program: str, use: Use = "update") -> None:
        super().__init__()
        self._folder, self._program, self._use = folder, program, use
        self._stages: dict[str, _Stage] = {}
        self._origins: _Origins = {}

    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        return super().recall(slot, inputs, report, make) if self._use == "preview" else make()

    def stage(self, name: str) -> Memory:
        if name not in self._stages:
            self._stages[name] = _Stage(
                self._folder / f"{name}.cache", self._program, self._use != "read", self._origins
            )
            if self._use != "replace":
                self._stages[name].load()
        return self._stages[name]

    def save(self) -> None:
        for stage in [*self._stages.values()]:
            stage.save()

    def forget(self) -> None:
        if self._use != "preview":
            self._stages.clear()
            self._origins.clear()


class _Stage(Memory):
    """A checksum, and then the pickled slots. A slot `(name, …)` is kept while the slot `name` is in use."""

    def __init__(self, path: Path, program: str, writable: bool, origins: _Origins) -> None:
        super().__init__()
        self._origins = origins
        self._path, self._header, self._writable = path, f"{FORMAT} {program}".encode(), writable
        self._used: set[Hashable] = set()
        self._changed = False

    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        # Equal values may pickle differently, which costs only time. Different ones never pickle alike.
        key = hashlib.sha256(_pickled((slot, inputs), self._origins)).digest()
        self._used.add(slot)
        kept = self._slots.get(slot)
        self._changed |= kept is None or kept[0] != key
        if kept:
            self._origins.pop(id(kept[1]), None)
        result = super().recall(slot, key, report, make)
        self._origins[id(result)] = result, key
        return result

    def load(self) -> None:
        with contextlib.suppress(OSError), self._path.open("rb") as file:
            checksum, content = file.readline(), file.read()
            if checksum == self._checksum(content):
                self._slots = pickle.loads(content)
                self._origins |= {id(result): (result, key) for key, result, _ in self._slots.values()}

    def save(self) -> None:
        """A cache that cannot be written costs only time, and the checksum detects a half-written one."""
        used = {
            slot: kept
            for slot, kept in self._slots.items()
            if slot in self._used or (isinstance(slot, tuple) and slot[0] in self._used)
        }
        if self._writable and (self._changed or len(used) < len(self._slots)):
            self._changed, content = False, _pickled(used, {})
            with contextlib.suppress(OSError):
                make_private(self._path.parent)
                with self._path.open("wb") as file:
                    file.writelines((self._checksum(content), content))

    def _checksum(self, content: bytes) -> bytes:
        digest = hashlib.sha256(self._header)
        digest.update(content)
        return f"{FORMAT} {digest.hexdigest()}\n".encode()


class _Pickler(pickle.Pickler):
    """A dataclass with slots looks up its fields for each value, which would double the time of a stage."""

    origins: _Origins  # one stage's result counts among another's inputs by what it was made from

    def reducer_override(self, value: object) -> Any:
        if id(value) in self.origins:
            return bytes, self.origins[id(value)][1:]
        kind: type = type(value)
        return (_restored, (kind, values_of(value))) if (values_of := _getter(kind)) else NotImplemented


@cache
def _getter(kind: type) -> Callable[[object], tuple[object, ...]] | None:
    names = [one.name for one in fields(kind)] if is_dataclass(kind) and "__slots__" in vars(kind) else ()
    return attrgetter(*names) if len(names) > 1 else None


@cache
def _setters(kind: type) -> list[Callable[[object, object], None]]:
    return [getattr(kind, one.name).__set__ for one in fields(kind)]


def _restored(kind: type, values: tuple[object, ...]) -> object:
    made: object = object.__new__(kind)
    any(map(call, _setters(kind), repeat(made), values))  # a loop would take half as long again
    return made


def _pickled(value: object, origins: _Origins) -> bytes:
    pickler = _Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.origins = origins
    pickler.dump(value)
    return file.getvalue()


def make_private(folder: Path) -> None:
    """Makes the cache's folder, which git must pass over: it holds the titles of refused papers too."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (ignore := folder / ".gitignore").exists():
        ignore.write_bytes(b"*\n")
