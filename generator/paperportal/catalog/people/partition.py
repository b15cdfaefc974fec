"""Disjoint sets that keep their members, and cost nothing for a number that stays alone."""

from __future__ import annotations


class Partition:
    """A number that was never joined has no entry in `members`."""

    def __init__(self) -> None:
        self.members: dict[int, list[int]] = {}

    def of(self, number: int) -> list[int]:
        """The set of this number, its leader first."""
        return self.members.get(number) or [number]

    def join(self, left: int, right: int) -> None:
        large, small = self.of(left), self.of(right)
        if large[0] != small[0]:
            if len(large) < len(small):
                large, small = small, large
            large += small
            for number in (large[0], *small):
                self.members[number] = large
