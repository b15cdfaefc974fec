"""dblp's records (a person's page, a table of contents, the dump) and its search hits, in XML or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.formats.xml_tree import Element, text_in
from paperportal.readers.nested import Json, given, text_at, value_at
from paperportal.readers.values import items_of, text_of

# By a record's element, and by a hit's `type`.
_KINDS = {
    "article": "article", "inproceedings": "conference", "incollection": "chapter", "book": "book",
    "phdthesis": "thesis", "mastersthesis": "thesis", "data": "other", "proceedings": "",
    "Journal Articles": "article", "Conference and Workshop Papers": "conference", "Books and Theses": "book",
    "Parts in Books or Collections": "chapter", "Reference Works": "chapter", "Data and Artifacts": "other",
    "Informal and Other Publications": "preprint", "Informal Publications": "preprint", "Editorship": "",
    "Withdrawn Items": "",
}  # fmt: skip
_EDITED_VOLUMES = ("proceedings", "Editorship")
_PART = re.compile(r" \(\d+\)$")  # "ECCV (12)" is the twelfth book of one conference


def is_hit(hit: Json) -> bool:
    return "info" in hit and text_at(hit, "info", "type") in _KINDS and bool(text_at(hit, "info", "key"))


def json_error(reply: Json) -> str:
    code = text_at(reply, "result", "status", "@code") if "result" in reply else ""
    return f"{code} {text_at(reply, 'result', 'status', 'text')}" if code not in ("", "200") else ""


def read_hit(hit: Json, line: int) -> Entry:
    info = hit["info"] if isinstance(hit["info"], dict) else {}
    people = [
        _person(text_of(one), text_at(one, "@pid"), "")
        for one in items_of(value_at(info, "authors", "author"))
    ]
    return _entry({**info, "author": people}, line)


def is_reply(root: Element) -> bool:
    if root.tag == "result":
        return root.find("status[@code]") is not None
    return root.tag in ("dblp", "dblpperson", "bht")


def xml_error(root: Element) -> str:
    status = root.find("status[@code]")
    return "" if status is None or status.get("code") == "200" else f"{status.get('code')} {text_in(status)}"


def read_reply(root: Element) -> Iterator[Entry]:
    for record in root.iter("info", *filter(str.islower, _KINDS)):
        said: dict[str, list[object]] = {"type": [] if record.tag == "info" else [record.tag]}
        for child in (*record, *record.iterfind("authors/author")):
            value: object = text_in(child)
            if child.tag in ("author", "editor"):
                value = _person(text_in(child), child.get("pid", ""), child.get("orcid", ""))
            said.setdefault(child.tag, []).append(value)
        yield _entry({**record.attrib, **said}, record.sourceline)


def _person(name: str, pid: str, orcid: str) -> RawAuthor:
    return RawAuthor(name=name, ids=(pid and f"dblp:{pid}", orcid))


def _entry(record: Json, line: int) -> Entry:
    genre, key, remarks = text_at(record, "type"), text_at(record, "key"), text_at(record, "publtype").split()
    # dblp ends every title with a full stop.
    title, stamp = without_stamp(re.sub(r"(?<!\.)\.$", "", text_at(record, "title").strip()))
    fields = given(
        id=key,
        title=title,
        authors=record.get("author"),
        editors=record.get("editor"),
        kind="preprint"
        if "informal" in remarks
        else "thesis"
        if key.startswith("phd/")
        else _KINDS.get(genre),
        thesis_type=genre == "mastersthesis" and "Master's thesis",
        venue=_PART.sub("", text_of([record.get(name) for name in ("venue", "journal", "booktitle")])),
        publisher=record.get("school") or record.get("publisher"),
        page=[url for url in items_of(record.get("ee")) if "//www.wikidata.org/" not in text_of(url)],
        **{name: text_at(record, name) for name in ("series", "volume", "number", "pages", "doi")},
        **{name: text_at(record, name) for name in ("year", "month")},
    )
    withdrawn = "withdrawn" in remarks or genre == "Withdrawn Items"
    entry = Entry(line, fields, status=stamp or ("withdrawn" if withdrawn else ""))
    if genre in _EDITED_VOLUMES:
        entry.left_out = Reason(Cause.NOT_A_PAPER, "an edited volume")
    return entry
