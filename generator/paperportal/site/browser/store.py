"""The papers as small JSON files, from which assets/store.js serves the reading list and downloads."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

import orjson

from paperportal.model import Paper
from paperportal.site import packing
from paperportal.site.browser import programme
from paperportal.site.context import Site
from paperportal.site.exports.facts import paper_url
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.prose import formatted
from paperportal.site.templating.richtext import title_html
from paperportal.site.times import machine_times, read_span, span_text
from paperportal.text.markup.spans import plain_title

FOLDER = "data/papers/"
INDEX = f"{FOLDER}index.json"
FORMAT = 1
PAPERS_PER_SHARD = 24
MAX_SHARDS = 256
MAX_COMPACT_SHARDS = 2048  # there a shard is also fetched for one citation
_CSV_HEADER = FORMATS["csv"].many(())

_Entry = dict[str, object]


def files(site: Site, related: Sequence[tuple[int, ...]]) -> Iterator[tuple[str, bytes]]:
    """The shards and their index. A shard is named by its content, so a cache never holds a stale one."""
    others, papers = _other_entries(site), site.catalog.papers
    rows = dict(zip(site.papers, related, strict=True))
    keys = sorted(others.keys() | rows.keys())
    shards: list[list[str]] = [[] for _ in range(_shard_count(len(keys), site.compact))]
    for key in keys:
        shards[zlib.crc32(key.encode()) % len(shards)].append(key)
    names = []
    for number, shard in enumerate(shards):
        own = [(site.papers[key], [papers[row].id for row in rows[key]]) for key in shard if key in rows]
        rest = {key: others[key] for key in shard if key not in rows}
        more = [(related, programme.slot_facts(site, paper)) for paper, related in own], rest
        shown = [paper for paper, _ in own]
        content = site.remembered("store", number, shown, partial(_shard, site, own, rest), more)
        names.append(hashlib.sha256(content).hexdigest()[:10])
        yield f"{FOLDER}{number}-{names[-1]}{packing.ending(site)}", content
    index = {"format": FORMAT, "shards": names, "ending": packing.ending(site), "csv_header": _CSV_HEADER}
    yield INDEX, orjson.dumps(index)


def _shard_count(entries: int, compact: bool) -> int:
    """A power of two, so that a growing portal seldom moves its papers between shards."""
    return min(MAX_COMPACT_SHARDS if compact else MAX_SHARDS, 1 << (entries // PAPERS_PER_SHARD).bit_length())


def _shard(site: Site, papers: Sequence[tuple[Paper, list[str]]], rest: Mapping[str, _Entry]) -> bytes:
    entries = {**rest, **{paper.id: _entry(site, paper, related) for paper, related in papers}}
    return packing.packed(site, orjson.dumps(dict(sorted(entries.items()))))


def _other_entries(site: Site) -> dict[str, _Entry]:
    """Sessions, events, and what became of papers' former ids."""
    entries = dict(programme.entries(site))
    for old, new in site.catalog.redirects.items():
        if old.startswith("papers/") and new.startswith("papers/"):
            entries[old.split("/")[1]] = {"moved": new.split("/")[1]}
    for gone in site.catalog.vanished:
        if gone.section == "papers":
            entries[gone.id] = {"gone": True, "text": plain_title(gone.title), "status": gone.status}
    return entries


def _entry(site: Site, paper: Paper, related: list[str]) -> _Entry:
    url, formats = paper_url(paper, site.identity.url), site.formats
    text, html = plain_title(paper.title), title_html(paper.title)
    entry: dict[str, object] = {
        "text": text,
        "html": html if html != text else "",
        "inferred": paper.title_inferred,
        "authors": [author.name.full for author in paper.authors],
        "status": paper.status,
        "session": paper.session,
        "room": paper.room,
        "uid": paper.feed_id,
        "slots": programme.slots_of(site, paper),
        "related": related,
        "csv": formats["csv"].one(paper, url).removeprefix(_CSV_HEADER),  # a column marks a working title
    }
    if not paper.title_inferred:
        entry["bibtex"] = formats["bibtex"].one(paper, url)
        entry["ris"] = formats["ris"].one(paper, url)
        if site.compact:
            entry |= {"csl": formats["csl"].one(paper, url), "prose": formatted(paper, site.words.fill, url)}
    entry.update(_times(paper.start, paper.end, site.settings.timezone, site.identity.language))
    return {key: value for key, value in entry.items() if value}


@lru_cache(maxsize=1024)  # hundreds of posters share one time
def _times(start: str, end: str, timezone: str | None, language: str) -> Mapping[str, str]:
    span = read_span(start, end, timezone)
    if span is None:
        return {}
    first, last = machine_times(span)
    return {"start": first, "end": last, "when": span_text(span, language)}
