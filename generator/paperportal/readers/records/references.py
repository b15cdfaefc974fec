"""An entry's identifiers and links."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from paperportal.model import Link, LinkKind
from paperportal.readers.columns.synonyms import LINK_INPUTS
from paperportal.readers.values import flag_of, items_of, text_of
from paperportal.text import links
from paperportal.text.cleaning import clean_line

_ADDRESS_KEYS = ("url", "link", "href", "uri", "URL", "file")
_LABEL_KEYS = ("label", "name", "title", "text", "type")
_ARXIV_DOI = "10.48550/"
_LONGEST_LABEL = 60


def read_references(fields: Mapping[str, object], abstract: str, venue: str) -> dict[str, object]:
    """Identifiers come from the entry's own fields and links, never from the works its abstract cites."""
    found = list(_given_links(fields))
    doi = links.find_doi(clean_line(text_of(fields["doi"]))) if "doi" in fields else ""
    arxiv = links.find_arxiv(text_of(fields["arxiv"]).strip(), bare=True) if "arxiv" in fields else ""
    forum = text_of(fields.get("openreview")).strip()
    openreview = forum and links.find_openreview(forum, bare=True)
    for link in found:
        if link.url and link.kind in ("doi", "arxiv", "openreview", "pdf"):
            doi = doi or (clean_line(links.find_doi(link.url)) if link.kind == "doi" else "")
            arxiv = arxiv or (links.find_arxiv(link.url) if "arxiv" in link.url else "")
            openreview = openreview or links.find_openreview(link.url)
    if not arxiv and (doi.startswith(_ARXIV_DOI) or venue.lower().startswith(("arxiv", "corr"))):
        named = (doi, venue, *(text_of(fields.get(name)) for name in ("venue", "volume", "number", "pages")))
        arxiv = next(filter(None, (links.find_arxiv(text, bare=True) for text in named)), "")

    # A link that only spells an identifier is written one way, so that duplicates agree on it.
    identifiers = {"doi": doi, "arxiv": arxiv, "openreview": openreview}
    for kind in links.IDENTIFIER_URLS:
        if identifiers[kind]:
            url = links.identifier_url(kind, identifiers[kind])
            found = [*(link for link in found if link.kind != kind), Link(kind, links.LABELS[kind], url)]
    found += [links.make_link(url, "code") for url in links.own_code(abstract)]
    unique: dict[str, Link] = {}
    for link in found:
        unique.setdefault(link.url.partition("//")[2].rstrip("/") if link.url else link.label, link)
    return {**identifiers, "links": tuple(unique.values())}


def _given_links(fields: Mapping[str, object]) -> Iterator[Link]:
    for kind in filter(fields.__contains__, LINK_INPUTS):
        for item in items_of(fields[kind]):
            yield from _links(text_of(item), kind)
    if (given := fields.get("links")) is None:
        return
    if isinstance(given, dict) and not any(key in given for key in _ADDRESS_KEYS):
        given = list(given.items())  # {"pdf": "https://…", "code": "https://…"}
    for item in items_of(given):
        if isinstance(item, Link):
            yield from _checked(item)
        elif isinstance(item, tuple | list) and len(item) == 2:
            yield from _links(text_of(item[1]), "page", text_of(item[0]))
        elif isinstance(item, dict):
            yield from _from_object(item)
        else:
            yield from _links(text_of(item), "page")


def _from_object(item: Mapping[object, object]) -> Iterator[Link]:
    if flag_of(item.get("visible")) is False:
        return
    url, label = (text_of([item.get(key) for key in keys]) for keys in (_ADDRESS_KEYS, _LABEL_KEYS))
    kind = next((kind for kind in (*LINK_INPUTS, "source") if kind == item.get("kind")), None)
    yield from _checked(Link(kind, label, url or None)) if kind else _links(url, "page", label)


def _checked(link: Link) -> Iterator[Link]:
    if link.url is not None:
        yield from _links(link.url, link.kind, link.label)
    elif label := clean_line(link.label):
        yield Link(link.kind, label)


def _links(text: str, kind: LinkKind, label: str = "") -> Iterator[Link]:
    label = clean_line(label) if 0 < len(label) <= _LONGEST_LABEL else ""
    for url in links.urls_in(text):
        is_pdf = kind == "page" and not label and url.lower().endswith(".pdf")
        yield links.make_link(url, "pdf" if is_pdf else kind, label)
