"""The one table of services' replies. A new service is one file and one row here.

A JSON shape is known by one work, so it is found in a whole reply, in a bare list, or one to a line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paperportal.diagnostics import PortalError, failure
from paperportal.readers.entry import Entry
from paperportal.readers.formats.services import (
    arxiv,
    crossref,
    dblp,
    openalex,
    orcid,
    semantic_scholar,
    zotero,
)
from paperportal.readers.formats.xml_tree import Element
from paperportal.readers.nested import Json
from paperportal.text.cleaning import clean_line

_LONGEST_COMPLAINT = 200


@dataclass(frozen=True, slots=True)
class JsonShape:
    label: str
    is_work: Callable[[Json], bool]  # asked of every object of every listing, so it must be quick
    read: Callable[[Json, int], Entry]  # one work, and its line
    error: Callable[[Json], str] = lambda reply: ""  # the service's words, if a whole reply is its refusal


@dataclass(frozen=True, slots=True)
class XmlShape:
    label: str
    is_reply: Callable[[Element], bool]  # all three take the root element
    read: Callable[[Element], Iterator[Entry]]
    error: Callable[[Element], str] = lambda root: ""


JSON_SHAPES = (
    JsonShape("Crossref", crossref.is_work, crossref.read_work, crossref.error),
    JsonShape("OpenAlex", openalex.is_work, openalex.read_work, openalex.error),
    JsonShape("dblp", dblp.is_hit, dblp.read_hit, dblp.json_error),
    JsonShape("Zotero", zotero.is_item, zotero.read_item),
    JsonShape("ORCID", orcid.is_work, orcid.read_work, orcid.error),
    JsonShape(
        "Semantic Scholar", semantic_scholar.is_work, semantic_scholar.read_work, semantic_scholar.error
    ),
)
XML_SHAPES = (
    XmlShape("dblp", dblp.is_reply, dblp.read_reply, dblp.xml_error),
    XmlShape("arXiv", arxiv.is_reply, arxiv.read_reply, arxiv.error),
)  # fmt: skip


def json_shape(value: object) -> JsonShape | None:
    """The service of which `value` is one work."""
    if isinstance(value, dict):
        for shape in JSON_SHAPES:
            if shape.is_work(value):
                return shape
    return None


def refuse_json_error(reply: object, file: str, line: int) -> None:
    if isinstance(reply, dict):
        for shape in JSON_SHAPES:
            if complaint := shape.error(reply):
                raise _saved_error(complaint, file, line)


def xml_shape(root: Element, file: str) -> XmlShape | None:
    """The service of which `root` is a reply. Raises `PortalError` if that is a refusal."""
    shape = next((shape for shape in XML_SHAPES if shape.is_reply(root)), None)
    if shape and (complaint := shape.error(root)):
        raise _saved_error(complaint, file, root.sourceline)
    return shape


def _saved_error(complaint: str, file: str, line: int) -> PortalError:
    """Names no service, since several word their errors alike."""
    words = clean_line(complaint)[:_LONGEST_COMPLAINT]
    message = f"this is a service's error reply (“{words}”), not a listing"
    return failure("error-page", message, "Correct the request, and download the listing again.", file, line)
