"""The sizes beyond which a listing is refused, and the errors that say so."""

from __future__ import annotations

from paperportal.diagnostics import PortalError, failure

MAX_BYTES = 512 * 1024 * 1024
MAX_RECORDS = 500_000
MAX_AUTHORS = 10_000
MAX_DEPTH = 100
# YAML aliases and BibTeX @strings may repeat text, but not multiply it: they can add this many times the
# file's own size, and a small file this many characters.
MAX_GROWTH = 20
FREE_GROWTH = 1_000_000


def too_large(file: str) -> PortalError:
    message = f"the listing is larger than {MAX_BYTES >> 20} MB once decompressed"
    return failure("limit-size", message, "Split it into several files.", file)


def too_many_records(file: str) -> PortalError:
    message = f"the listing holds more than {MAX_RECORDS:,} records"
    return failure("limit-records", message, "Split it into several files.", file)


def too_many_authors(file: str, line: int) -> PortalError:
    message = f"a paper has more than {MAX_AUTHORS:,} authors"
    remedy = "Check that the field holds names, or shorten the list and end it with 'et al.'."
    return failure("limit-authors", message, remedy, file, line)


def too_deep(file: str, line: int | None) -> PortalError:
    message = f"the data is nested more than {MAX_DEPTH} levels deep"
    return failure("limit-nesting", message, "Export the papers as a plain list.", file, line)


def runaway(what: str, file: str, line: int | None) -> PortalError:
    message = f"{what} would expand to far more than the file holds"
    return failure("limit-expansion", message, "Write the values out in full.", file, line)


def expansion_budget(text: str) -> int:
    return min(MAX_BYTES, FREE_GROWTH + MAX_GROWTH * len(text))
