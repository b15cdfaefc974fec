"""Tags for machines: Google Scholar and Zotero, JSON-LD and Open Graph.

They are written on every page, so optional tags are left out to keep the site small. A `brief` head also
lacks what only repeats the page: JSON-LD, Open Graph but for the image, and the abstract, which cite.js adds.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import quote, urljoin

import orjson

from paperportal.model import Name, Paper, Person
from paperportal.model.volumes import Volume
from paperportal.settings import Identity
from paperportal.site.exports.facts import (
    container,
    date_parts,
    link_url,
    page_range,
    paper_url,
    work_kind,
)
from paperportal.site.templating.summaries import summary
from paperportal.text.folding import one_line
from paperportal.text.licenses import license_of
from paperportal.text.links import identifier_url
from paperportal.text.markup.spans import plain_text, plain_title

_NEEDS_QUOTING = re.compile(r'[&"{<>\x00-\x1f]')
_VENUE_TAGS = {
    "conference": "citation_conference_title",
    "article": "citation_journal_title",
    "chapter": "citation_inbook_title",
    "thesis": "citation_dissertation_institution",
    "report": "citation_technical_report_institution",
}
_SCHEMA_TYPES = {"book": "Book", "chapter": "Chapter", "thesis": "Thesis", "report": "Report"}
_PROFILES = {
    "orcid": ("ORCID", "https://orcid.org/"),
    "openreview": ("OpenReview", "https://openreview.net/profile?id="),
}
_PREVIEW_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".gif")  # previews do not show SVG


def paper_head(
    paper: Paper,
    identity: Identity,
    pdf_url: str = "",
    volume: Volume | None = None,
    brief: bool = False,
    plain: Callable[[str], str] = plain_text,
) -> str:
    """`pdf_url` is the owner's own copy: an absolute address, or one relative to the paper's page."""
    title, url = plain_title(paper.title), paper_url(paper, identity.url)
    stamped = f"{paper.status.upper()}: {title}" if paper.status else title
    preview = _open_graph("article", stamped, summary(paper.abstract, plain), url, identity, brief)
    if paper.title_inferred:
        return preview
    pdf = urljoin(url, pdf_url) if pdf_url else ""
    pdf = pdf if pdf.startswith(("http://", "https://")) else link_url(paper, "pdf")
    tags = (
        _meta("name", _scholar(paper, title, "" if brief else plain(paper.abstract), pdf, volume)) + preview
    )
    return tags if brief else tags + _json_ld(_schema_work(paper, title, url))


def volume_head(volume: Volume, identity: Identity) -> str:
    return _json_ld(
        {
            "@type": "PublicationIssue" if volume.journal else "Book",
            "name": plain_title(volume.title),
            "editor": [_schema_author(editor.name) for editor in volume.editors],
            "publisher": volume.publisher and {"@type": "Organization", "name": volume.publisher},
            "datePublished": volume.date or str(volume.year or ""),
            "isbn": volume.isbn,
            "license": license_of(volume.license)[1],
            "url": identity.url and f"{identity.url}{volume.address}",
            "sameAs": volume.doi and identifier_url("doi", volume.doi),
        }
    )


def profiles(person: Person) -> list[tuple[str, str]]:
    """The label and address of each public profile that a person's ids lead to."""
    ids = (identifier.partition(":") for identifier in person.ids)
    return [(row[0], row[1] + quote(value)) for scheme, _, value in ids if (row := _PROFILES.get(scheme))]


def person_head(person: Person, identity: Identity, brief: bool = False) -> str:
    url = identity.url and f"{identity.url}{person.address}"
    name = person.name.full
    preview = _open_graph("profile", name, "", url, identity, brief)
    if brief:
        return preview
    homepage = [person.homepage] if person.homepage else []
    facts = {
        **_schema_author(person.name),
        "alternateName": [
            other for other in (*person.variants, person.name.native) if other and other != name
        ],
        "url": url,
        "affiliation": [{"@type": "Organization", "name": place} for place in person.affiliations],
        # A page that may gather several people must not claim that their profiles are one person's.
        "sameAs": not person.uncertain and [*(address for _, address in profiles(person)), *homepage],
    }
    return preview + _json_ld(facts)


def page_head(title: str, description: str, address: str, identity: Identity, brief: bool = False) -> str:
    """For any other page. The home page's `address` is empty."""
    url = identity.url and identity.url + address
    preview = _open_graph("website", title, description, url, identity, brief)
    if address:
        return preview
    return preview + _json_ld(
        {"@type": "WebSite", "name": identity.name, "url": url, "description": description}
    )


