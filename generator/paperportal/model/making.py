"""Makes frozen values in bulk. Their own `__init__` calls `object.__setattr__` for each field."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

Value = TypeVar("Value")


def maker(kind: type[Value]) -> Callable[..., Value]:
    """For a dataclass with slots: a function of all its fields in order, three to ten times as quick."""
    return _maker(cast(type, kind))


@cache
def _maker(kind: type) -> Callable[..., Any]:
    plain = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {"new": object.__new__, "kind": kind, "thawed": type("Thawed", (kind,), plain)}
    names = [one.name for one in fields(kind)]
    # Written out, as `dataclasses` does it, since only then does Python store straight into the slots.
    lines = [f"def make({', '.join(f'_{name}' for name in names)}):", "made = new(thawed)"]
    lines += [*(f"made.{name} = _{name}" for name in names), "made.__class__ = kind", "return made"]
    exec("\n    ".join(lines), scope)
    make: Callable[..., Any] = scope["make"]
    return make
