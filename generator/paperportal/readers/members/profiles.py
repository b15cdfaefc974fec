"""Finds the members' profiles in a file or a folder, as keys and values that are not yet cleaned."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import yaml

from paperportal.diagnostics import Report, failure
from paperportal.readers.columns.synonyms import key_of, ranked
from paperportal.readers.content import listing_text, read_bytes
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.objects.post import FRONT_MATTER, TOML_FRONT_MATTER, front_matter
from paperportal.readers.formats.objects.yaml_file import parse_yaml
from paperportal.readers.formats.tables.delimited import delimited_rows
from paperportal.readers.formats.tables.rows import TableRow
from paperportal.readers.formats.tables.xlsx import sheets_of
from paperportal.readers.values import is_blank, text_of
from paperportal.validation import syntax_error

# A key that is not named here, such as an e-mail address or a room, is never read.
KEYS = ranked(
    {
        "name": "name fullname displayname nomcomplet member membre person",
        "given": "given givenname firstname forename prenom vorname",
        "family": "family familyname lastname surname nomdefamille nom nachname",
        "aliases": "aliases alias spellings otherspellings othernames alsoknownas variants autresnoms",
        "role": "role position jobtitle fonction poste",
        "title": "title titre",  # the name in Hugo Blox, and elsewhere the role
        "groups": "groups group researchgroup researchgroups team teams lab groupe groupes equipe equipes",
        "sections": "usergroups status category statut",
        "photo": "photo image avatar avatarfilename picture portrait",
        "homepage": "homepage website webpage personalwebsite url web site siteweb pageweb",
        "links": "links social profiles liens",
        "about": "about bio biography biographie",
        "years": "years annees period",
        "since": "since from joined start startyear startdate arrival depuis debut arrivee",
        "until": "until to left end endyear enddate departure fin depart",
        "alumni": "alumni alumnus alum former ancien",
        "orcid": "orcid orcidid",
        "openalex": "openalex openalexid",
        "dblp": "dblp dblpid dblppid",
        "semanticscholar": "semanticscholar semanticscholarid",
        "openreview": "openreview openreviewid",
        "googlescholar": "googlescholar scholar",
        "github": "github",
    }
)
PROFILE_SUFFIXES = (".md", ".markdown", ".yml", ".yaml", ".json", ".csv", ".tsv", ".xlsx")
_HEADER_ROWS = 10


@dataclass(frozen=True, slots=True)
class Profile:
    file: ListingFile
    line: int
    values: Mapping[str, object]  # by our names for the keys
    body: str = ""  # the Markdown under a page's front matter


def known(raw: Mapping[str, object]) -> dict[str, object]:
    """The values whose keys we know, each from the best key that has one."""
    named = [(KEYS[key], value) for name, value in raw.items() if (key := key_of(name)) in KEYS]
    named.sort(key=lambda pair: pair[0], reverse=True)
    return {field: value for (field, _), value in named if not is_blank(value)}


def profiles_in(file: ListingFile, report: Report) -> Iterator[Profile]:
    data, suffix = read_bytes(file), file.path.suffix.lower()
    if suffix == ".xlsx":
        return _from_tables([sheet.rows for sheet in sheets_of(data, file.name) if not sheet.hidden], file)
    text = listing_text(data, None, file.name, report)
    try:
        if suffix in (".md", ".markdown") and (file.in_folder or FRONT_MATTER.match(text)):
            return _from_page(text, file)
        if suffix in (".yml", ".yaml", ".json"):
            documents = parse_yaml(text.replace("\t", " ") if suffix == ".json" else text, file.name)
            return (one for line, document in documents for one in _from_value(document, line, file))
    except yaml.YAMLError as error:
        raise syntax_error(error, file.name) from None
    except tomllib.TOMLDecodeError as error:
        raise failure("members", f"this is not valid TOML: {error}", "Correct it.", file.name) from None
    return _from_tables([list(delimited_rows(text, separator)) for separator in "\t;,|"], file, first=True)


def _from_page(text: str, file: ListingFile) -> Iterator[Profile]:
    is_headed = FRONT_MATTER.match(text) or TOML_FRONT_MATTER.match(text)
    heads, body = front_matter(text, file.name) if is_headed else ([], "")
    return (
        Profile(file, 1, known(head), body)
        for _, head in heads
        if isinstance(head, dict) and _is_published(head)
    )


def _is_published(head: Mapping[str, object]) -> bool:
    """As Jekyll and Hugo judge a page."""
    return str(head.get("published")).lower() != "false" and str(head.get("draft")).lower() != "true"


def _from_value(
    value: object, line: int, file: ListingFile, heading: str = "", section: str = ""
) -> Iterator[Profile]:
    """A list may stand under a key such as "alumni", or in a named `section`, and hold mere names."""
    line = getattr(value, "line", line)
    if isinstance(value, list):
        for item in value:
            member = {"name": item} if isinstance(item, str) else item
            yield from _from_value(member, line, file, heading, section)
    elif isinstance(value, dict):
        values = known(value)
        inner = [item for key, item in value.items() if key_of(key) in ("members", "people")]
        if values.keys() & {"name", "family", "title"} and not inner:
            yield Profile(file, line, {"sections": [heading, section], **values})
        elif values.keys() & {"role", "orcid", "aliases"} and " " in heading:  # the key is the name
            yield Profile(file, line, {"name": heading, **values})
        else:
            section = text_of(values.get("name") or values.get("title")) if inner else ""
            for key, item in value.items():
                yield from _from_value(item, line, file, key, section)


def _from_tables(
    tables: Sequence[list[TableRow]], file: ListingFile, first: bool = False
) -> Iterator[Profile]:
    """`first` is for several readings of one table, of which that with the most known columns counts."""
    headed = []
    for rows in tables:
        headers = [known(dict.fromkeys(row.cells, True)) for row in rows[:_HEADER_ROWS]]
        if (at := next((at for at, keys in enumerate(headers) if keys.keys() & {"name", "family"}), -1)) >= 0:
            headed.append((len(headers[at]), rows[at], rows[at + 1 :]))
    if not headed:
        message = "no column of names was found among the members"
        raise failure(
            "members", message, "Start the table with a header such as: name, role, orcid.", file.name, 1
        )
    for _, header, rows in [max(headed, key=lambda table: table[0])] if first else headed:
        for row in rows:
            if not (row.hidden or row.struck):
                yield Profile(file, row.line, known(dict(zip(header.cells, row.cells, strict=False))))
