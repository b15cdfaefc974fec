"""The lines round a title and its byline: abstract, date, time, room, decision and links."""

from __future__ import annotations

import re

from paperportal.model import Link
from paperportal.readers.pages.line import Line, Role
from paperportal.readers.pages.paragraphs import joined
from paperportal.readers.pages.prefixes import PRIVATE
from paperportal.readers.pages.roles import CLOCK, HOST, LINK_WORDS, URL, YEAR
from paperportal.readers.pages.tails import venue_fields
from paperportal.text.dates import UnreadableDate, parse_date, parse_times
from paperportal.text.folding import words

Fields = dict[str, object]
DAY = "day"  # a key beside the fields: the day of the programme that a heading gave
_PAGES = re.compile(r"(\d+)-(\d+)")
_ZONE = re.compile(r" ?\(?(?:UTC|GMT|[A-Z]{1,2}[SD]T|CET|EET|AoE)\b(?:[+-]\d+)?\)?")
_NOT_THE_PAPERS = frozenset(
    {"bib", "bibtex", "cite", "citation", "share", "calendar", "bookmark", "top", "login"}
)
_MORE = frozenset({"details", "detail", "more", "abstract", "abs", "paper", "link", "html"})


def add_detail(fields: Fields, line: Line, role: Role) -> None:
    """Puts what the line says into the record's fields. What is there already stays."""
    if role == "prose":
        text = line.markdown or line.text
        fields["abstract"] = joined([str(fields["abstract"]), text]) if "abstract" in fields else text
    elif role in ("links", "furniture"):
        add_links(fields, _links_of(line, role))
    elif role == "field":
        if line.label == "start":
            fields.setdefault("slot", line.text)
        elif line.label == "date" and (year := YEAR.search(line.text, 4)):
            fields.setdefault("date", line.text[: year.end()])  # without a "last modified" after it
        elif line.label.startswith(f"{PRIVATE}:"):
            fields[line.label] = line.text  # under its column's heading, for `unread_cells`
        elif line.label != PRIVATE:
            fields.setdefault(line.label, line.text)
    elif role == "venue":
        fields |= venue_fields(line.text) | fields
        add_links(fields, [_labelled(label, url) for label, url in line.links if _is_label(label)])
    elif role == "place":
        parts = re.split(r"; |,? ?(?<![\w-])[\d¹²³⁴⁵⁶⁷⁸⁹*†‡]{1,2} ?(?=[^\W\d])", line.text)
        _extend(fields, "institutions", [part.strip(" ,()") for part in parts if part.strip(" ,()")])
    elif role == "number" and (pages := _PAGES.fullmatch(line.text)) and int(pages[1]) < int(pages[2]):
        fields.setdefault("pages", line.text)
    elif role == "number" and not ("venue" in fields and line.text.isdigit()):  # that counts its citations
        fields.setdefault("id", line.text.strip("#[]().:").rpartition(" ")[2].lstrip("#"))
    elif role == "date" and YEAR.fullmatch(line.text):
        fields.setdefault("year", line.text)
    elif role in ("date", "slot", "room", "decision", "award"):
        fields.setdefault(role, line.text.strip("()[]") if line.text[0] in "([" else line.text)


def unread_cells(fields: Fields) -> Fields:
    """Takes out the cells of unknown columns. They are never published, but may turn the paper down."""
    labels = [label for label in fields if label.startswith(f"{PRIVATE}:")]
    return {label.partition(":")[2]: fields.pop(label) for label in labels}


def add_links(fields: Fields, links: list[object]) -> None:
    if links:
        _extend(fields, "links", links)


def own_links(line: Line, title: str) -> list[object]:
    """The links on the line of a title or a byline. Those on names lead to people, not to the paper."""
    links: list[object] = []
    for label, url in line.links:
        if label and (title in label or (label in title and len(label) * 2 > len(title))):
            links.append(_labelled("", url))
        elif _is_label(label):
            links.append(_labelled(label, url))
    return links


def settle_times(fields: Fields, year: str) -> None:
    """Turns "Jul 7, 10:30 AM - 12:15 PM Hall A" into start, end and room. No day is ever supposed."""
    date = str(fields.get("date", ""))
    day = _iso_day(str(fields.pop(DAY, "")), year)
    day = _iso_day(date, year) or day
    if date and not YEAR.search(date) and any(map(str.isalpha, date)):
        del fields["date"]  # a day of the programme, not of publication
    slot = str(fields.pop("slot", ""))
    clocks = list(CLOCK.finditer(slot))
    if not clocks:
        return
    zone = _ZONE.match(slot, clocks[-1].end())
    end = zone.end() if zone else clocks[-1].end()
    if room := slot[end:].strip(" ,|@()·–—-").removeprefix("in "):
        fields.setdefault("room", room)
    day = _iso_day(slot[: clocks[0].start()], year) or day
    try:
        fields["start"], fields["end"] = parse_times(slot[clocks[0].start() : end], on=day)
    except UnreadableDate:
        return


def _iso_day(text: str, year: str) -> str:
    if not any(map(str.isdigit, text)):
        return ""
    try:
        return parse_date(text if YEAR.search(text) else f"{text.strip(' ,|@')} {year}").iso
    except UnreadableDate:
        return ""


def _extend(fields: Fields, name: str, values: list[object] | list[str]) -> None:
    earlier = fields.get(name, ())
    if isinstance(earlier, list):
        earlier += values
    else:
        fields[name] = [*(earlier if isinstance(earlier, tuple) else (earlier,)), *values]


def _is_label(text: str) -> bool:
    said = words(text)
    return (LINK_WORDS.issuperset(said) and bool(said) and _NOT_THE_PAPERS.isdisjoint(said)) or "://" in text


def _labelled(label: str, url: str) -> object:
    label = label.strip("[]() ")
    if "://" in label or _MORE.issuperset(words(label)):
        return ("PDF", url) if url.lower().endswith(".pdf") else url
    return label, url


def _links_of(line: Line, role: Role) -> list[object]:
    if role == "furniture":
        return [url for label, url in line.links if {"details", "detail"} & set(words(label))]
    if line.links:
        return [
            _labelled(label, url) for label, url in line.links if _NOT_THE_PAPERS.isdisjoint(words(label))
        ]
    if HOST.fullmatch(line.text):
        return [Link("source", line.text, None)]
    links: list[object] = []
    position = 0
    for found in URL.finditer(line.text):
        label = line.text[position : found.start()].strip(" :[]()|,")
        links.append(_labelled(label, found[0].rstrip(".,;)")))
        position = found.end()
    return links
