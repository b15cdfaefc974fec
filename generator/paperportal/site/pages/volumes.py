"""The index of volumes, the contents of each, their editors, and their downloads."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from paperportal.model import Author, Paper
from paperportal.model.entities import PERSON, VOLUME
from paperportal.model.volumes import EDITORS, Volume, sections_of
from paperportal.site.context import Site
from paperportal.site.exports.downloads import in_pieces
from paperportal.site.exports.facts import link_url
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.head import volume_head
from paperportal.site.exports.volume_citations import volume_bibtex, volume_citations
from paperportal.site.page import Page, Route
from paperportal.site.pages.paging import Pager
from paperportal.text.folding import fold
from paperportal.text.licenses import license_of
from paperportal.text.links import identifier_url
from paperportal.text.markup.spans import plain_text, plain_title
from paperportal.text.slugs import slugify

ADDRESS = f"{VOLUME.folder}/"
EDITORS_ADDRESS = VOLUME.address(EDITORS)
PAPERS_A_PAGE = 250  # with their abstracts, about 400 kB
# The phrase, the end of the file's name, the format, and whether it has the abstracts.
_DOWNLOADS = (
    ("bibtex", ".bib", "bibtex", False),
    ("bibtex_abstracts", "-abstracts.bib", "bibtex", True),
    ("ris", ".ris", "ris", True),
    ("csv", ".csv", "csv", True),
)


@dataclass(frozen=True, slots=True)
class Row:
    """One paper in a table of contents."""

    paper: Paper
    pdf: str  # from the volume's page, or a whole address
    abstract: str  # plain


def routes(site: Site) -> Iterator[Route]:
    volumes = site.catalog.volumes
    if not volumes:
        return
    years = [(year, list(own)) for year, own in groupby(volumes, key=lambda volume: volume.year)]
    editors = _editors(site)
    index = partial(site.page, "volumes.md.j2", ADDRESS, site.t("nav.volumes"))
    yield ADDRESS, partial(index, years=years, editors=len(editors), when=partial(when, site))
    if editors:
        yield (
            EDITORS_ADDRESS,
            partial(site.page, "editors.md.j2", EDITORS_ADDRESS, site.t("volumes.editors"), editors=editors),
        )
    for volume in volumes:
        total = -(-len(volume.papers) // PAPERS_A_PAGE)
        for pager in (Pager(VOLUME.address(volume.id), number, total) for number in range(1, total + 1)):
            yield pager.address(pager.number), partial(_page, site, volume, pager)


def when(site: Site, volume: Volume) -> str:
    """The conference's days and place, as far as they are known."""
    days = site.words.date(volume.start) if volume.start else ""
    if len(volume.start) == len(volume.end) == len("2025-10-06") and volume.start < volume.end:
        days = site.words.days(*map(datetime.date.fromisoformat, (volume.start, volume.end)))
    return " · ".join(filter(None, (days, volume.place)))


def _anchor(editor: Author) -> str:
    return editor.person or f"editor-{slugify(editor.name.full, 'editor')}"


def _editors(site: Site) -> list[tuple[Author, str, list[Volume]]]:
    """Each with the anchor of their entry and their volumes, by family name."""
    found: dict[str, tuple[Author, str, list[Volume]]] = {}
    for volume in site.catalog.volumes:
        for editor in volume.editors:
            found.setdefault(_anchor(editor), (editor, _anchor(editor), []))[2].append(volume)
    return sorted(found.values(), key=lambda entry: (fold(entry[0].name.family), entry[1]))


def _page(site: Site, volume: Volume, pager: Pager) -> Page:
    address, title = pager.address(pager.number), plain_title(volume.title)
    here = "../" * address.count("/") + VOLUME.address(volume.id)
    shown = set(volume.papers[(pager.number - 1) * PAPERS_A_PAGE : pager.number * PAPERS_A_PAGE])
    sections = [
        (heading, f"section-{number}", [_row(site, paper, address) for paper in own if paper.id in shown])
        for number, (heading, own) in enumerate(
            sections_of(volume, [site.papers[one] for one in volume.papers]), 1
        )
    ]
    local = site.files.by_volume.get(volume.id, {})
    links = {"pdf": volume.pdf, "front_matter": volume.front_matter}
    links = {
        key: here + local[key].href if key in local else url
        for key, url in links.items()
        if key in local or "://" in url
    }
    return site.page(
        "volume.md.j2",
        address,
        title=title
        + (f" · {site.t('list.page', number=pager.number, total=pager.total)}" if pager.number > 1 else ""),
        head=volume_head(volume, site.identity) if pager.number == 1 else "",
        description=" · ".join(
            filter(None, (site.t("count.papers", count=len(volume.papers)), when(site, volume)))
        ),
        volume=volume,
        when=when(site, volume),
        editors=[
            (
                one.name.full,
                PERSON.address(one.person)
                if site.has_page(one.person)
                else f"{EDITORS_ADDRESS}#{_anchor(one)}",
            )
            for one in volume.editors
        ],
        buttons=[(site.t(f"volumes.{key}"), url) for key, url in links.items()],
        facts=_facts(site, volume),
        downloads=[
            (site.t(f"volumes.{key}"), f"{here}{volume.id}{ending}") for key, ending, _, _ in _DOWNLOADS
        ],
        citations=volume_citations(volume, site.identity.url, site.words.fill),
        sections=[section for section in sections if section[2]],
        pager=pager,
    )


def _row(site: Site, paper: Paper, address: str) -> Row:
    own = site.files.pdf(paper)
    pdf = f"{'../' * address.count('/')}{paper.address}{own}" if own else link_url(paper, "pdf")
    return Row(paper, pdf, plain_text(paper.abstract))


def _facts(site: Site, volume: Volume) -> Sequence[tuple[str, str, str]]:
    """Label, text and address of each detail."""
    series = " ".join(filter(None, (volume.series or volume.journal, volume.number)))
    facts = [
        (
            site.t("volumes.event"),
            volume.event or (volume.event_url and volume.short_name) or volume.event_url,
            volume.event_url,
        ),
        (site.t("volumes.series"), series + (f" ({volume.issue})" if volume.issue else ""), ""),
        (site.t("paper.publisher"), volume.publisher, ""),
        (
            site.t("volumes.published"),
            site.words.date(volume.date) if volume.date else str(volume.year or ""),
            "",
        ),
        ("ISBN", volume.isbn, ""),
        ("ISSN", volume.issn, ""),
        ("DOI", volume.doi, identifier_url("doi", volume.doi)),
        (site.t("paper.license"), *license_of(volume.license)),
    ]
    return [fact for fact in facts if fact[1]]


def files(site: Site) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each volume's downloads. Like its other files, they stay at the addresses that it had before."""
    former = [
        (old.split("/")[1], new.split("/")[1])
        for old, new in site.catalog.redirects.items()
        if old.startswith(ADDRESS)
    ]
    for name, volume_id in (*((name, name) for name in site.volumes), *former):
        if volume := site.volumes.get(volume_id):
            for _, ending, style, abstract in _DOWNLOADS:
                yield f"{VOLUME.address(name)}{name}{ending}", _download(site, volume, style, abstract)


def _download(site: Site, volume: Volume, style: str, abstract: bool) -> Iterator[bytes]:
    if style == "bibtex":
        yield f"{volume_bibtex(volume, site.identity.url)}\n".encode()
    papers, remember = [site.papers[name] for name in volume.papers], partial(site.remembered, "volumes")
    yield from in_pieces(FORMATS[style], papers, site.identity.url, abstract, remember)
