"""The file in which `fetch` keeps its doubtful matches for `review`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict

import orjson

from paperportal.diagnostics import Report, failure
from paperportal.model.fetched import Candidate
from paperportal.settings import ListingSettings

FORMAT = 1
SIGN = r'^ *"paperportal_doubts":'


def dump_candidates(candidates: Iterable[Candidate]) -> bytes:
    rows = [{k: v for k, v in asdict(one).items() if k not in ("file", "line")} for one in candidates]
    rows.sort(key=lambda row: (row["paper"], row["doi"], row["arxiv"]))
    return orjson.dumps({"paperportal_doubts": FORMAT, "matches": rows}, option=orjson.OPT_INDENT_2) + b"\n"


def read_candidates(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Candidate]:
    try:
        data = orjson.loads(text)
        if data["paperportal_doubts"] > FORMAT:
            raise failure("newer-format", "a later release wrote this file", "Upgrade paperportal.", file)
        return iter([Candidate(**row | {"evidence": tuple(row["evidence"])}, file=file) for row in data["matches"]])
    except (ValueError, KeyError, TypeError):
        remedy = "Delete it: `paperportal fetch --fill` writes it again."
        raise failure("damaged-listing", "this file is damaged", remedy, file) from None
