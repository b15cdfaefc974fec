"""The XML of the ACL Anthology, by the schema of its Python package 1.3 and by the earlier ones.

Until 2026 a `<url>` held the Anthology's id. Now the id follows from the nesting, and `<pdf/>` says that
there is a file under it.
"""

from __future__ import annotations

import html
from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.model.volumes import VolumeRecord
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.xml_tree import Element, parse_xml, tag_of, text_in
from paperportal.readers.records.volumes import volume_facts
from paperportal.settings import ListingSettings

_SITE = "https://aclanthology.org/"
_INLINE = {
    "tex-math": ("$", "$"), "i": ("<i>", "</i>"), "b": ("<b>", "</b>"), "tt": ("<tt>", "</tt>"),
    "par": ("\n\n", ""),
}  # fmt: skip
_UNSPACED_SCRIPTS = frozenset({"hani", "hans", "hant", "hang", "kore", "jpan", "hira", "kana"})
_FIRST_TWO_DIGIT_D19 = 5


def read_anthology(
    text: str, file: str, settings: ListingSettings, report: Report
) -> Iterator[Entry | VolumeRecord]:
    root = parse_xml(text, file, report)
    collection = root.get("id", "") if tag_of(root) == "collection" else ""
    for position, volume in enumerate(root.iter("{*}volume")):
        number, meta, shared = volume.get("id", ""), volume.find("{*}meta"), {}
        if meta is not None:
            record = _volume(volume, meta, collection, f"volume {position}", file)
            shared = {**_shared(volume, meta), "in_volume": record.key}
            yield record
        for paper in volume.iter("{*}paper"):
            # A paper inside another is what an unclosed tag leaves; it is a paper all the same.
            own = _paper(paper, _full_id(collection, number, paper.get("id", "")))
            fields = {**shared, **{name: value for name, value in own.items() if value}}
            retracted = paper.find("{*}retracted") is not None
            yield Entry(paper.sourceline, fields, status="retracted" if retracted else "")


def _full_id(collection: str, volume: str, paper: str | None = None) -> str:
    """ "2021.mrl-1.5", or before 2020 "P11-1005", whose last four digits volume and paper share."""
    if not collection or not volume or paper == "":
        return ""
    if collection[0].isdigit() or not (volume + (paper or "")).isdecimal():
        return f"{collection}-{volume}" + (f".{paper}" if paper else "")
    many = collection[0] == "W" or collection == "C69"
    width = 2 if many or (collection == "D19" and int(volume[:4]) >= _FIRST_TWO_DIGIT_D19) else 1
    return f"{collection}-{volume.lstrip('0').zfill(width)}" + (paper.zfill(4 - width) if paper else "")


def _volume(volume: Element, meta: Element, collection: str, key: str, file: str) -> VolumeRecord:
    number = volume.get("id", "")
    own = _full_id(collection, number)
    front = volume.find("{*}frontmatter")
    pdf = _pdf(meta, own)
    names = {"title": "booktitle", "short_name": "shortbooktitle", "place": "address"}
    names |= {"number": "journal-volume", "issue": "journal-issue", "journal": "journal-title"}
    names |= {name: name for name in ("publisher", "year", "isbn", "doi")}
    facts = {
        **{name: _child(meta, tag) for name, tag in names.items()},
        "editors": [_person(editor) for editor in meta.iterfind("{*}editor")],
        "dates": f"{_child(meta, 'month')} {_child(meta, 'year')}",
        "page": own and f"{_SITE}volumes/{own}/",
        "pdf": pdf,
        "front_matter": "" if front is None else _pdf(front, _full_id(collection, number, "0")),
    }
    return VolumeRecord(facts=volume_facts(facts), key=own or key, id=own, file=file, line=meta.sourceline)


def _shared(volume: Element, meta: Element) -> dict[str, object]:
    journal = _child(meta, "journal-title")
    return {
        "type": "article" if journal or volume.get("type") == "journal" else "inproceedings",
        "venue": journal or _child(meta, "booktitle"),
        "editors": [_person(editor) for editor in meta.iterfind("{*}editor")],
        "volume": _child(meta, "journal-volume"),
        "number": _child(meta, "journal-issue"),
        **{name: _child(meta, name) for name in ("publisher", "year", "month")},
    }


