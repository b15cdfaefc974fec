"""JSON: CSL, OpenReview, HotCRP, Paper Copilot, conference feeds, and any list of objects."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.located import Broken, Located, located
from paperportal.settings import ListingSettings

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+([\[\]{{}}])', re.DOTALL)
_COMMENT = re.compile(rf'({_STRING}|".*)|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL)
_LAST_COMMA = re.compile(rf'({_STRING}|".*)|,(?=\s*+[\]}}])', re.DOTALL)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,\ufeff]*+")
_FIRST_RECORD = re.compile(rf"\[(\s*+)(\{{\s*+{_STRING})")
_REMEDY = "Look there for a missing comma, quote or bracket, or export the file again."


def read_json(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    try:
        documents = _documents(text, file)
    except ValueError:
        try:
            documents = _documents(as_strict_json(text), file)
        except ValueError as error:
            documents = _salvage(text, file, error)
    return entries_of(documents, file, settings, report)


def json_document(text: str, file: str) -> object:
    """For a file that is of no use unless all of it can be read."""
    try:
        return next((value for _, value in _documents(as_strict_json(text), file)), None)
    except ValueError as error:
        raise _syntax_error(error, file) from None


def as_strict_json(text: str) -> str:
    """Without the comments, last commas and odd spaces of a file kept by hand. Lines keep their numbers."""
    text = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text.replace("\xa0", " "))
    return _LAST_COMMA.sub(lambda match: match[1] or "", text)


def object_lines(text: str, file: str, first_line: int = 1) -> list[int]:
    """The line on which each object opens, in the order in which they close. Refuses deep nesting."""
    lines, opened = [], []
    position, line = 0, first_line
    while match := _NEXT_BRACKET.match(text, position):
        line += text.count("\n", position, match.end())
        position = match.end()
        if match[1] in "[{":
            opened.append(line)
            if len(opened) > limits.MAX_DEPTH:
                raise limits.too_deep(file, line)
        elif opened:
            start = opened.pop()
            if match[1] == "}":
                lines.append(start)
    return lines


def _decoder(text: str, file: str, first_line: int = 1) -> json.JSONDecoder:
    """The standard decoder, since orjson tells no positions. It makes each object as that closes."""
    lines = iter(object_lines(text, file, first_line))

    def locate(items: dict[str, object]) -> Located:
        return located(items, next(lines, first_line))

    return json.JSONDecoder(object_hook=locate, strict=False)


def _documents(text: str, file: str) -> list[tuple[int, object]]:
    """Usually one, but the pages of an API's answer are often written one after another."""
    decoder, documents, position = _decoder(text, file), [], 0
    while (position := _skip(text, position)) < len(text):
        value, position = decoder.raw_decode(text, position)
        documents.append((getattr(value, "line", 1), value))
    return documents


def _skip(text: str, position: int) -> int:
    match = _BETWEEN_DOCUMENTS.match(text, position)
    return match.end() if match else position


def _salvage(text: str, file: str, error: ValueError) -> list[tuple[int, object]]:
    """Reads the first list record by record. Each is taken to open as the first one does."""
    starts = _record_starts(text)
    records: list[tuple[int, object]] = []
    line = text.count("\n", 0, starts[0]) + 1 if starts else 1
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        piece = text[start:end]
        try:
            value, length = _decoder(piece, file, line).raw_decode(piece)
        except ValueError as fault:
            problem = f"invalid JSON on line {line + getattr(fault, 'lineno', 1) - 1} ({_complaint(fault)})"
            records.append((line, Broken(line, problem, _REMEDY)))
        else:
            if "{" in piece[length:] or ("[" in piece[length:] and end < len(text)):
                records = []  # there is more than one list, and what the others mean is lost
                break
            records.append((line, value))
        line += piece.count("\n")
    if not any(isinstance(value, dict) for _, value in records):
        raise _syntax_error(error, file)
    last = records[-1][1]
    if isinstance(last, dict) and "]" not in piece[length:]:
        records.append((line, Broken(line, "the file stops before the list ends", "Export it again.")))
    return records


def _record_starts(text: str) -> list[int]:
    first = _FIRST_RECORD.search(text)
    if first is None:
        return []
    _, newline, indent = first[1].rpartition("\n")
    # On lines of their own records are told by their indent; on one line, by their first key.
    opening = rf"\n{indent}(\{{)" if newline else rf"\}}\s*+,?\s*+({re.escape(first[2])})"
    later = re.compile(opening).finditer(text, first.end())
    return [first.start(2), *(match.start(1) for match in later)]


def _syntax_error(error: ValueError, file: str) -> PortalError:
    message = f"this is not valid JSON: {_complaint(error)}"
    return failure("json-syntax", message, _REMEDY, file, getattr(error, "lineno", None))


def _complaint(error: ValueError) -> str:
    return str(getattr(error, "msg", error)).removesuffix(" at").removesuffix(" starting").lower()
