"""The one entry of a PDF, or why nothing is published from it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from paperportal.diagnostics import Report
from paperportal.model.reasons import Cause, Reason
from paperportal.model.types import DOUBTFUL_READING
from paperportal.readers.entry import Entry
from paperportal.readers.pdf.front import FrontPage, read_front
from paperportal.readers.pdf.glyphs import Damaged, Document, Locked, open_document
from paperportal.readers.pdf.ligatures import spell_ligatures
from paperportal.settings import ListingSettings
from paperportal.text.emails import scrub_emails

UNREAD_PDF = "pdf-unread"

_FEWEST_GLYPHS = 100  # on the first pages; a scan may carry a stamp or a page number as text
_LEGIBLE = 0.55  # the share of letters among the glyphs, below which the fonts name no characters
_MERE_GUESS = 0.55  # the confidence that curricula vitae and the covers of theses stay under
_PRINTED_LINES = 12
_ANONYMOUS = re.compile(
    r"^\W*(?:anonym\w*|blind(?:ed)? (?:submission|review)|(?:paper|submission) (?:id|no|number)\W*\d*$"
    r"|(?:first|second) author$|author\(s\)$)|\bdouble.blind\b"
    r"|\b(?:authors?|names?)\b.{0,30}\b(?:withheld|omitted|removed|redacted|hidden|blinded|suppressed)\b",
    re.IGNORECASE,
)
_SUPPLEMENT = re.compile(
    r"^[\W\d]*(?:supplementa\w+ (?:materials?|information|document)|supporting information|appendix)"
    r"(?:\W*$| ?[:–—-]| (?:for|to|of)\b)|\W(?:supplementa\w+ materials?|appendix)\W*$",
    re.IGNORECASE,
)
_VOLUME = re.compile(r"(?:pre-?)?proceedings of |actes d[eu]s? |book of abstracts", re.IGNORECASE)
_NUMBERED = re.compile(r"\D*?(\d+)\D*")
_NAME_IT = "or give its title and authors in a spreadsheet, with this file's name in a column 'file'."


@dataclass(frozen=True, slots=True)
class _Fault:
    cause: Cause
    words: str
    remedy: str


_LOCKED = _Fault(Cause.BROKEN, "is encrypted", "Save it without a password.")
_DAMAGED = _Fault(Cause.BROKEN, "is damaged, or is no PDF", "Download or export it again.")
_SCAN = _Fault(Cause.BROKEN, "is a scan, or has no text", f"Ask for the original, {_NAME_IT}")
_ILLEGIBLE = _Fault(Cause.BROKEN, "has fonts that hide its text", f"Export it again, {_NAME_IT}")
_NO_AUTHORS = _Fault(
    Cause.BROKEN,
    "shows no title with authors under it",
    f"If it is a list of papers, paste its text in a file. Otherwise move it away, {_NAME_IT}",
)
_UNNAMED = _Fault(Cause.ANONYMOUS, "is an anonymous submission", "Replace it with the camera-ready version.")
_ATTACH_IT = "To publish it with its paper, put it in content/pdfs/ as PAPER-slides.pdf, or -poster or -supp."
_SLIDES = _Fault(Cause.NOT_A_PAPER, "looks like slides or a poster", _ATTACH_IT)
_SUPPLEMENTARY = _Fault(Cause.NOT_A_PAPER, "is supplementary material", _ATTACH_IT)
_WHOLE_VOLUME = _Fault(
    Cause.NOT_A_PAPER, "is a whole volume", "Name it as the volume's `pdf` in volumes.yml."
)
_LARGEST_PAPER = 1100  # points of height; A4 has 842, and the smallest posters 1,191


def read_pdf(data: bytes, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    """Never raises, so that one bad PDF does not stop the others of its folder."""
    front, fault = _read(data)
    # Review systems name a file after its submission's number, by which a list of decisions knows it.
    number = _NUMBERED.fullmatch(PurePosixPath(file).stem)
    fields: dict[str, object] = {"id": number[1]} if number else {}
    if fault:
        report.warn(UNREAD_PDF, f"this PDF {fault.words}, and is not published", fault.remedy, file)
        yield Entry(1, fields, Reason(fault.cause, "" if fault is _UNNAMED else f"this PDF {fault.words}"))
    elif front:
        fields |= {"title": front.title, "authors": front.authors, "abstract": front.abstract}
        shown = [line for line in map(scrub_emails, front.block[:_PRINTED_LINES]) if line and "@" not in line]
        printed = "\n".join([front.title, *shown]) if front.confidence < DOUBTFUL_READING else ""
        yield Entry(1, fields, confidence=front.confidence, printed=printed)


def _read(data: bytes) -> tuple[FrontPage | None, _Fault | None]:
    try:
        document = open_document(data)
    except Locked:
        return None, _LOCKED
    except Damaged:
        return None, _DAMAGED
    spell_ligatures([glyph for page in document.pages for glyph in page.glyphs])
    if fault := _fault_of_pages(document):
        return None, fault
    front = read_front(document)
    if front is None:
        return None, _NO_AUTHORS
    if any(map(_ANONYMOUS.search, front.block[:_PRINTED_LINES])) and _names_nobody(front):
        return None, _UNNAMED
    if any(map(_SUPPLEMENT.search, (front.title, *front.above[-1:], *front.block[:1]))):
        return None, _SUPPLEMENTARY
    if _VOLUME.match(front.title):
        return None, _WHOLE_VOLUME
    is_paper = front.authors and front.has_prose and (front.abstract or front.confidence >= _MERE_GUESS)
    return (front, None) if is_paper else (None, _NO_AUTHORS)


def _names_nobody(front: FrontPage) -> bool:
    """A subtitle may speak of a double-blind trial. Whatever passes for a name after the notice is none."""
    notice = next(index for index, line in enumerate(front.block) if _ANONYMOUS.search(line))
    if not front.authors or any(map(_ANONYMOUS.search, front.authors)):
        return True
    is_subtitle = front.block[notice] in front.title
    return not is_subtitle and not any(front.authors[0] in line for line in front.block[:notice])


def _fault_of_pages(document: Document) -> _Fault | None:
    glyphs = [glyph for page in document.pages for glyph in page.glyphs]
    if not document.pages:
        return _DAMAGED
    first = document.pages[0]
    if len(glyphs) < _FEWEST_GLYPHS:
        return _SLIDES if glyphs and first.width > first.height else _SCAN
    if first.width > first.height or first.height > _LARGEST_PAPER:
        return _SLIDES
    return _ILLEGIBLE if sum(glyph.text.isalpha() for glyph in glyphs) < _LEGIBLE * len(glyphs) else None