def _paper(paper: Element, full_id: str) -> dict[str, object]:
    urls = [(url.get("type", ""), text_in(url).strip()) for url in paper.iterfind("{*}url")]
    own = _named_id(paper) or full_id
    # A paper of the older schemas that is only linked to keeps its link as its page.
    is_hosted = own and (_named_id(paper) or paper.find("{*}pdf") is not None or not urls)
    return {
        "id": own or paper.get("id"),
        "citation_key": _child(paper, "bibkey"),
        "authors": [_person(author) for author in paper.iterfind("{*}author")],
        "editors": [_person(editor) for editor in paper.iterfind("{*}editor")],
        "page": [f"{_SITE}{own}/"] * bool(is_hosted)
        + [url for kind, url in urls if not kind and "://" in url],
        "pdf": _pdf(paper, own),
        "code": [code.get("url") for code in paper.iterfind("{*}pwccode")],
        "video": [
            _hosted(video.get("href", ""))
            for video in paper.iterfind("{*}video")
            if video.get("permission") not in ("false", "0")
        ],
        "links": [
            *((kind, url) for kind, url in urls if kind),
            *(
                (item.get("type") or "attachment", _hosted(text_in(item).strip(), "attachments/"))
                for item in paper.iterfind("{*}attachment")
            ),
        ],
        "award": [
            award.get("name") or _child(award, "name") or text_in(award)
            for award in paper.iterfind("{*}award")
        ],
        "revisions": list(_revisions(paper, own)),
        "decision": ["removed"] * (paper.find("{*}removed") is not None),
        "number": _child(paper, "issue"),
        "venue": _child(paper, "journal"),
        **{name: _child(paper, name) for name in ("title", "abstract", "pages", "doi", "year", "month")},
    }


def _revisions(paper: Element, own: str) -> Iterator[dict[str, object]]:
    for element in paper:
        tag, number, said = tag_of(element), element.get("id", ""), text_in(element).strip()
        facts = {"number": number, "date": element.get("date")}
        if tag == "revision":
            name = element.get("href") or (own and f"{own}v{number}")
            yield {**facts, "kind": "version", "reason": said, "url": _hosted_pdf(name)}
        elif tag == "erratum":
            yield {**facts, "kind": "erratum", "url": _hosted_pdf(said or (own and f"{own}e{number}"))}
        elif tag == "retracted":
            yield {**facts, "kind": "retraction", "reason": said}


def _named_id(parent: Element) -> str:
    names = (text_in(url).strip() for url in parent.iterfind("{*}url") if not url.get("type"))
    return next((name for name in names if "://" not in name), "")


def _pdf(parent: Element, full_id: str) -> str:
    return _hosted_pdf(_named_id(parent) or (full_id if parent.find("{*}pdf") is not None else ""))


def _hosted_pdf(name: str) -> str:
    return name if "://" in name or not name else f"{_SITE}{name.removesuffix('.pdf')}.pdf"


def _hosted(name: str, folder: str = "") -> str:
    return name if "://" in name or not name else f"{_SITE}{folder}{name}"


def _person(element: Element) -> RawAuthor:
    ids = [element.get("orcid"), element.get("id") and f"acl:{element.get('id')}", element.get("openreview")]
    return RawAuthor(
        given=_child(element, "first"),
        family=_child(element, "last"),
        native=_variant(element.find("{*}variant")),
        affiliations=tuple(map(text_in, element.iterfind("{*}affiliation"))),
        ids=tuple(filter(None, ids)),
    )


def _variant(variant: Element | None) -> str:
    """Chinese, Japanese and Korean names are written with the family name first, and no space."""
    if variant is None:
        return ""
    given, family = _child(variant, "first"), _child(variant, "last")
    return family + given if variant.get("script", "").lower() in _UNSPACED_SCRIPTS else f"{given} {family}"


def _child(parent: Element, name: str) -> str:
    child = parent.find(f"{{*}}{name}")
    return "" if child is None else _marked(child).strip()


def _marked(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        opening, closing = _INLINE.get(tag_of(child), ("", ""))
        if tag_of(child) == "a" and child.get("href"):
            opening, closing = f'<a href="{html.escape(child.get("href"))}">', "</a>"
        pieces += [opening, _marked(child), closing, child.tail or ""]
    return "".join(pieces)
