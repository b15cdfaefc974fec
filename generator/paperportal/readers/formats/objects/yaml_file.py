"""YAML: aclpub2's papers.yml, PMLR's citeproc.yaml, and any list of mappings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from paperportal.diagnostics import Report
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.located import Broken, Located, located
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings
from paperportal.validation import YAML_REMEDY, syntax_error

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_REFUSED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_ITEM = re.compile(r"^( *)-(?: |$)", re.MULTILINE)
_LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)


@dataclass(slots=True)
class _Open:
    """A mapping or a list whose end has not come yet."""

    items: list[object]
    line: int
    anchor: str | None
    size_before: int


def read_yaml(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    if text.startswith("- ") and text.count("\n- ") >= limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    text = _LEADING_TABS.sub(lambda tabs: "  " * len(tabs[0]), text)
    try:
        documents = parse_yaml(text, file)
    except yaml.YAMLError as error:
        if re.search("depth|nesting", str(getattr(error, "problem", ""))):  # libyaml's own limit came first
            raise limits.too_deep(file, None) from None
        documents = _salvage(text, file)
        if all(isinstance(value, Broken) for _, value in documents):
            raise syntax_error(error, file) from None
    return entries_of(documents, file, settings, report)


def yaml_documents(text: str, file: str) -> list[tuple[int, object]]:
    """For a file that is of no use unless all of it can be read."""
    try:
        return parse_yaml(text, file)
    except yaml.YAMLError as error:
        raise syntax_error(error, file) from None


def parse_yaml(text: str, file: str, first_line: int = 1) -> list[tuple[int, object]]:
    """The documents, built from the parser's events so that limits hold and every scalar stays text.

    A loader would make the name "No" a boolean and the id 010 an eight.
    """
    stack = [_Open([], first_line, None, 0)]
    anchors: dict[str, tuple[object, int]] = {}
    size, budget = 0, limits.expansion_budget(text)
    for event in yaml.parse(_REFUSED.sub(" ", text), Loader=_LOADER):
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            size += len(event.value) + 1
            if event.anchor:
                anchors[event.anchor] = value, len(event.value) + 1
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _fault("an alias has no anchor", line)
            value, added = anchors[event.anchor]
            size += added
            if size > budget:
                raise limits.runaway("YAML aliases", file, line)
            if len(stack) + _depth(value) > limits.MAX_DEPTH:
                raise limits.too_deep(file, line)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append(_Open([], line, event.anchor, size))
            size += 1
            if len(stack) > limits.MAX_DEPTH + 1:
                raise limits.too_deep(file, line)
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            value = _mapping(closed) if isinstance(event, yaml.MappingEndEvent) else closed.items
            if closed.anchor:
                anchors[closed.anchor] = value, size - closed.size_before
        else:
            continue
        stack[-1].items.append(value)
    return [(getattr(value, "line", first_line), value) for value in stack[0].items]


def _fault(problem: str, line: int) -> yaml.YAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=yaml.Mark("", 0, line - 1, 0, None, 0))


def _depth(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _mapping(closed: _Open) -> Located:
    mapping = located({}, closed.line)
    for key, value in zip(closed.items[::2], closed.items[1::2], strict=True):
        if key == "<<":
            for merged in items_of(value):
                if isinstance(merged, dict):
                    mapping.update({name: item for name, item in merged.items() if name not in mapping})
        elif key == "title" and closed.items[::2].count(key) > 1:  # a forgotten dash joins two papers
            raise _fault("one record has two titles", closed.line)
        else:
            mapping[text_of(key)] = value
    return mapping


def _salvage(text: str, file: str) -> list[tuple[int, object]]:
    """Reads the outermost list item by item, so that one fault costs one record."""
    first = _ITEM.search(text)
    # With a second list under another key, what that key says of its items would be lost.
    if first is None or re.search(r"^[^\s#.-].*:\s*\n\s*- ", text[first.start() :], re.MULTILINE):
        return []
    starts = [item.start() for item in _ITEM.finditer(text) if item[1] == first[1]]
    line = text.count("\n", 0, starts[0]) + 1
    records: list[tuple[int, object]] = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            records += [(line, item) for item in items_of(parse_yaml(text[start:end], file, line)[0][1])]
        except yaml.YAMLError as error:
            problem = f"invalid YAML ({getattr(error, 'problem', None) or 'unreadable'})"
            records.append((line, Broken(line, problem, YAML_REMEDY)))
        line += text.count("\n", start, end)
    return records
