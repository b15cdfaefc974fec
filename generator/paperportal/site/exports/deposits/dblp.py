"""A table of contents by dblp's dblpsubmission.dtd."""

from __future__ import annotations

import calendar
import re

from paperportal.model.volumes import Volume, sections_of
from paperportal.site.exports.deposits.deposit import Deposit, Element, add, add_known
from paperportal.site.exports.facts import cited_url, paper_url
from paperportal.text.markup.spans import plain_title

_DOCTYPE = '<!DOCTYPE dblpsubmission SYSTEM "https://dblp.org/xml/subm/dblpsubmission.dtd">'
_ORDINAL = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th)\b")


def write(deposit: Deposit) -> str:
    from lxml import etree

    root = etree.Element("dblpsubmission")
    for volume in deposit.volumes:
        deposit.require(volume, year=volume.year, place=volume.place, start=volume.start)
        book = add(root, "proceedings")
        add(book, "key", volume.id)
        for editor in volume.editors:
            add(book, "editor", editor.name.full)
        add_known(book, title=plain_title(volume.title), publisher=volume.publisher, year=volume.year)
        add_known(book, isbn=volume.isbn, doi=volume.doi)
        conference, ordinal = add(book, "conf"), _ORDINAL.search(volume.title)
        add_known(
            conference, acronym=volume.short_name, number=volume.event_number or (ordinal and ordinal[1])
        )
        add_known(conference, location=volume.place, date=_days(volume), url=volume.event_url)
        if volume.series:
            add_known(add(book, "series"), title=volume.series, number=volume.number)
        _contents(add(book, "toc"), volume, deposit)
    return deposit.finished(root, _DOCTYPE)


def _contents(toc: Element, volume: Volume, deposit: Deposit) -> None:
    for heading, papers in sections_of(volume, deposit.papers_of(volume)):
        add_known(toc, section=heading)
        for paper in papers:
            entry = add(toc, "publ")
            for author in paper.authors:
                add(entry, "author", author.name.full)
            url = "" if paper.doi else cited_url(paper, paper_url(paper, deposit.site_url))
            add_known(entry, title=plain_title(paper.title), pages=paper.pages, doi=paper.doi, ee=url)
            if paper.status:
                message = f"{paper.address} is {paper.status}, which dblp's format cannot say"
                deposit.report.note("deposit-status", message, "Say so in the message that you send it with.")


def _days(volume: Volume) -> str:
    """As dblp writes them: "November 5-9, 2023", "June 30 - July 2, 2021" or "June 2011"."""
    ends = [date.split("-") for date in dict.fromkeys((volume.start, volume.end)) if date]
    days = [f"{calendar.month_name[int(end[1])]} {''.join(end[2:]).lstrip('0')}".strip() for end in ends]
    if not ends or len(ends[0]) < len(("year", "month", "day")):
        return f"{days[0]} {ends[0][0]}" if ends else ""
    if ends[0][0] != ends[-1][0]:
        return " - ".join(f"{day}, {end[0]}" for day, end in zip(days, ends, strict=True))
    same_month = len(ends) > 1 and ends[0][1] == ends[1][1]
    span = f"{days[0]}-{days[1].rpartition(' ')[2]}" if same_month else " - ".join(days)
    return f"{span}, {ends[0][0]}"
