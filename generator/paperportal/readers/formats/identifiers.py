"""A list of DOIs and arXiv numbers, one a line, bare or as addresses."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings
from paperportal.text.links import find_arxiv, find_doi

_IDENTIFIER = (
    r"(?:[-*] |\d{1,4}[.)] )?(?i:(?:doi: ?|\S{0,20}doi\.org/)?10\.\d{4,9}/\S++"
    r"|(?:arxiv: ?|\S{0,20}arxiv\.org/\w{3,4}/)?(?:\d{4}\.\d{4,5}|[a-z.-]{2,15}/\d{7})\S{0,8}+)"
)
_ASIDE = r"\s++|#[^\n]*+"
# The sign is sought in the head of a file, whose last line may be cut.
SIGN = rf"\A(?:{_ASIDE}|(?i:dois?)\n)*+(?:{_IDENTIFIER}(?=\s|\Z)(?:{_ASIDE})*+)++(?:\Z|(?<=[\s\S]{{60000}}))"


def read_identifiers(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    for line, words in enumerate(text.split("\n"), 1):
        for word in words.partition("#")[0].split():
            if doi := find_doi(word):
                yield Entry(line, {"doi": doi})
            elif number := find_arxiv(word, bare=True):
                yield Entry(line, {"arxiv": number})
