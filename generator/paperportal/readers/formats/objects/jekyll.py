"""Publications on Jekyll sites: academicpages' `_publications`, and the lists in `_data`."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping

from rapidfuzz import fuzz

from paperportal.readers.formats.objects.hugo import plain_venue, without_made_up_days
from paperportal.readers.site_folders import JEKYLL_POSTS
from paperportal.readers.values import flag_of, is_blank, items_of, text_of
from paperportal.text.folding import words
from paperportal.text.names.bylines import looks_like_names

_CATEGORIES = {"books": "book", "manuscripts": "article", "conferences": "conference"}
_TAG = re.compile(r"<sup>[^<>]*+</sup>|</?\w[^<>]*+>|\*\*|__")
_AFTER_AUTHORS = re.compile(
    r"[\"“]|\((?:\d{4}|in press|forthcoming)|[,.] (?:19|20)\d\d[a-z]?[.,]", re.IGNORECASE
)
_SAME_TITLE = 85  # of 100
_LIKELY_NAMES = 0.4
_ABSTRACT_HEADING = re.compile(
    r"^[#*_ ]*+(?:<\w+>)?abstract\b(?:</\w+>|[*_:. ])*+(?:\n[=-]{3,}+)?", re.I | re.M
)
_NO_PROSE = re.compile(r"\s*+(?:[#\[!<{|`@-]|recommended citation|use \[google|.*\n[=-]{3})", re.IGNORECASE)
_SHORTEST_ABSTRACT = 300  # characters, where no heading says that it is one
_VENUE_AFTER_AUTHORS = re.compile(r" [·•|–—] <(?:em|i)>([^<>]++)</(?:em|i)>[^<>]{0,40}\d{4}\W?$")
_JOINING_NAMES = ("and", "et", "al")
_YEAR = re.compile(r",? ?\(((?:19|20)\d\d)\)\.?$")


def is_publication(post: Mapping[str, object], file: str) -> bool:
    return "citation" in post or "collection" in post or JEKYLL_POSTS in file.split("/")


def translate(post: dict[str, object], body: str) -> None:
    """Into keys that every listing may use. academicpages names the authors only in `citation`."""
    citation, excerpt = (text_of(post.pop(key, None)) for key in ("citation", "excerpt"))
    if is_blank(post.get("authors")) and is_blank(post.get("author")):
        post["authors"] = _cited_authors(citation, text_of(post.get("title")), text_of(post.get("venue")))
    if is_blank(post.get("abstract")):
        post["abstract"] = _abstract(body) or (excerpt if len(excerpt) >= _SHORTEST_ABSTRACT else "")
    if kind := _CATEGORIES.get(text_of(post.pop("category", None))):
        post["type"] = kind
    if flag_of(post.get("published")) is not None:
        post["draft"] = not flag_of(post.pop("published"))
    if venue := text_of(post.get("venue")):
        post["venue"] = plain_venue(venue)
    without_made_up_days(post)


def adjust(fields: dict[str, object], raw: Mapping[str, object]) -> None:
    """Lab sites often keep the venue in text that is there to be shown: the byline, or a link's label."""
    if isinstance(byline := fields.get("authors"), str) and (tail := _VENUE_AFTER_AUTHORS.search(byline)):
        fields["authors"] = byline[: tail.start()]
        fields.setdefault("venue", tail[1])
    link = raw.get("link")
    if isinstance(link, dict) and (year := _YEAR.search(shown := text_of(link.get("display")).strip())):
        fields.setdefault("year", year[1])
        label = re.split(r",| \d", plain_venue(shown[: year.start()]))[0]
        byline = words(" ".join(map(text_of, items_of(fields.get("authors")))))
        if not set(words(label)) <= {*byline, *_JOINING_NAMES}:  # as "Noor et al. (2019)" is
            fields.setdefault("venue", label)


def _cited_authors(citation: str, title: str, venue: str) -> str:
    """What stands before the year, the title or the venue, if that reads as names."""
    text, title = (_TAG.sub("", html.unescape(value)) for value in (citation, title))
    found = fuzz.partial_ratio_alignment(title[:300].lower(), text[:20_000].lower(), score_cutoff=_SAME_TITLE)
    after = _AFTER_AUTHORS.search(text)
    ends = [found.dest_start] if found and title else [text.find(venue)] if venue and venue in text else []
    ends += [after.start()] if after else []
    byline = text[: min(ends, default=0)].strip(" ,:;'‘*")
    byline = re.sub(r"(?<=\w\w)(?<! al)\*?\.$|(?<=\.)\.$|[,.]? \(?\d{4}\)?\W*$", "", byline)
    return byline if byline and looks_like_names(byline) >= _LIKELY_NAMES else ""


def _abstract(body: str) -> str:
    """The paragraphs under the heading "Abstract", or those that open the page."""
    heading = _ABSTRACT_HEADING.search(body)
    kept: list[str] = []
    for paragraph in re.split(r"\n\s*\n", body[heading.end() if heading else 0 :].strip()):
        if not _NO_PROSE.match(paragraph):
            kept.append(" ".join(paragraph.split()))
        elif kept or paragraph.startswith("#"):
            break
    text = "\n\n".join(kept)
    return text if heading or len(text) >= _SHORTEST_ABSTRACT else ""
