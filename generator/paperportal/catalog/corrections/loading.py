"""Reads corrections.yml: a list of entries, which may follow a line that gives the format."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

import yaml

from paperportal.catalog.corrections.schema import KINDS, Correction, Corrections
from paperportal.diagnostics import Diagnostic, PortalError, Report, failure
from paperportal.memory import NO_MEMORY, Memory
from paperportal.messages import did_you_mean
from paperportal.text.encodings import decode
from paperportal.validation import syntax_error, validate

__all__ = ["Corrections", "load_corrections", "parse_corrections"]

FORMAT = 2  # format 1 has fewer keys, which mean the same
SHEETS = (".csv", ".xlsx")

_FORMAT_LINE = re.compile(r"\A((?:[ \t]*(?:#.*|---)?\n)*)format:[ \t]*([^#\n]*).*")
_NULL = "tag:yaml.org,2002:null"
_DEEPEST = 8  # no entry needs more; an alias that contains itself has no end
_SHAPE = "Start each entry with a dash, as in '- paper: ID' or '- same_people: [ID, ID]'."


def load_corrections(
    path: Path | None, name: str, report: Report | None = None, memory: Memory = NO_MEMORY
) -> Corrections:
    """Reads the file, which messages call `name`, and then any spreadsheet beside it. Neither need exist."""
    report = report or Report()
    corrections = _load_yaml(path, name, report, memory.stage("corrections"))
    for suffix in SHEETS:
        if path and (sheet := path.with_suffix(suffix)).exists():
            from paperportal.catalog.corrections.sheet import load_sheet

            rows = load_sheet(sheet, name.removesuffix(path.suffix) + suffix, report)
            corrections = replace(corrections, entries=(*corrections.entries, *rows))
    return corrections


def _load_yaml(path: Path | None, name: str, report: Report, memory: Memory) -> Corrections:
    if path is None or not path.exists():
        return Corrections(name)
    try:
        content = path.read_bytes()
    except OSError as error:
        message = f"the corrections cannot be read: {error.strerror}"
        raise failure("corrections-unreadable", message, "Check the file's permissions.", name) from None

    def parse() -> Corrections:
        text = decode(content, name, report, "If accents look wrong, save it as UTF-8.")
        if text is None:
            raise failure("corrections-unreadable", "this is no text file", "Save it as plain UTF-8.", name)
        return parse_corrections(text, name)

    return memory.recall(name, content, report, parse)


def parse_corrections(text: str, name: str) -> Corrections:
    """Checks every entry, and raises with all the faults at once."""
    try:
        document = yaml.compose(_without_format(text.replace("\r\n", "\n"), name), yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise syntax_error(error, name) from None
    if document is None or document.tag == _NULL:
        return Corrections(name)
    if not isinstance(document, yaml.SequenceNode):
        raise failure("invalid-value", "the corrections are not a list", _SHAPE, name, _line(document))
    entries: list[tuple[int, Correction]] = []
    faults: list[Diagnostic] = []
    for node in document.value:
        try:
            entries.append((_line(node), _entry(node, name)))
        except PortalError as error:
            faults += (replace(fault, line=fault.line or _line(node)) for fault in error.diagnostics)
    if faults:
        raise PortalError(*faults)
    return Corrections(name, tuple(entries))


def _without_format(text: str, name: str) -> str:
    """The format stands outside the list, so that lines can be pasted at the end of any file."""
    match = _FORMAT_LINE.match(text)
    if match is None:
        return text
    lines_before, version = match[1].count("\n"), match[2].strip(" \t\"'")
    if version not in map(str, range(1, FORMAT + 1)):
        newer = version.isdecimal() and int(version) > FORMAT
        remedy = (
            "They were written for a newer paperportal: upgrade." if newer else f"Write 'format: {FORMAT}'."
        )
        message = f"the corrections have format '{version}', and this paperportal reads formats 1 to {FORMAT}"
        raise failure("corrections-format", message, remedy, name, lines_before + 1)
    return "\n" * lines_before + text[match.end() :]


def _entry(node: yaml.Node, name: str) -> Correction:
    data = _data(node, name)
    keys = list(data) if isinstance(data, dict) else []
    for key in keys:
        if key in KINDS:
            return validate(KINDS[key], data, name, node)
    remedy = did_you_mean(keys[0] if keys else "", KINDS, 2) or f"Start it with one of: {', '.join(KINDS)}."
    raise failure("invalid-value", "this entry does not say what it corrects", remedy, name, _line(node))


def _data(node: yaml.Node, name: str, depth: int = 0) -> object:
    """A scalar stays the text that was typed: YAML would read `room: 010` as 8 and `title: No` as false."""
    if depth > _DEEPEST:
        raise failure("invalid-value", "this value is nested too deeply", _SHAPE, name, _line(node))
    if isinstance(node, yaml.SequenceNode):
        return [_data(item, name, depth + 1) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return "" if node.tag == _NULL else node.value
    data: dict[str, object] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise failure(
                "invalid-value", "a key must be one word", "Put the value in quotes.", name, _line(key)
            )
        if key.value in data:
            raise failure(
                "invalid-value", f"'{key.value}' stands twice in one entry", _SHAPE, name, _line(key)
            )
        data[key.value] = _data(value, name, depth + 1)
    return data


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
