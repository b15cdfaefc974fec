"""Finds the papers in a document, however they are wrapped or grouped."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.decisions.labels import name_verdict
from paperportal.readers.formats.objects.located import Broken
from paperportal.readers.formats.services.table import JsonShape, json_shape
from paperportal.readers.nested import value_at
from paperportal.readers.values import text_of

# Keys under which a record keeps some or all of its own fields.
_ENVELOPES = frozenset(
    {"content", "attributes", "metadata", "meta", "fields", "info", "node", "paper", "submission", "_source"}
    | {"properties", "externalIds", "data", "titles", "dates"}
)
_LISTS_OF_PAPERS = frozenset(
    {"papers", "acceptedpapers", "submissions", "publications", "talks", "posters", "orals", "presentations"}
    | {"contributions", "articles", "sessions"}
)
_SHARED_BY_A_GROUP = ("venue", "proceedings", "year", "track", "session", "date", "start", "end", "room")
# Hidden during review, so often still hidden when a chair exports the accepted papers.
_SHOWN_ON_ACCEPTANCE = frozenset(
    {"title", "authors", "authorids", "abstract", "keywords", "pdf", "venue", "venueid"}
    | {"decision", "recommendation"}
)
_LONGEST_GROUP_NAME = 30


@dataclass(frozen=True, slots=True)
class FoundObject:
    """One record: its keys with the envelopes opened, and what the objects round it say of it."""

    line: int
    raw: dict[str, object]
    context: Mapping[str, object]
    shape: JsonShape | None = None  # of a service's work, whose `raw` is then as the service wrote it


class ObjectFinder:
    """Walks the documents of one listing."""

    def __init__(self, mapper: Mapper) -> None:
        self._mapper = mapper
        self._paths = [name for name in mapper.chosen_names if "." in name]

    def records(self, documents: Sequence[tuple[int, object]]) -> list[FoundObject | Broken]:
        """The documents, each with its line, are taken as the items of one list."""
        # Only where no object has a title with authors or an abstract will a title alone do: else the
        # names of sessions and the menus of a site would pass for papers.
        found = list(self._in_list(documents, {}, strict=True))
        if not any(isinstance(item, FoundObject) for item in found):
            return list(self._in_list(documents, {}, strict=False))
        return found

    def flattened(self, item: Mapping[str, object]) -> dict[str, object]:
        raw = item if isinstance(item, dict) else dict(item)
        if not _ENVELOPES.isdisjoint(raw):
            for key, inner in item.items():
                if key in _ENVELOPES and isinstance(inner, dict):
                    raw = {**{k: v for k, v in raw.items() if k != key}, **_unwrapped(inner, raw)}
        for path in self._paths:
            if (value := value_at(item, *path.split("."))) is not None:
                raw = {**raw, path: value}
        return raw

    def is_paper(self, raw: Mapping[str, object], strict: bool) -> bool:
        plan = self._mapper.plan(tuple(raw))
        if plan.has("abstract") and not plan.has("title"):
            return not isinstance(raw[plan.keys["abstract"][0]], dict | list)
        if not plan.has("title") or (strict and not (plan.has("authors") or plan.has("abstract"))):
            return False
        title = raw[plan.keys["title"][0]]
        return not isinstance(title, list | dict) or not title or bool(text_of(title))

    def _in_list(
        self, items: Sequence[tuple[int, object]], context: Mapping[str, object], strict: bool
    ) -> Iterator[FoundObject | Broken]:
        """Beside a paper every item is a record, whole or not, unless it holds papers of its own."""
        raws = [self.flattened(item) if isinstance(item, dict) else None for _, item in items]
        papers = [raw is not None and self.is_paper(raw, strict) and not _has_list(raw) for raw in raws]
        shapes = [json_shape(item) for _, item in items]
        beside_papers = any(papers) or any(shapes)
        for (line, item), raw, is_paper, shape in zip(items, raws, papers, shapes, strict=True):
            if isinstance(item, Broken):
                yield item
            elif shape and isinstance(item, dict):
                yield FoundObject(line, item, context, shape)
            elif raw is not None and is_paper:
                yield FoundObject(line, raw, context)
            elif inside := list(self._in_value(item, line, context, strict)):
                if raw and beside_papers and "authors" in raw and self.is_paper(raw, strict=True):
                    yield FoundObject(line, raw, context)
                yield from inside
            elif raw and (beside_papers or self.is_paper(raw, strict=True)):
                yield FoundObject(line, raw, context)
            elif beside_papers and item:
                yield Broken(line, "an item of the list is not an object", "Write it like the others.")

    def _in_value(
        self, value: object, line: int, context: Mapping[str, object], strict: bool
    ) -> Iterator[FoundObject | Broken]:
        if isinstance(value, list):
            yield from self._in_list([(getattr(item, "line", line), item) for item in value], context, strict)
        elif isinstance(value, dict):
            context = {**context, **self._group_fields(value)}
            for key, child in value.items():
                if key == "left_out" or not isinstance(child, list | dict):  # our own export has `left_out`
                    continue
                inner = {**context, **_fields_from_key(key, child)}
                children = child if isinstance(child, list) else [child]
                lined = [(getattr(item, "line", line), item) for item in children]
                yield from self._in_list(lined, inner, strict and not _lists_titles(key, child))

    def _group_fields(self, group: Mapping[str, object]) -> dict[str, object]:
        """A conference names the venue of the papers in it; a session, their time and room."""
        plain = {key: value for key, value in group.items() if isinstance(value, str | int)}
        fields = self._mapper.fields(plain)
        shared = {name: fields[name] for name in _SHARED_BY_A_GROUP if name in fields}
        if "start" in shared and (name := plain.get("title") or plain.get("name")):
            shared.setdefault("session", name)
        if "start" not in shared:  # the date of a whole file is when it was made
            shared.pop("date", None)
        return shared


def _unwrapped(envelope: Mapping[str, object], outer: Mapping[str, object]) -> dict[str, object]:
    return {
        key: value["value"] if isinstance(value, dict) and "value" in value else value
        for key, value in envelope.items()
        if (key not in outer or key in _ENVELOPES or not outer[key]) and not _is_restricted(key, value)
    }


def _is_restricted(key: str, value: object) -> bool:
    """OpenReview names the readers of a field that the public may not see."""
    if not isinstance(value, dict) or key in _SHOWN_ON_ACCEPTANCE:
        return False
    return isinstance(readers := value.get("readers"), list) and "everyone" not in readers


def _has_list(raw: Mapping[str, object]) -> bool:
    lists = [raw[key] for key in _keys_of_lists(tuple(raw))]
    return any(isinstance(value, list) and value and isinstance(value[0], dict) for value in lists)


@functools.lru_cache(maxsize=256)
def _keys_of_lists(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if key_of(key) in _LISTS_OF_PAPERS]


def _lists_titles(key: str, child: object) -> bool:
    return isinstance(child, list) and key_of(key) in _LISTS_OF_PAPERS - {"sessions"}


def _fields_from_key(key: str, child: object) -> dict[str, object]:
    """A list called "rejected" or "orals" gives its papers that decision, and an object's key is its id."""
    if isinstance(child, dict) and not all(isinstance(value, dict) for value in child.values()):
        return {} if key in _ENVELOPES else {"id": key}
    if len(key) > _LONGEST_GROUP_NAME or len(key) < len("oral"):
        return {}
    verdict = name_verdict(key)
    if verdict == "accepted":
        return {"presentation": key}
    return {} if verdict == "unknown" else {"decision": verdict}
