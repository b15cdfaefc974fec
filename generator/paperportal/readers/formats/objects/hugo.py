"""A publication's front matter in Hugo Blox, which was called Academic and then Wowchemy."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.nested import given, text_at, value_at
from paperportal.readers.values import items_of, text_of

_SIGNS = frozenset({"publication_types", "publication_short", "url_pdf", "hugoblox"})
# Before 2023 a type was a number. Since then it is CSL's, where a journal's paper is an "article-journal".
_TYPES = {
    "1": "conference", "2": "article", "3": "preprint", "4": "report", "5": "book", "6": "chapter",
    "7": "thesis", "8": "patent", "article": "preprint",
}  # fmt: skip
# About the page, not the paper: `publishDate` is when it goes online, and `slides` names a deck of the site.
_OF_THE_PAGE = ("publishDate", "publishdate", "slides", "type", "url", "image", "categories", "selected")
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|</?\w+>")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")
_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")


def is_publication(post: Mapping[str, object]) -> bool:
    return not _SIGNS.isdisjoint(post)


def translate(post: dict[str, object]) -> None:
    """Into keys that every listing may use."""
    for key in _OF_THE_PAGE:
        post.pop(key, None)
    kind = text_of(items_of(post.pop("publication_types", None))[:1])
    book, short = post.pop("publication", None), post.pop("publication_short", None)
    pages = [text_of(post.pop(key, None)) for key in ("url_preprint", "url_source")]
    summaries = [text_of(post.pop(key, None)) for key in ("summary", "abstract_short")]
    post |= given(
        abstract=text_of(post.get("abstract")) or max(summaries, key=len),
        type=_TYPES.get(kind, kind),
        venue=plain_venue(text_at(book, "name") or text_of(book) or text_of(short)),
        links=[*items_of(post.get("links")), *items_of(post.pop("url_custom", None)), *filter(None, pages)],
        **{name: text_at(book, name) for name in ("volume", "issue", "pages", "publisher")},
        **{name: text_at(value_at(post, "hugoblox", "ids"), name) for name in ("doi", "arxiv", "openreview")},
    )
    without_made_up_days(post)


def plain_venue(text: str) -> str:
    return re.sub(r"^[Ii]n:? ", "", _EMPHASIS.sub("", _MARKDOWN_LINK.sub(r"\1", text)).strip())


def without_made_up_days(post: dict[str, object]) -> None:
    """A generator needs a whole date, so its importers put the first for an unknown day or month."""
    if found := _DAY.match(text_of(post.get("date"))):
        year, month, day = found.groups()
        post["date"] = found[0] if day != "01" else year if month == "01" else f"{year}-{month}"
