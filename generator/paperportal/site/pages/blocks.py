"""The `papers` block, which puts a list of papers into a page of the owner's."""

from __future__ import annotations

import re
import textwrap
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import yaml
from pydantic import Field

from paperportal.catalog.institutions.names import key_of
from paperportal.diagnostics import PortalError, Report, failure
from paperportal.model import Paper
from paperportal.model.entities import LEVELS
from paperportal.site.context import Site
from paperportal.text.folding import words
from paperportal.text.markup.spans import plain_title
from paperportal.validation import Strict, line_of, syntax_error, validate

TOKEN = r"PAPERPORTALLIST\d+X"  # stands for a list while MkDocs converts the page
ROOT = "PAPERPORTALROOT/"  # and this for the way to the portal, as a blog shows a post on several pages
# Every fence is matched, so that a block shown as an example inside a longer one stays an example.
_FENCE = re.compile(
    r"^(?P<indent>[ \t>]*)(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<name>[^\n`]*?)[ \t]*\n"
    r"(?P<body>.*?)^[ \t>]*(?P=fence)[`~]*[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_YEARS = re.compile(r"(\d{4}) *[-–] *(\d{4})?")
_REMEDY = "Spell it as the site does, or give the last part of its page's address."

Wanted = str | list[str] | None  # any one of a list


class Block(Strict):
    """A paper must meet every key that is given."""

    author: Wanted = None
    venue: Wanted = None
    year: Wanted = None
    topic: Wanted = None
    institution: Wanted = None
    session: Wanted = None
    group: Wanted = None
    award: bool | str | None = None
    query: str | None = None
    sort: Literal["date", "newest", "year", "oldest", "title", "relevance"] | None = None
    limit: int | None = Field(default=None, ge=1)


@dataclass(frozen=True, slots=True)
class Source:
    """A page's file, for messages. Its text has the front matter, and no macro's output."""

    name: str
    text: str


def extract(site: Site, markdown: str, source: Source, report: Report) -> tuple[str, dict[str, str]]:
    """The page with a token in each block's place, and each token's list as Markdown that links from ROOT."""
    lists: dict[str, str] = {}
    written = [match for match in _FENCE.finditer(source.text) if match["name"] == "papers"]
    places = iter(written)

    def take(match: re.Match[str]) -> str:
        if match["name"] != "papers":
            return match[0]
        place = next(places, None)
        token = f"PAPERPORTALLIST{zlib.crc32(_body(match).encode())}X"
        try:
            lists[token] = site.fragment("block.md.j2", ROOT, papers=_papers(site, _body(match)))
        except PortalError as error:
            lists[token] = ""
            for item in error.diagnostics:
                if item.file:  # the fault is a template's
                    raise
                line = place and source.text.count("\n", 0, place.start()) + 1 + (item.line or 0)
                report.diagnostics.append(replace(item, severity="warning", file=source.name, line=line))
        indent = match["indent"]
        return f"{indent}\n{indent}{token}\n{indent}"

    return _FENCE.sub(take, markdown) if "papers" in markdown else markdown, lists


def _body(match: re.Match[str]) -> str:
    return textwrap.dedent(
        "\n".join(line.removeprefix(match["indent"]) for line in match["body"].split("\n"))
    )


def _papers(site: Site, text: str) -> list[Paper]:
    """Raises with lines that count from the block's fence."""
    try:
        document, data = yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise syntax_error(yaml.YAMLError(error) if isinstance(error, ValueError) else error, "") from None
    block = validate(Block, data or {}, "", document)
    papers = _found(site, block.query) if block.query else site.listed
    for key, chosen in _conditions(site, block):
        if not chosen:
            message = f"this papers block matches nothing: no paper has the {key} {getattr(block, key)!r}"
            raise failure("empty-block", message, _REMEDY, "", line_of(document, [key]))
        papers = [paper for paper in papers if paper.id in chosen]
    if not papers:
        raise failure("empty-block", "this papers block matches nothing", "Loosen it, or remove it.")
    return _sorted(papers, block.sort or ("relevance" if block.query else "date"))[: block.limit]


def _found(site: Site, query: str) -> list[Paper]:
    from paperportal.search.selection import select

    return select(site.catalog.papers, site.corpus, query, site.identity.language) if site.papers else []


def _conditions(site: Site, block: Block) -> Iterator[tuple[str, set[str]]]:
    """Each key that chooses papers, with the ids that it admits."""
    finders: dict[str, Callable[[Site, str], Iterable[str]]] = {"author": _by_author, "year": _by_year}
    for key in ("author", "venue", "year", "topic", "institution", "session", "group"):
        if (wanted := getattr(block, key)) is not None:
            chosen: set[str] = set()
            for value in [wanted] if isinstance(wanted, str) else wanted:
                chosen.update(finders[key](site, value) if key in finders else _in_group(site, key, value))
            yield key, chosen
    if isinstance(block.award, bool):
        yield "award", {paper.id for paper in site.listed if bool(paper.award) == block.award}
    elif block.award is not None:
        named = set(words(block.award))
        yield "award", {paper.id for paper in site.listed if paper.award and named <= set(words(paper.award))}


def _by_author(site: Site, wanted: str) -> Iterator[str]:
    """An id means one person, and a name everyone who has signed with it."""
    if person := site.people.get(wanted):
        yield from person.papers
        return
    name = sorted(words(wanted))  # so that "Noor, Ida" is Ida Noor
    for person in site.catalog.people:
        if any(sorted(words(spelling)) == name for spelling in (person.name.full, *person.variants)):
            yield from person.papers


def _by_year(site: Site, wanted: str) -> Iterator[str]:
    span = _YEARS.fullmatch(wanted)
    for paper in site.listed:
        if str(paper.year) == wanted or (span and span[1] <= str(paper.year or 0) <= (span[2] or "9999")):
            yield paper.id


def _in_group(site: Site, kind: str, wanted: str) -> Iterator[str]:
    key = key_of if kind == "institution" else words
    name = key(wanted)
    for group in site.catalog.groups.get(kind, ()):
        spellings = (group.id, group.label, group.label.rpartition(LEVELS)[2], *group.variants)
        if wanted == group.id or any(key(spelling) == name for spelling in spellings):
            yield from group.papers
    if kind == "venue":
        yield from (
            paper.id for paper in site.listed if name in (words(paper.venue), words(site.where(paper)))
        )


def _sorted(papers: list[Paper], order: str) -> list[Paper]:
    if order == "relevance":
        return papers
    if order == "title":
        return sorted(papers, key=lambda paper: words(plain_title(paper.title)))
    return sorted(papers, key=lambda paper: (paper.year or 0, paper.date), reverse=order != "oldest")
