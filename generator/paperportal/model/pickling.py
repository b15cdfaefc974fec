"""Pickles frozen values for the cache and for other processes."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, BinaryIO

from paperportal.model.making import field_names, maker

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

Named = Mapping[int, tuple[object, object]]  # by id: a value, so that the id stays its own, and its name
_Reducer = Callable[[object], tuple[Any, ...]]


class Writer(dict[type, _Reducer]):
    """Pickle's table for dataclasses with slots, which would look up their fields for each value, both ways.

    One that is among `named` is written as its name, and only `load_named` reads that.
    """

    def __init__(self, named: Named | None = None) -> None:
        self._named = {} if named is None else named

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker that is not forked, where the ids would be those of other values."""
        return Writer, ()

    def dump(self, value: object, file: SupportsWrite[bytes]) -> None:
        pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = self
        pickler.dump(value)

    def __missing__(self, kind: type) -> _Reducer:
        names = field_names(kind) if is_dataclass(kind) and "__slots__" in vars(kind) else ()
        if len(names) < 2:
            raise KeyError(kind)
        make, values, named = _Maker(maker, kind), attrgetter(*names), self._named

        def reduced(value: object) -> tuple[Any, ...]:
            return (_by_name, named[id(value)][1:]) if id(value) in named else (make, values(value))

        return self.setdefault(kind, reduced)


def dump(value: object, file: SupportsWrite[bytes]) -> None:
    Writer().dump(value, file)


def load_named(file: BinaryIO, named: Named) -> Any:
    values = {name: value for value, name in named.values()}

    class Reader(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return values.__getitem__ if found is _by_name else found

    return Reader(file).load()


def _by_name(name: object) -> object:
    raise pickle.UnpicklingError(f"no value is named {name!r}")


class _Maker(partial[object]):
    """Is read back as what it gives, since a maker has no name to be pickled under."""

    def __reduce__(self) -> tuple[Any, ...]:
        return self.func, self.args
