"""A volume's own citation."""

from __future__ import annotations

from paperportal.model import Paper
from paperportal.model.volumes import Volume
from paperportal.site.exports import bibtex
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.prose import Translate, listed_names, reference
from paperportal.text.markup.spans import plain_title


def volume_url(volume: Volume, site_url: str) -> str:
    """Its page; where the site has no address, the one that a listing gave."""
    return f"{site_url}{volume.address}" if site_url else volume.page


def as_book(volume: Volume) -> Paper:
    """As the citation formats take it. Its id is its key."""
    return Paper(
        id=volume.id,
        citation_key=volume.id,
        feed_id="",
        kind="book",
        title=volume.title,
        editors=tuple(editor.name for editor in volume.editors),
        year=volume.year,
        date=volume.published,
        series=volume.series,
        volume=volume.number,
        number=volume.issue,
        publisher=volume.publisher,
        doi=volume.doi,
    )


def volume_bibtex(volume: Volume, site_url: str) -> str:
    more = {"address": volume.place, "isbn": volume.isbn, "issn": volume.issn}
    return bibtex.proceedings_entry(as_book(volume), volume_url(volume, site_url), more)


def volume_citations(volume: Volume, site_url: str, t: Translate) -> list[tuple[str, str, str]]:
    """Label, file extension and text of each way to cite."""
    book, url = as_book(volume), volume_url(volume, site_url)
    names = [editor.full for editor in book.editors]
    parts = (
        t("cite.editors", names=listed_names(names, t), count=len(names)) if names else "",
        str(volume.year or ""),
        plain_title(volume.title),
        " ".join(filter(None, (volume.series, volume.number))) if volume.series else "",
        ", ".join(filter(None, (volume.publisher, volume.place))),
    )
    return [
        ("BibTeX", "bib", volume_bibtex(volume, site_url)),
        *(
            (FORMATS[name].label, FORMATS[name].extension, FORMATS[name].one(book, url))
            for name in ("ris", "csl")
        ),
        (t("cite.text"), "txt", reference(parts, volume.doi, url)),
    ]
