"""A reference as a line of text, in the author-year form that ACL and ACM papers use."""

from __future__ import annotations

from paperportal.model import Paper
from paperportal.site.citations.facts import cited_url, container, one_line, work_kind
from paperportal.text.markup import plain_title


def formatted(paper: Paper, url: str = "") -> str:
    year, title = str(paper.year or ""), plain_title(paper.title)
    opening = (_authors(paper), year, title) if paper.authors else (title, year)
    parts = (*opening, _source(paper), paper.publisher, paper.status.capitalize())
    sentences = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
    if address := (f"https://doi.org/{paper.doi}" if paper.doi else cited_url(paper, url)):
        sentences.append(address)
    return one_line(" ".join(sentences))


def _authors(paper: Paper) -> str:
    names = [author.name.full for author in paper.authors]
    if paper.authors_cut:
        return ", ".join(names) + (", et al." if len(names) > 1 else " et al.")
    if len(names) <= 2:
        return " and ".join(names)
    return f"{', '.join(names[:-1])}, and {names[-1]}"


def _source(paper: Paper) -> str:
    kind, venue, pages = work_kind(paper), container(paper), paper.pages.replace("-", "–")
    if kind == "preprint" and paper.arxiv:
        return f"arXiv:{paper.arxiv}"
    if kind == "article":
        issue = paper.volume + (f"({paper.number})" if paper.number else "")
        return ", ".join(filter(None, (venue, ":".join(filter(None, (issue, pages))))))
    volume = paper.volume and f"volume {paper.volume}"
    parts = (
        f"In {venue}" if venue and kind in ("conference", "chapter") else venue,
        f"{volume} of {paper.series}" if volume and paper.series else volume or paper.series,
        pages and (f"pages {pages}" if "–" in pages else f"page {pages}"),
    )
    return ", ".join(filter(None, parts))
