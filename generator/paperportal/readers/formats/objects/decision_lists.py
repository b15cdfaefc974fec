"""Decisions in JSON or YAML that name each paper by its id alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from paperportal.diagnostics import failure
from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.decisions.judge import stated_decisions
from paperportal.readers.decisions.labels import name_decision
from paperportal.readers.decisions.wording import is_refusal, says_accept, verdict_of
from paperportal.readers.formats.objects.finding import FoundObject
from paperportal.readers.values import text_of

_ONLY_IDS = re.compile(r"""(?=\D*+\d)(?:[\d\s\[\]{},:"'#-]++|(?:paper[ _]?)?ids?)++""", re.IGNORECASE)


def decisions_in(documents: Sequence[tuple[int, object]], mapper: Mapper) -> list[FoundObject]:
    """Nothing, unless a word that is understood shows that these are decisions, and no id is a title."""
    rows = [row for line, document in documents for row in _rows(document, line, mapper)]
    read = [mapper.fields(row.raw) for row in rows]
    is_understood = any(verdict_of(text) != "unknown" for one in read for text in stated_decisions(one))
    return rows if is_understood and not any(" " in text_of(one.get("id")) for one in read) else []


def _rows(value: object, line: int, mapper: Mapper, key: str = "") -> Iterator[FoundObject]:
    """From `[{id: 1, decision: accept}]`, `{1: accept}`, `{1: {status: accepted}}` or `{accepted: [1]}`."""
    line, decision = getattr(value, "line", line), name_decision(key)
    is_id = any(map(str.isdigit, key)) and not decision
    if isinstance(value, list):
        for item in value:
            if key and isinstance(item, str | int):
                yield FoundObject(line, {"id": item, "decision": decision or key}, {})
            else:
                yield from _rows(item, line, mapper, key)
    elif not isinstance(value, dict):
        if decision:
            yield FoundObject(line, {"id": value, "decision": decision}, {})
        elif is_id or (key and is_refusal(text_of(value))) or says_accept(text_of(value)):
            yield FoundObject(line, {"id": key, "decision": value}, {})
    elif "id" in (fields := mapper.fields(value)):
        yield FoundObject(line, {"decision": decision, **value} if decision else value, {})
    elif key and stated_decisions(fields) and not any(isinstance(one, list) for one in value.values()):
        yield FoundObject(line, {"id": key, **value}, {})
    else:
        for name, item in value.items():
            yield from _rows(item, line, mapper, name)


def refuse_bare_ids(text: str, file: str) -> None:
    if _ONLY_IDS.fullmatch(text):
        remedy = (
            "Give each its decision: as `accepted: [1, 2]` and `rejected: [3]` in a .yml file,"
            " or in a table with the columns 'ID' and 'Decision'."
        )
        raise failure("only-ids", "this file holds only ids, with no title or decision", remedy, file)
