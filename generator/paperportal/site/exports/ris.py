"""RIS records, with the tags that Zotero and EndNote agree on."""

from __future__ import annotations

from paperportal.model import Name, Paper
from paperportal.site.exports import facts
from paperportal.text.folding import one_line
from paperportal.text.markup.spans import strip_marks

_TYPES = {
    "conference": "CONF", "article": "JOUR", "preprint": "UNPB", "book": "BOOK", "chapter": "CHAP",
    "thesis": "THES", "report": "RPRT",
}  # fmt: skip
_CITED = facts.cited_fields(lambda row: row.ris.upper())
_ORDER = dict.fromkeys(("T3", "PY", "DA", "VL", "IS", "SP", "EP"), "")  # any other follows


def record(paper: Paper, url: str = "", abstract: bool = False) -> str:
    date = facts.date_parts(paper)
    source = _ORDER | {tag: getattr(paper, field) for tag, field in _CITED.items()}
    source["PY"] = str(date[0]) if date else ""
    source["DA"] = "/".join([f"{part:02}" for part in date]) if len(date) > 1 else ""
    source["SP"], source["EP"] = facts.page_range(paper)
    at_conference = facts.work_kind(paper) == "conference"  # T2 is then the meeting, and C3 its book
    fields = [
        ("TY", _TYPES.get(facts.work_kind(paper), "GEN")),
        ("TI", paper.title),
        *[("AU", _name(author.name)) for author in paper.authors],
        *[("A2", _name(name)) for name in paper.editors],
        ("T2", (at_conference and paper.venue) or facts.container(paper)),
        ("C3", facts.container(paper) if at_conference else ""),
        ("M3", paper.thesis_type),
        *source.items(),
        ("AN", paper.arxiv and f"arXiv:{paper.arxiv}"),
        ("UR", facts.cited_url(paper, url)),
        ("N1", paper.status.capitalize()),
    ]
    if abstract:
        fields += [*[("KW", keyword) for keyword in paper.keywords], ("AB", strip_marks(paper.abstract))]
    return "".join([f"{tag}  - {one_line(value)}\n" for tag, value in fields if value]) + "ER  - \n"


def _name(name: Name) -> str:
    return ", ".join(filter(None, (name.family, name.given, name.suffix))) if name.given else name.full
