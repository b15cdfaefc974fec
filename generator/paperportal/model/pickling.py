"""Pickles frozen values for the cache and for other processes."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from operator import attrgetter
from types import FunctionType
from typing import TYPE_CHECKING, Any

from paperportal.model.making import field_names, maker

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

_KINDS: dict[object, type] = {}  # by their makers, which have no name to be pickled under


def dump(
    value: object, file: SupportsWrite[bytes], digests: Mapping[int, tuple[object, object]] | None = None
) -> None:
    """A part whose id is in `digests` is written as the digest beside it there."""
    pickler = _Pickler(file, pickle.HIGHEST_PROTOCOL)
    pickler.digests = digests or {}
    pickler.dump(value)


class _Pickler(pickle.Pickler):
    """A dataclass with slots would look up its fields for each value, both ways."""

    digests: Mapping[int, tuple[object, object]]

    def reducer_override(self, value: object) -> Any:
        if id(value) in self.digests:
            return bytes, self.digests[id(value)][1:]
        kind: type = type(value)
        if parts := _maker_and_getter(kind):
            return parts[0], parts[1](value)
        return (maker, (_KINDS[value],)) if kind is FunctionType and value in _KINDS else NotImplemented


@cache
def _maker_and_getter(kind: type) -> tuple[object, Callable[[object], tuple[object, ...]]] | None:
    names = field_names(kind) if is_dataclass(kind) and "__slots__" in vars(kind) else ()
    if len(names) < 2:
        return None
    _KINDS[maker(kind)] = kind
    return maker(kind), attrgetter(*names)
