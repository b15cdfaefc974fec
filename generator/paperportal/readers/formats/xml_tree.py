"""Parses XML without entities of its own, files or the network."""

from __future__ import annotations

import re
from typing import Any

from paperportal.diagnostics import Report, failure
from paperportal.readers import limits
from paperportal.text.cleaning import NOT_IN_XML, unescape

Element = Any  # lxml has no types of its own

_DECLARATION = re.compile(r"\A(\s*+)<\?xml[^<>]*+>")
_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(#?\w{1,32};)?", re.DOTALL)
_REMEDY = "Correct the markup there, or export the file again."


def parse_xml(text: str, file: str, report: Report) -> Element:
    """The root element. A fault is warned of, and as much as can be is read."""
    from lxml import etree

    if (declared := text.find("<!ENTITY")) >= 0:
        message = "the file declares XML entities, which can expand without limit or name other files"
        line = text.count("\n", 0, declared) + 1
        raise failure("limit-expansion", message, "Write the values out in full.", file, line)
    # The text is decoded already, whatever it says of itself.
    text = _AMPERSAND.sub(_as_xml, NOT_IN_XML.sub(" ", _DECLARATION.sub(r"\1", text)))
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    faults = [fault for fault in parser.error_log if fault.level_name == "FATAL"]
    if root is None:
        raise failure("xml-syntax", "this is not XML", _REMEDY, file, faults[0].line if faults else None)
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limits.MAX_DEPTH:
            raise limits.too_deep(file, element.sourceline)
    if faults:
        message = f"broken XML ({faults[0].message.strip()}); the record there may be wrong or missing"
        report.warn("xml-syntax", message, _REMEDY, file, faults[0].line)
    return root


def _as_xml(match: re.Match[str]) -> str:
    """HTML's entities become numbers that XML allows, and a bare ampersand is escaped."""
    return match[1] or "".join(f"&#{ord(letter)};" for letter in NOT_IN_XML.sub(" ", unescape(match[0])))


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def text_in(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())
