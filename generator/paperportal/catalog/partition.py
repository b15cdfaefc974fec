"""Disjoint sets (union-find) of record or mention numbers, with cannot-link constraints."""

from __future__ import annotations

from collections.abc import Iterable


class Partition:
    """Every number starts in a set of its own, and has no entry in `members` until it is joined."""

    def __init__(self, cannot_link: Iterable[tuple[int, int]] = ()) -> None:
        self.members: dict[int, list[int]] = {}
        self._cannot_link: dict[int, set[int]] = {}  # by each set's root
        for left, right in cannot_link:
            self._cannot_link.setdefault(left, set()).add(right)
            self._cannot_link.setdefault(right, set()).add(left)

    def of(self, number: int) -> list[int]:
        """The set of this number, its root first."""
        return self.members.get(number) or [number]

    def root(self, number: int) -> int:
        return self.of(number)[0]

    def together(self, left: int, right: int) -> bool:
        return self.root(left) == self.root(right)

    def kept_apart(self, left: int, right: int) -> bool:
        """Whether a cannot-link pair has one number in each of the two sets. `join` does not check this."""
        return any(self.together(other, right) for other in self._cannot_link.get(self.root(left), ()))

    def join(self, left: int, right: int) -> None:
        large, small = self.of(left), self.of(right)
        if large[0] != small[0]:
            if len(large) < len(small):
                large, small = small, large
            large += small
            for number in (large[0], *small):
                self.members[number] = large
            if small[0] in self._cannot_link:
                self._cannot_link.setdefault(large[0], set()).update(self._cannot_link.pop(small[0]))

    def groups(self, count: int) -> tuple[tuple[int, ...], ...]:
        """The sets of the numbers below `count`, each sorted, in the order of their lowest numbers."""
        found: dict[int, list[int]] = {}
        for number in range(count):
            found.setdefault(self.root(number), []).append(number)
        return tuple(map(tuple, found.values()))
