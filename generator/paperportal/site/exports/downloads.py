"""The files of citations that a site offers, for its whole catalogue and for each volume."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from paperportal.model import Paper
from paperportal.site.exports.formats import FORMATS, ExportFormat

PAPERS_A_PIECE = 200  # written at a time, to save memory
MOST_BIBTEX_BYTES = 49_000_000  # Overleaf takes no file over 50 MB
_SAMPLE_STEP = 100
_MOST_BYTES_A_CHARACTER = 8  # on average, were every letter a TeX accent
_USUAL_CHARACTERS = 300  # of an entry, beside its title, authors and abstract

Remember = Callable[[Hashable, Sequence[Paper], Callable[[], bytes]], bytes]  # as `Site.remembered`


def in_pieces(
    style: ExportFormat, papers: Sequence[Paper], url: str, abstract: bool, remember: Remember
) -> Iterator[bytes]:
    header = style.many(())

    def text_of(piece: Sequence[Paper]) -> bytes:
        text = style.many(piece, url, abstract)
        return (text.removeprefix(header) if header else f"{text}\n").encode()

    yield header.encode()
    for start in range(0, len(papers), PAPERS_A_PIECE):
        piece = papers[start : start + PAPERS_A_PIECE]
        yield remember((style.label, abstract, piece[0].id), piece, partial(text_of, piece))


def bibtex_parts(papers: Sequence[Paper], url: str, abstract: bool) -> list[Sequence[Paper]]:
    """The papers in runs whose BibTeX Overleaf takes; none, if it takes the whole."""
    if _surely_fits(papers, url, abstract):
        return []
    starts, size = [0], 0
    for position, paper in enumerate(papers):
        own = len(FORMATS["bibtex"].many([paper], url, abstract).encode()) + 1
        if size and size + own > MOST_BIBTEX_BYTES:
            starts.append(position)
            size = 0
        size += own
    ends = [*starts[1:], len(papers)]
    return [papers[start:end] for start, end in zip(starts, ends, strict=True)] if len(starts) > 1 else []


def _surely_fits(papers: Sequence[Paper], url: str, abstract: bool) -> bool:
    """Spares writing every entry: by the texts' lengths, and the bytes that a character takes in a sample."""
    cited = [paper for paper in papers if not paper.title_inferred]
    lengths = [
        _USUAL_CHARACTERS + len(paper.title) + 30 * len(paper.authors) + abstract * len(paper.abstract)
        for paper in cited
    ]
    if sum(lengths) * _MOST_BYTES_A_CHARACTER < MOST_BIBTEX_BYTES:
        return True
    sample = FORMATS["bibtex"].many(cited[::_SAMPLE_STEP], url, abstract).encode()
    return 2 * sum(lengths) * len(sample) < MOST_BIBTEX_BYTES * max(1, sum(lengths[::_SAMPLE_STEP]))
