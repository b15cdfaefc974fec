"""What one load or build keeps for the next, so that an edit costs only what it touches."""

from __future__ import annotations

import contextlib
import hashlib
import pickle
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal, TypeVar

from paperportal.cache_files import FORMAT, read_checked, write_checked
from paperportal.diagnostics import Diagnostic, Report
from paperportal.model.pickling import Writer, dump, load_named

_SLOTS_AN_AMENDMENT = 10  # at least, or the stage is written whole
Item = TypeVar("Item")
Result = TypeVar("Result")
Use = Literal["update", "replace", "read", "preview"]
_Slots = dict[Hashable, tuple[object, Any, list[Diagnostic]]]
# By the id of a stage's result: itself, so that the id stays its own, and the digest of its inputs,
# by which it counts among another stage's inputs.
_Origins = dict[int, tuple[object, object]]


class Memory:
    """Keeps the latest result in each slot, with what it was made from and what was reported on the way."""

    lasts = True  # from one load to the next in this process, as in a preview

    def __init__(self) -> None:
        self._slots: _Slots = {}
        self.pieces: set[str] = set()  # those that were asked for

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

    def last(self, slot: Hashable) -> Any:
        """The slot's latest result, whatever it was made from, or None."""
        return self._slots[slot][1] if slot in self._slots else None

    def each(self, slot: Hashable, items: Sequence[Item], make: Callable[[Item], Result]) -> list[Result]:
        """What `make` gives for each. A stage remembers it for the items that are other stages' results."""
        return [*map(make, items)]

    def stage(self, name: str) -> Memory:
        """The memory of one stage. Where it is kept on disk, its inputs and results must pickle."""
        return self

    def save(self) -> None:
        """Writes the stages that have changed."""

    def forget(self) -> None:
        """Frees the stages that this process will not need again."""

    def drop_other_pieces(self) -> None:
        """Deletes the pieces that were not asked for, which is known once a whole site is written."""


class _NoMemory(Memory):
    lasts = False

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
        self.lasts = use == "preview"
        self._stages: dict[str, Stage] = {}
        self._origins: _Origins = {}

    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        return super().recall(slot, inputs, report, make) if self.lasts else make()

    def stage(self, name: str) -> Stage:
        if name not in self._stages:
            self._stages[name] = self._opened(self._folder / f"{name}.cache", self._origins)
        return self._stages[name]

    def is_outdated(self, stage: str, folders: Iterable[Path]) -> bool:
        """A guess: whether the stage was saved, but before a file in `folders` was."""
        try:
            saves = [path.stat().st_mtime for path in self._folder.glob(f"{stage}*.cache")]
            edits = (path.stat().st_mtime for folder in folders for path in folder.rglob("*"))
            return bool(saves) and max(edits, default=0) > max(saves)
        except OSError:
            return False

    def piece(self, series: str, slot: Hashable, inputs: object, make: Callable[[], Result]) -> Result:
        """As a stage's `recall`, with a file for each slot, so that a large series is never held whole."""
        path = self._folder / f"{series}.{hashlib.sha256(repr(slot).encode()).hexdigest()[:16]}.cache"
        self.pieces.add(path.name)
        stage = self._opened(path, {})
        result = stage.recall(slot, inputs, Report(), make)
        stage.save()
        return result

    def _opened(self, path: Path, origins: _Origins) -> Stage:
        stage = Stage(path, self._program, self._use != "read", origins)
        if self._use != "replace":
            stage.load()
        return stage

    def save(self) -> None:
        for stage in [*self._stages.values()]:
            stage.save()

    def drop_other_pieces(self) -> None:
        for path in self._folder.glob("*.*.cache") if self._use != "read" else ():
            if path.name not in self.pieces:
                with contextlib.suppress(OSError):
                    path.unlink()

    def forget(self) -> None:
        if not self.lasts:
            self._stages.clear()
            self._origins.clear()


