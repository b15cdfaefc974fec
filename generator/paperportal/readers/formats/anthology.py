"""The XML of the ACL Anthology."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.xml_tree import Element, parse_xml, tag_of, text_in
from paperportal.settings import ListingSettings

_SITE = "https://aclanthology.org/"
_INLINE = {"tex-math": ("$", "$"), "i": ("<i>", "</i>"), "b": ("<b>", "</b>")}


def read_anthology(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    root = parse_xml(text, file, report)
    for volume in root.iter("{*}volume"):
        shared = _volume(volume)
        for paper in volume.iter("{*}paper"):
            # A paper inside another is what an unclosed tag leaves; it is a paper all the same.
            fields = {**shared, **{name: value for name, value in _paper(paper).items() if value}}
            yield Entry(paper.sourceline, fields)


def _volume(volume: Element) -> dict[str, object]:
    meta = volume.find("{*}meta")
    if meta is None:
        return {}
    journal = _child(meta, "journal-title")
    return {
        "type": "article" if journal or volume.get("type") == "journal" else "inproceedings",
        "venue": journal or _child(meta, "booktitle"),
        "editors": [_person(editor) for editor in meta.iterfind("{*}editor")],
        "volume": _child(meta, "journal-volume"),
        "number": _child(meta, "journal-issue"),
        **{name: _child(meta, name) for name in ("publisher", "year", "month")},
    }


def _paper(paper: Element) -> dict[str, object]:
    address = _child(paper, "url")
    own = bool(address) and "://" not in address  # the Anthology's id, which it serves the paper under
    return {
        "id": address if own else paper.get("id"),
        "authors": [_person(author) for author in paper.iterfind("{*}author")],
        "page": f"{_SITE}{address}/" if own else address,
        "pdf": f"{_SITE}{address}.pdf" if own else "",
        "code": [code.get("url") for code in paper.iterfind("{*}pwccode")],
        "video": [
            video.get("href") for video in paper.iterfind("{*}video") if video.get("permission") != "false"
        ],
        "links": [
            (attachment.get("type") or "attachment", _attachment(text_in(attachment).strip()))
            for attachment in paper.iterfind("{*}attachment")
        ],
        "award": [_child(award, "name") or text_in(award) for award in paper.iterfind("{*}award")],
        "decision": [name for name in ("retracted", "removed") if paper.find(f"{{*}}{name}") is not None],
        **{name: _child(paper, name) for name in ("title", "abstract", "pages", "doi", "year", "month")},
    }


def _attachment(name: str) -> str:
    return name if "://" in name or not name else f"{_SITE}attachments/{name}"


def _person(element: Element) -> RawAuthor:
    ids = [element.get("orcid"), element.get("id") and f"acl:{element.get('id')}", element.get("openreview")]
    return RawAuthor(
        given=_child(element, "first"),
        family=_child(element, "last"),
        affiliations=tuple(map(text_in, element.iterfind("{*}affiliation"))),
        ids=tuple(filter(None, ids)),
    )


def _child(parent: Element, name: str) -> str:
    child = parent.find(f"{{*}}{name}")
    return "" if child is None else _marked(child).strip()


def _marked(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        opening, closing = _INLINE.get(tag_of(child), ("", ""))
        pieces += [opening, _marked(child), closing, child.tail or ""]
    return "".join(pieces)
