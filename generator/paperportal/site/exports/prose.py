"""A reference as a line of text, in the author-year form that ACL and ACM papers use."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from paperportal.model import Paper
from paperportal.site.exports.facts import cited_url, container, work_kind
from paperportal.text.folding import one_line
from paperportal.text.links import identifier_url
from paperportal.text.markup.spans import plain_title

Translate = Callable[..., str]


def formatted(paper: Paper, t: Translate, url: str = "") -> str:
    year, title = str(paper.year or ""), plain_title(paper.title)
    opening = (_authors(paper, t), year, title) if paper.authors else (title, year)
    parts = (*opening, _source(paper, t), paper.publisher, paper.status and t(f"paper.{paper.status}"))
    return reference(parts, paper.doi, cited_url(paper, url))


def reference(parts: Iterable[str], doi: str, url: str) -> str:
    """Each part as a sentence, and then the address."""
    sentences = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
    return one_line(" ".join([*sentences, identifier_url("doi", doi) if doi else url]).rstrip())


def _authors(paper: Paper, t: Translate) -> str:
    names = [author.name.full for author in paper.authors]
    if paper.authors_cut:
        return ", ".join(names) + (", et al." if len(names) > 1 else " et al.")
    return listed_names(names, t)


def listed_names(names: list[str], t: Translate) -> str:
    if len(names) == 1:
        return names[0]
    return t("cite.two" if len(names) == 2 else "cite.many", others=", ".join(names[:-1]), last=names[-1])


def _source(paper: Paper, t: Translate) -> str:
    kind, venue, pages = work_kind(paper), container(paper), paper.pages.replace("-", "–")
    if kind == "preprint" and paper.arxiv:
        return f"arXiv:{paper.arxiv}"
    if kind == "article":
        issue = paper.volume + (f"({paper.number})" if paper.number else "")
        return ", ".join(filter(None, (venue, ":".join(filter(None, (issue, pages))))))
    volume = t("cite.volume_of" if paper.series else "cite.volume", volume=paper.volume, series=paper.series)
    parts = (
        t("cite.in", venue=venue) if venue and kind in ("conference", "chapter") else venue,
        volume if paper.volume else paper.series,
        pages and t("cite.pages" if "–" in pages else "cite.page", pages=pages),
    )
    return ", ".join(filter(None, parts))
