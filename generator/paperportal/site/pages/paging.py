"""Cuts a long list into pages, and chooses the links between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from paperportal.site.context import Site
from paperportal.site.page import Page, Route, Tracked


@dataclass(frozen=True, slots=True)
class Pager:
    """One page's place in its list."""

    first: str  # the address of page 1
    number: int
    total: int

    def address(self, number: int) -> str:
        # Later pages stand apart, so that papers/ and authors/ hold nothing but papers and authors.
        return self.first if number == 1 else f"browse/{self.first.removeprefix('browse/')}{number}/"

    @property
    def near(self) -> list[int]:
        """The numbers that are always on show."""
        around = range(self.number - 1, self.number + 2)
        return sorted({1, self.total, *(number for number in around if 1 <= number <= self.total)})

    @property
    def jumps(self) -> list[int]:
        """The pages of this ten, the tens of this hundred, and so on.

        Any page is then one link away for each digit of its number, which keeps every paper within the
        ten links from the home page that Google Scholar follows.
        """
        numbers: set[int] = set()
        step = 1
        while step <= self.total:
            start = self.number - self.number % (step * 10)
            numbers.update(range(start, start + step * 10, step))
            step *= 10
        return sorted(number for number in numbers if 1 <= number <= self.total)


def paged(
    site: Site, template: str, first: str, title: str, items: Sequence[object], size: int, **values: Any
) -> Iterator[Route]:
    """The routes of a list. Each page's template gets its `items`, a `pager` and the list's `heading`."""
    total = max(1, -(-len(items) // size))
    shared = cache(lambda: site.fingerprints.of(template, title, len(items), [*values], *values.values()))

    def shown(number: int) -> Sequence[object]:
        return items[(number - 1) * size : number * size]

    def page(pager: Pager) -> Page:
        number = pager.number
        suffix = f" · {site.t('list.page', number=number, total=total)}" if number > 1 else ""
        own: dict[str, Any] = {"heading": title, "count": len(items), "items": shown(number), "pager": pager}
        return site.page(template, pager.address(number), title + suffix, **own, **values)

    def facts(pager: Pager) -> bytes:
        return shared() + site.fingerprints.of(first, pager.number, total, shown(pager.number))

    for number in range(1, total + 1):
        pager = Pager(first, number, total)
        yield pager.address(number), Tracked(pager, page, facts)