class Stage(Memory):
    """A file of pickled slots, and a second one for the few that have changed since.

    A slot `(name, …)` is also kept while the slot `name` is in use and unchanged.
    """

    def __init__(self, path: Path, program: str, writable: bool, origins: _Origins) -> None:
        super().__init__()
        self._origins, self._writer = origins, Writer(origins)
        self._path, self._header, self._writable = path, f"{FORMAT} {program}".encode(), writable
        self._whole: _Slots = {}  # as in the first file
        self._checksum = b""
        self._used: set[Hashable] = set()
        self._remade: set[Hashable] = set()  # since the last save

    def recall(self, slot: Hashable, inputs: object, report: Report, make: Callable[[], Result]) -> Result:
        # Equal values may pickle differently, which costs only time. Different ones never pickle alike.
        digest = hashlib.sha256()
        self._writer.dump((slot, inputs), SimpleNamespace(write=digest.update))
        key = digest.digest()
        self._used.add(slot)
        kept = self._slots.get(slot)
        if kept is None or kept[0] != key:
            self._remade.add(slot)
        if kept:
            self._origins.pop(id(kept[1]), None)
        result = super().recall(slot, key, report, make)
        self._origins[id(result)] = result, key
        return result

    def each(self, slot: Hashable, items: Sequence[Item], make: Callable[[Item], Result]) -> list[Result]:
        known, origins = self.last(slot) or {}, self._origins
        keys = [origins[id(item)][1] if id(item) in origins else None for item in items]
        made = [
            known[key] if key and key in known else make(item) for key, item in zip(keys, items, strict=True)
        ]
        self.recall(
            slot, keys, Report(), lambda: {key: one for key, one in zip(keys, made, strict=True) if key}
        )
        return made

    def news(self, work: Callable[[], object]) -> bytes:
        """What `work` gives and the slots that it changes, for `take` in the process that forked this one."""
        before, writer = dict(self._slots), Writer(dict(self._origins))
        result, file = work(), BytesIO()
        changed = {slot: kept for slot, kept in self._slots.items() if kept is not before.get(slot)}
        writer.dump((result, changed, self._used), file)
        return file.getvalue()

    def take(self, news: bytes) -> Any:
        """Gives the work's result. The process that did it also saves the stage."""
        result, changed, self._used = load_named(BytesIO(news), self._origins)
        self._hold(changed)
        return result

    def _hold(self, slots: _Slots) -> None:
        self._slots |= slots
        self._origins |= _origins_of(slots)

    def load(self) -> None:
        whole, self._checksum = read_checked(self._path, self._header, pickle.load)
        self._whole = whole or {}
        self._hold(self._whole)
        if len(self._whole) >= _SLOTS_AN_AMENDMENT:
            read = partial(load_named, named=self._origins)
            self._hold(read_checked(self._amendments, self._checksum, read)[0] or {})

    def save(self) -> None:
        unchanged = self._used - self._remade
        used = {
            slot: kept
            for slot, kept in self._slots.items()
            if slot in self._used or (isinstance(slot, tuple) and slot[0] in unchanged)
        }
        if not (self._writable and (self._remade or len(used) < len(self._slots))):
            return
        self._remade.clear()
        amended = {slot: kept for slot, kept in used.items() if kept is not self._whole.get(slot)}
        # What is gone from a listing goes from the cache too.
        if len(amended) * _SLOTS_AN_AMENDMENT <= len(self._whole) and self._whole.keys() <= used.keys():
            writer = Writer(_origins_of(self._whole))
            write_checked(self._amendments, self._checksum, partial(writer.dump, amended))
        else:
            self._whole, self._checksum = used, write_checked(self._path, self._header, partial(dump, used))
            with contextlib.suppress(OSError):
                self._amendments.unlink()

    @property
    def _amendments(self) -> Path:
        return self._path.with_stem(f"{self._path.stem}-amended")


def _origins_of(slots: _Slots) -> _Origins:
    return {id(result): (result, key) for key, result, _ in slots.values()}
