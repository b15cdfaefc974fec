"""What follows a title or a byline on its line: "[PDF]", "(Oral)", or the rest of a citation."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.readers.decisions.labels import label_verdict
from paperportal.readers.pages.roles import FATED_VENUE, LINK_WORDS, STATUS, URL, YEAR, text_role
from paperportal.text.folding import fold, words
from paperportal.text.links import find_arxiv

_TAG_AT_END = re.compile(
    r"(?:[(\[]{1,2}([^()\[\]]{1,60})[)\]]{1,2}|(https?://\S+)|[|·–—-] (\w+(?: \w+){0,3}))[ .,|]*$"
)
_TAG_AT_START = re.compile(r"[(\[]([^()\[\]]{1,40})[)\]]:? ")
_PAGES = re.compile(r"(?:\b(?:pp?\.|pages?) ?|[:,] ?)(\d+) ?(?:--?|–) ?(\d+)")
_PAGES_AT_END = re.compile(r"(?<=[^\W\d][.?!]) (?:pp\. )?(\d{1,5}[-–]\d{1,5})$")
_VENUE_END = re.compile(
    r"[,.;]? \(?(?:pp?\. ?\d|pages? \d|vol\b|volume \d|no\. |doi\b|https?:)|[,.] \(?\d+(?![\da-z])"
    r"|, [A-Z]+ \d+:| \d+ ?\(| \(\d{4}\)| \| |[.,;] (?i:accepted|to appear)\b"
)
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_PREPRINT = ("prepublication", "pre-publication", "preprint", "pre-print")
_PRESENTED = {"affiche": "Poster", "orale": "Oral", "presentation orale": "Oral", "oral presentation": "Oral"}
_PRESENTED |= {"poster": "Poster", "oral": "Oral", "spotlight": "Spotlight"}
_MOST_TAGS = 12


def take_tags(text: str) -> tuple[str, dict[str, object]]:
    """The text without the decisions, awards and link labels at its ends, and the fields that they give."""
    rest, fields = _take_tags(text)
    return rest, dict(fields)


@lru_cache(maxsize=256)
def _take_tags(text: str) -> tuple[str, tuple[tuple[str, object], ...]]:
    fields: dict[str, object] = {}
    urls: list[str] = []
    if (tag := _TAG_AT_START.match(text)) and (role := text_role(tag[1])) in ("decision", "award"):
        fields[role], text = tag[1], text[tag.end() :]
    elif tag and role == "venue":  # "[ICML 2024] Title"
        fields, text = citation_fields(tag[1]), text[tag.end() :]
    while (tag := _TAG_AT_START.match(text, 0, 50)) and tag[1].lower() in LINK_WORDS and len(text) < 1000:
        text = text[tag.end() :]
    for _ in range(_MOST_TAGS):
        tag = _TAG_AT_END.search(text, max(1, len(text) - 300))
        if not tag:
            break
        inside = tag[1] or tag[2] or tag[3]
        role = text_role(inside)
        if URL.fullmatch(inside) and not text[: tag.start()].endswith(": "):
            urls.insert(0, inside.rstrip(".,"))
        elif role in ("decision", "award") and not (tag[0].startswith("[") and inside.lower() in LINK_WORDS):
            if "abstract" in inside.lower() and not tag[3]:
                break  # "(Extended Abstract)" is part of the title as it is cited
            fields[role] = inside
        elif tag[2] or not (
            LINK_WORDS.issuperset(words(inside)) and words(inside) and (tag[1] or tag[0][0] in "|·")
        ):
            break
        text = text[: tag.start()].rstrip(" |")
    if pages := _PAGES_AT_END.search(text[-30:]):
        fields["pages"], text = pages[1], text.removesuffix(pages[0])
    text = text.removesuffix(" Download PDF")
    if urls:
        fields["links"] = tuple(urls)
    return text, tuple(fields.items())


def citation_fields(text: str, venue: str | None = None) -> dict[str, object]:
    """Venue, year, pages and DOI from the likes of "In Proceedings of X, pages 1-9, 2024".

    `venue` is the stretch that the labeller took for the venue's name, if it was asked.
    """
    fields: dict[str, object] = {}
    if not text:
        return fields
    if arxiv := find_arxiv(text):
        fields["arxiv"], text = arxiv, text.replace(arxiv, "")
        if not venue or "arxiv" in venue.lower():
            fields["kind"], venue = "preprint", "arXiv"
    if doi := _DOI.search(text):
        fields["doi"], text = doi[0].rstrip(".,;"), text.replace(doi[0], "")
    text = URL.sub("", text)
    if pages := _PAGES.search(text):
        fields["pages"] = f"{pages[1]}-{pages[2]}"
    if years := YEAR.findall(_PAGES.sub("", re.sub(r"\d{4}\.\d{4,5}", "", text))):
        fields["year"] = years[-1]
    if venue is None:
        end = _VENUE_END.search(text)
        venue = re.sub(r"^[Ii]n:? ", "", text[: end.start() if end else None].strip(" .,;:"))
    if any(map(str.isalpha, venue)):
        fields["venue"] = venue
    return fields


def venue_fields(text: str) -> dict[str, object]:
    """The fields in a line that names the venue, perhaps with a status in brackets."""
    if fated := FATED_VENUE.fullmatch(text):
        return {"venue": fated["venue"], "decision": fated["fate"]} if fated["fate"] else {"decision": text}
    status = STATUS.search(text)
    if not status:
        # A status that we do not know is still in lower case, as no acronym is.
        return citation_fields(re.sub(r" \([a-zà-ÿ ]{4,30}\)$", "", text))
    fields: dict[str, object] = {"venue": text[: status.start()].strip()}
    word = fold(status[1])
    if word in _PREPRINT:
        fields["kind"] = "preprint"
    elif word in _PRESENTED or label_verdict(status[1]) in ("rejected", "withdrawn"):
        fields["decision"] = _PRESENTED.get(word, status[1])
    return fields
