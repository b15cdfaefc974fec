"""Makes frozen values in bulk, and takes them apart, more quickly than `dataclasses` does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, cast

from paperportal.model.fields import Name

Value = TypeVar("Value")


@cache
def field_names(kind: type) -> tuple[str, ...]:
    return tuple(one.name for one in fields(kind))


def maker(kind: type[Value]) -> Callable[..., Value]:
    """For a dataclass with slots: a function of all its fields in order, three to ten times as quick.

    A frozen class's own `__init__` calls `object.__setattr__` for each field.
    """
    return _maker(cast(type, kind))


@cache
def _maker(kind: type) -> Callable[..., Any]:
    plain = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {"new": object.__new__, "kind": kind, "thawed": type("Thawed", (kind,), plain)}
    names = field_names(kind)
    # Written out, as `dataclasses` does it, since only then does Python store straight into the slots.
    lines = [f"def make({', '.join(f'_{name}' for name in names)}):", "made = new(thawed)"]
    lines += [*(f"made.{name} = _{name}" for name in names), "made.__class__ = kind", "return made"]
    exec("\n    ".join(lines), scope)
    make: Callable[..., Any] = scope["make"]
    return make


def values_of(kind: type, *but: str) -> Callable[[object], tuple[object, ...]]:
    """Gives an object's fields and those of its name as one tuple, which orjson writes far more quickly."""
    own = [name for name in field_names(kind) if name not in (*but, "name")]
    return attrgetter(*own, *(f"name.{part}" for part in field_names(Name) if hasattr(kind, "name")))
