"""BibTeX and biblatex. bibtexparser finds the blocks; values, inheritance and names are resolved here."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from paperportal.diagnostics import Report
from paperportal.model.volumes import VolumeRecord
from paperportal.readers import limits
from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.columns.synonyms import INPUTS, LINK_INPUTS, ranked
from paperportal.readers.entry import Entry, broken_entry
from paperportal.readers.formats import biblatex
from paperportal.readers.formats.bibtex_names import read_names
from paperportal.readers.formats.journal_macros import journal_name
from paperportal.readers.formats.volumes.bibtex import proceedings_record
from paperportal.settings import ListingSettings
from paperportal.text.dates import month_number
from paperportal.text.links import find_arxiv

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # each fault is reported once, by us

_FIELDS = ranked({name: row.bibtex for name, row in INPUTS.items()})
_CONTAINERS = frozenset({"proceedings", "mvproceedings", "set", "xdata"})
_INHERITED = frozenset(
    {"booktitle", "editor", "publisher", "series", "volume", "number", "year", "month", "date", "eventtitle"}
    | {"journal", "journaltitle", "organization"}
)
_PARTS_OF_A_BOOK = frozenset({"inbook", "bookinbook", "suppbook"})
_ENTRY_START = re.compile(r"^[ \t]*+@(?!string|comment|preamble|proceedings)", re.MULTILINE | re.IGNORECASE)
_VALUE_MARK = re.compile(r'\\.|[{}"#]', re.DOTALL)
_COMMENT_LINE = re.compile(r"^[ \t]*+%(?=[ \t%]*+(?:@|[\w-]++[ \t]*+=|[})],?[ \t]*$)).*", re.MULTILINE)
_TRAILING_COMMENT = re.compile(r'(?<=[}"\d],)[ \t]*+%.*|(?<=[}"],\n)(?:[ \t]*+%.*\n)++')
_MISSING_COMMA = re.compile(r'(?<=[}"])(?=[ \t]*+\n[ \t]*+[A-Za-z_-]{3,20}[ \t]*+=[ \t]*+[{"\d])')
_BEFORE_AT_SIGN = re.compile(r"^(?=[ \t]*+@)", re.MULTILINE)
_WHOLE_OPENING = re.compile(r"\s*+@\w++\s*+\{[^\s,{}]*+\s*+,\s*+[\w-]++\s*+=")
_REMEDY = "Look there for an unmatched brace or quote, or a missing comma or key."


@dataclass(frozen=True, slots=True)
class _Block:
    line: int
    type: str
    key: str
    fields: dict[str, str]


class _Strings:
    """The file's @string definitions, and the values made with them."""

    def __init__(self, text: str, file: str, report: Report) -> None:
        self._known: dict[str, str] = {}
        self._budget = limits.expansion_budget(text)
        self._file, self._report = file, report

    def define(self, name: str, value: str, line: int) -> None:
        self._known[name.lower()] = self.resolve(value, line)

    def resolve(self, value: str, line: int) -> str:
        return "".join(self._piece(piece.strip(), line) for piece in _pieces(value))

    def _piece(self, piece: str, line: int) -> str:
        if piece[:1] + piece[-1:] in ("{}", '""'):
            return piece[1:-1]
        if (text := self._known.get(piece.lower())) is not None:
            self._budget -= len(text)
            if self._budget < 0:
                raise limits.runaway("@string definitions", self._file, line)
            return text
        if re.fullmatch(r"[A-Za-z][\w:-]*", piece) and not month_number(piece):
            remedy = "Define it with @string, or put the value in braces."
            self._report.warn("unknown-string", f"'{piece}' is not defined", remedy, self._file, line)
        return piece


def _pieces(value: str) -> Iterator[str]:
    """The parts that `#` joins."""
    start, depth, quoted = 0, 0, False
    for mark in _VALUE_MARK.finditer(value) if "#" in value else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and depth == 0
        if mark[0] == "#" and depth == 0 and not quoted:
            yield value[start : mark.start()]
            start = mark.end()
    yield value[start:]


def read_bibtex(
    text: str, file: str, settings: ListingSettings, report: Report
) -> Iterator[Entry | VolumeRecord]:
    blocks = list(_blocks(text, file, report))
    parents = {block.key.lower(): block for block in blocks if isinstance(block, _Block)}
    volume = _single_volume([block for block in blocks if isinstance(block, _Block)])
    mapper = Mapper(settings, _FIELDS)
    books = [block for block in blocks if isinstance(block, _Block) and block.type == "proceedings"]
    by_title = {book.fields.get("booktitle") or book.fields.get("title", ""): book for book in books}
    for block in blocks:
        if isinstance(block, Entry):
            yield block
        elif block.type not in _CONTAINERS:
            raw = {**_inherited(block, parents, volume), **block.fields}
            fields = _fields(block, raw, mapper)
            book = parents.get(raw.get("crossref", "").lower()) or by_title.get(raw.get("booktitle", "?"))
            if book and book.type == "proceedings":
                fields["in_volume"] = book.key
            yield replace(mapper.entry(block.line, raw), fields=fields, markup="tex")
    if len(books) < len(blocks):
        yield from (proceedings_record(book.key, book.fields, file, book.line) for book in books)
    mapper.check(file)