def _scholar(
    paper: Paper, title: str, abstract: str, pdf: str, volume: Volume | None
) -> Iterator[tuple[str, str]]:
    kind = work_kind(paper)
    yield "citation_title", title
    for author in paper.authors:
        yield "citation_author", _scholar_name(author.name, len(paper.authors) == 1)
    date = date_parts(paper)
    # Scholar takes a whole date or a year, and nothing between.
    yield "citation_publication_date", "/".join(map(str, date if len(date) == 3 else date[:1]))
    if kind == "conference":
        # Zotero takes the type from the last tag that names one, and the proceedings' title from this.
        yield "citation_inbook_title", paper.proceedings or (paper.venue if volume else "")
        yield _VENUE_TAGS[kind], paper.venue or paper.proceedings
        yield "citation_series_title", paper.series
        yield "citation_isbn", volume.isbn if volume else ""
        yield "citation_issn", volume.issn if volume else ""
    elif kind in _VENUE_TAGS:
        yield _VENUE_TAGS[kind], container(paper) or (paper.publisher if kind in ("thesis", "report") else "")
    yield "citation_volume", paper.volume
    yield "citation_technical_report_number" if kind == "report" else "citation_issue", paper.number
    yield from zip(("citation_firstpage", "citation_lastpage"), page_range(paper), strict=True)
    yield "citation_publisher", paper.publisher
    yield "citation_doi", paper.doi
    yield "citation_arxiv_id", paper.arxiv
    yield "citation_keywords", "; ".join(paper.keywords)
    yield "citation_pdf_url", pdf
    yield "citation_abstract", abstract  # or Zotero saves the description


def _scholar_name(name: Name, alone: bool) -> str:
    """Given name first, unless Zotero, which takes the last word for the family name, would misread it."""
    if name.given and (name.suffix or " " in name.family):
        # It makes two people of a sole "Prieto Vega, Ana Lucia", unless it can split at a semicolon.
        closing = ";" if alone and " " in name.family and " " in name.given else ""
        return ", ".join(filter(None, (name.family, name.given, name.suffix))) + closing
    return name.full


def _schema_work(paper: Paper, title: str, url: str) -> dict[str, object]:
    kind, venue = work_kind(paper), container(paper)
    return {
        "@type": _SCHEMA_TYPES.get(kind, "ScholarlyArticle"),
        "headline": title,
        "author": [_schema_author(author.name) for author in paper.authors],
        "datePublished": "-".join([f"{part:02}" for part in date_parts(paper)]),
        "isPartOf": venue and {"@type": "Periodical" if kind == "article" else "CreativeWork", "name": venue},
        "url": url,
        "sameAs": paper.doi and identifier_url("doi", paper.doi),
        "license": paper.license and license_of(paper.license)[1],
        "creativeWorkStatus": paper.status.capitalize(),
    }


def _schema_author(name: Name) -> dict[str, str]:
    return {"@type": "Organization" if name.organisation else "Person", "name": name.full}


def _open_graph(kind: str, title: str, description: str, url: str, identity: Identity, brief: bool) -> str:
    has_image = identity.url and identity.logo.lower().endswith(_PREVIEW_IMAGES)
    image = "og:image", urljoin(identity.url, quote(identity.logo, safe=":/%")) if has_image else ""
    if brief:
        return _meta("property", [image])
    tags = (
        ("og:type", kind),
        ("og:title", title),
        ("og:description", description),
        ("og:url", url),
        ("og:site_name", identity.name),
        image,
    )
    return _meta("property", tags)


def _meta(attribute: str, tags: Iterable[tuple[str, str]]) -> str:
    return "".join(
        [f'<meta {attribute}="{name}" content="{_quoted(value)}">' for name, value in tags if value]
    )


def _quoted(text: str) -> str:
    if not _NEEDS_QUOTING.search(text):
        return text
    # Braces too, since the generated tree carries these tags where a macro plugin can see them.
    text = one_line(text).replace("&", "&amp;").replace('"', "&quot;").replace("{", "&#123;")
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _json_ld(facts: Mapping[str, object]) -> str:
    data = {"@context": "https://schema.org", **{name: value for name, value in facts.items() if value}}
    text = orjson.dumps(data).decode().replace("<", "\\u003c")
    text = text.replace("{{", "\\u007b\\u007b").replace("{%", "\\u007b%").replace("{#", "\\u007b#")
    return f'<script type="application/ld+json">{text}</script>'
