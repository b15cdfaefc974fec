"""Any XML whose elements have recognisable names, such as Dublin Core or an Atom feed."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.located import located
from paperportal.readers.formats.services.table import xml_shape
from paperportal.readers.formats.xml_tree import Element, parse_xml, tag_of, text_in
from paperportal.settings import ListingSettings

_PROSE = frozenset({"title", "abstract", "summary", "description"})
_RECORDS = frozenset({"paper", "submission", "entry", "item", "record"})
_TYPED_RECORDS = frozenset({"article", "inproceedings", "incollection", "book", "phdthesis"})


def read_xml(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    root = parse_xml(text, file, report)
    if (shape := xml_shape(root, file)) and not settings.columns:
        return shape.read(root)
    return entries_of([(root.sourceline, _value(root))], file, settings, report)


def _value(element: Element) -> object:
    name, text = tag_of(element), text_in(element) if len(element) == 0 else ""
    if name in _PROSE:
        return text_in(element)
    if (
        len(element) == 0
        and not (name == "author" and element.attrib)
        and (text.strip() or not element.attrib)
    ):
        return text
    children: dict[str, list[object]] = {}
    for child in element:
        tag = tag_of(child)
        children.setdefault("papers" if tag in _RECORDS | _TYPED_RECORDS else tag, []).append(_value(child))
    items: dict[str, object] = {**element.attrib, **({"type": name} if name in _TYPED_RECORDS else {})}
    items.update(
        {tag: each if len(each) > 1 or tag == "papers" else each[0] for tag, each in children.items()}
    )
    if text.strip():
        items["text"] = text
    elif "href" in items:
        items["url"] = items["href"]
    # <keywords><keyword>…</keyword></keywords> is a list.
    if len(children) == 1 and not element.attrib and f"{next(iter(children))}s" == name:
        return next(iter(children.values()))
    return located(items, element.sourceline)