def _guard_at_signs(text: str) -> str:
    """The splitter opens an entry at any line such as "@cache(size)", even one inside a field's braces."""
    pieces, depth = _BEFORE_AT_SIGN.split(text), 0
    inside: list[int] = []
    for index, piece in enumerate(pieces):
        if depth > 0 and not _WHOLE_OPENING.match(piece):
            inside.append(index)
        else:
            inside, depth = [], 0
        depth += piece.count("{") - piece.count("}")
        if depth == 0:  # the entry closes, so it was not broken
            for each in inside:
                pieces[each] = pieces[each].replace("@", "{}@", 1)
    return "".join(pieces)


def _blocks(text: str, file: str, report: Report) -> Iterator[_Block | Entry]:
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    if text.count("@") > limits.MAX_RECORDS and len(_ENTRY_START.findall(text)) > limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    strings = _Strings(text, file, report)
    # What people comment out with % they mean to be gone, though BibTeX itself knows no comments.
    text = _TRAILING_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), _COMMENT_LINE.sub("", text))
    for block in Splitter(_guard_at_signs(_MISSING_COMMA.sub(",", text))).split().blocks:
        line = (block.start_line or 0) + 1
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block is not None:
            block = block.ignore_error_block  # only a repeated key or field
        if isinstance(block, model.String):
            strings.define(block.key, block.value, line)
        elif isinstance(block, model.Entry):
            fields: dict[str, str] = {}
            for field in block.fields:
                if value := strings.resolve(field.value, line).strip():
                    fields.setdefault(field.key.lower().rpartition("\n")[2].strip(), value)
            yield _Block(line, block.entry_type.lower(), block.key, fields)
        elif isinstance(block, model.ParsingFailedBlock):
            opening = re.match(r"@(\w*)\s*[{(]\s*([^\s,{}=]*)", block.raw or "")
            if opening and opening[1].lower() in ("string", "comment", "preamble", *_CONTAINERS):
                report.warn("broken-block", f"this @{opening[1]} cannot be read", _REMEDY, file, line)
            else:
                key: dict[str, object] = {"id": opening[2]} if opening else {}
                yield broken_entry("invalid BibTeX", _REMEDY, file, line, report, key)


def _single_volume(blocks: list[_Block]) -> _Block | None:
    """PMLR opens a file with its one @proceedings, and the papers after it do not refer to it."""
    volumes = [block for block in blocks if block.type == "proceedings"]
    return volumes[0] if len(volumes) == 1 and volumes[0] is blocks[0] else None


def _inherited(block: _Block, parents: dict[str, _Block], volume: _Block | None) -> dict[str, str]:
    fields: dict[str, str] = {}
    for key in block.fields.get("xdata", "").split(","):
        if key and (data := parents.get(key.strip().lower())):
            fields.update(data.fields)
    parent = parents.get(block.fields["crossref"].lower()) if "crossref" in block.fields else None
    if parent is None and block.type == "inproceedings" and "booktitle" not in block.fields:
        parent = volume
    if parent is None:
        return fields
    given = parent.fields
    fields.update({name: value for name, value in given.items() if name in _INHERITED})
    if "title" in given:
        fields.setdefault("booktitle", biblatex.with_subtitles(given)["title"])
    if block.type in _PARTS_OF_A_BOOK and "author" in given:
        fields["author"] = given["author"]
    fields.update(
        {ours: given[name] for name, ours in (("published", "date"), ("name", "eventtitle")) if name in given}
    )
    return fields


def _fields(block: _Block, raw: dict[str, str], mapper: Mapper) -> dict[str, object]:
    fields = {"id": block.key, "type": block.type, **biblatex.further_fields(block.type, raw)}
    fields |= mapper.fields(biblatex.with_subtitles(biblatex.in_plain_tex(raw)))
    for name in ("authors", "editors"):
        if isinstance(names := fields.get(name), str):
            fields[name] = read_names(names)
    for name in (*LINK_INPUTS, "doi", "year", "month", "date", "pages"):
        if isinstance(value := fields.get(name), str):
            fields[name] = re.sub(r"\\url|\\(?=[_%#&~])|[{}]", "", value.replace("\\textunderscore", "_"))
    if isinstance(venue := fields.get("venue"), str):
        fields["venue"] = journal_name(venue)
    archive = raw.get("archiveprefix") or raw.get("eprinttype") or "arxiv"
    if "eprint" in raw and archive.strip("{}").lower() == "arxiv":
        fields.setdefault("arxiv", raw["eprint"])
    where = raw.get("howpublished", "")
    if address := re.search(r"https?://[^\s{}]+", where):
        fields.setdefault("page", address[0])
    elif where and "proceedings" not in fields:
        fields.setdefault("venue", where)
    if raw.get("note", "").lower().startswith("arxiv"):  # as Zotero writes a preprint's own number
        fields.setdefault("arxiv", find_arxiv(raw["note"]))
    return fields
