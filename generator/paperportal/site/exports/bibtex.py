"""BibTeX entries, in UTF-8, for classic BibTeX and biblatex alike."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping
from itertools import accumulate

from paperportal.model import Name, Paper
from paperportal.site.exports.facts import cited_fields, cited_url, container, date_parts, work_kind
from paperportal.text.folding import one_line
from paperportal.text.markup.maths.rendering import formula
from paperportal.text.markup.spans import Span, maths_source, strip_marks, title_spans

# The entry type of each kind of work, and its field for the venue.
_TYPES = {
    "conference": ("inproceedings", "booktitle"),
    "article": ("article", "journal"),
    "chapter": ("incollection", "booktitle"),
    "book": ("book", "howpublished"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
}
_CITED = cited_fields(lambda row: row.bibtex)
_ORDER = dict.fromkeys(("series", "volume", "number", "pages", "publisher", "doi"))  # any other follows
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# BibTeX counts braces even after a backslash, so a literal one is written by name.
_ESCAPES = {
    **{sign: "\\" + sign for sign in "%&#_$"},
    **{"{": r"{\textbraceleft}", "}": r"{\textbraceright}", "\\": r"{\textbackslash}"},
    **{"~": r"{\textasciitilde}", "^": r"{\textasciicircum}", "<": r"{\textless}", ">": r"{\textgreater}"},
}
_SPECIAL = re.compile(r"[%&#_${}\\~^<>]")
_TEX_SIGN = re.compile(r"\\\\(?=[%#{}])|\\.|[%#]")
_IN_MATHS = {"%": r"\%", "#": r"\#", r"\{": r"\lbrace ", r"\}": r"\rbrace "}
_NEEDS_BRACES = re.compile(r",|(?:^|\s)and(?:\s|$)|^others$", re.IGNORECASE)
_UNSAFE_IN_URL = re.compile(r"[{}\\\s]")
_WORD = re.compile(r"(?<![\w\\])[^\W_]+")


def entry(paper: Paper, url: str = "", abstract: bool = False) -> str:
    kind = work_kind(paper)
    entry_type, venue_field = _TYPES.get(kind, ("misc", "howpublished"))
    if kind == "thesis" and paper.thesis_type.lower().startswith("master"):
        entry_type = "mastersthesis"
    date = date_parts(paper)
    authors = _names([author.name for author in paper.authors])
    fields = {
        "title": _title(paper.title),
        "author": f"{authors} and others" if authors and paper.authors_cut else authors,
        "editor": paper.editors and _names(paper.editors),
        venue_field: _cached_text(
            container(paper) or (paper.publisher if kind in ("thesis", "report") else "")
        ),
        "type": kind == "thesis" and _text(paper.thesis_type),  # styles print it for "PhD thesis"
        "year": date and date[0],
        **_ORDER,
        **{name: _cached_text(value) for name, field in _CITED.items() if (value := getattr(paper, field))},
        "pages": paper.pages and re.sub("-+", "--", _text(paper.pages)),
        "doi": paper.doi and _verbatim(paper.doi),
        "eprint": paper.arxiv and _verbatim(paper.arxiv),
        "archiveprefix": paper.arxiv and "arXiv",
        "url": _verbatim(cited_url(paper, url)),
        "note": paper.status.capitalize(),
        "keywords": abstract and _text(", ".join(paper.keywords)),
        "abstract": abstract and _with_maths(strip_marks(paper.abstract)),
    }
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
    if len(date) > 1:
        lines.append(f"  month = {_MONTHS[date[1] - 1]}")
    return f"@{entry_type}{{{paper.citation_key},\n" + ",\n".join(lines) + "\n}\n"


def proceedings_entry(book: Paper, url: str, more: Mapping[str, str]) -> str:
    """A volume, with `more` fields than a paper has."""
    lines = "".join(f",\n  {name} = {{{_text(value)}}}" for name, value in more.items() if value)
    return "@proceedings" + entry(book, url).removeprefix("@book").removesuffix("\n}\n") + lines + "\n}\n"


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda match: _ESCAPES[match[0]], one_line(text))


_cached_text = functools.lru_cache(maxsize=1024)(_text)


def _verbatim(url: str) -> str:
    """Styles print an address as it stands, so only what would end the field is encoded."""
    return _UNSAFE_IN_URL.sub(lambda match: f"%{ord(match[0]):02X}", url)


def _title(title: str) -> str:
    if "$" not in title:
        return _keep_capitals(_text(title))
    return "".join(
        _keep_capitals(_text(span.text)) if span.kind == "text" else f"{{{_maths(span)}}}"
        for span in title_spans(title)
    )


def _keep_capitals(text: str) -> str:
    """Styles lower the case of a title, so braces guard BERT, ResNet and the Q of Q-learning."""
    return " ".join(map(_guarded, text.split(" ")))


@functools.lru_cache(maxsize=1 << 15)
def _guarded(word: str) -> str:
    if word[1:].islower() and "-" not in word:
        return word

    def guard(match: re.Match[str]) -> str:
        part = match[0]
        capitals = part[1:] != part[1:].lower() or (part.isupper() and word != "A")
        return f"{{{part}}}" if capitals else part

    return _WORD.sub(guard, word)


def _with_maths(text: str) -> str:
    return "".join(
        _text(span.text) if span.kind == "text" else _maths(span) for span in title_spans(one_line(text))
    )


def _maths(span: Span) -> str:
    """Only a formula that renders is passed on as TeX: another might break or command the reader's LaTeX."""
    if formula(span.text) is None or "^^" in span.text or r"\\" in span.text.replace(r"\\%", ""):
        return _text(maths_source(span))
    tex = _TEX_SIGN.sub(lambda match: _IN_MATHS.get(match[0], match[0]), span.text.replace(r"\\%", r"\%"))
    return f"${one_line(tex)}$" if _balanced(tex) else _text(maths_source(span))


def _balanced(tex: str) -> bool:
    depths = list(accumulate(((sign == "{") - (sign == "}") for sign in tex), initial=0))
    return min(depths) == depths[-1] == 0


def _names(names: Iterable[Name]) -> str:
    return " and ".join([_name(name) for name in names])


def _name(name: Name) -> str:
    given, family = name.given, name.family
    if (
        given.isalpha()
        and family.isalpha()
        and not name.suffix
        and "and" not in (given.lower(), family.lower())
    ):
        return f"{family}, {given}"
    if not given:
        return (
            family if family.isalpha() and family.istitle() and family != "And" else f"{{{_text(name.full)}}}"
        )
    return ", ".join(_name_part(part) for part in (family, name.suffix, given) if part)


def _name_part(part: str) -> str:
    return f"{{{_text(part)}}}" if _NEEDS_BRACES.search(part) else _text(part)
