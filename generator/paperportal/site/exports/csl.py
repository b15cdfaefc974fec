"""CSL-JSON, the input of Zotero, Pandoc and other citation processors."""

from __future__ import annotations

import orjson

from paperportal.model import Name, Paper
from paperportal.site.exports.facts import cited_fields, cited_url, container, date_parts, work_kind
from paperportal.text.markup.spans import strip_marks

_TYPES = {
    "conference": "paper-conference", "article": "article-journal", "preprint": "article", "book": "book",
    "chapter": "chapter", "thesis": "thesis", "report": "report",
}  # fmt: skip
_CITED = cited_fields(lambda row: row.csl)
_ORDER = dict.fromkeys(("collection-title", "issued", "volume", "issue", "page"))  # any other follows


def item(paper: Paper, url: str = "", abstract: bool = False) -> str:
    """One item, on one line. A file is an array of them."""
    kind, date = work_kind(paper), date_parts(paper)
    fields = {
        "id": paper.citation_key,
        "type": _TYPES.get(kind, "document"),
        "genre": paper.thesis_type,
        "title": paper.title,
        "author": [_name(author.name) for author in paper.authors],
        "editor": paper.editors and [_name(name) for name in paper.editors],
        "container-title": container(paper),
        "event-title": kind == "conference" and paper.proceedings and paper.venue,
        **_ORDER,
        **{name: getattr(paper, field) for name, field in _CITED.items()},
        "issued": date and {"date-parts": [date]},
        "number": kind == "preprint" and paper.arxiv and f"arXiv:{paper.arxiv}",
        "URL": cited_url(paper, url),
        "status": paper.status,
        "keyword": abstract and ", ".join(paper.keywords),
        "abstract": abstract and strip_marks(paper.abstract),
    }
    return orjson.dumps({name: value for name, value in fields.items() if value}).decode()


def _name(name: Name) -> dict[str, str]:
    parts = {"family": name.family, "given": name.given} | ({"suffix": name.suffix} if name.suffix else {})
    return parts if name.given else {"literal": name.full}
