"""What an entry's fields mean beyond their names, by the manuals of BibTeX and biblatex."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.formats.titles import with_subtitle

_SUBTITLES = {
    "title": "subtitle", "booktitle": "booksubtitle", "journal": "journalsubtitle",
    "journaltitle": "journalsubtitle",
}  # fmt: skip
# biblatex's keys for `pubstate`. Anything else there is the author's own wording.
_STATES = {
    "inpreparation": "undecided",
    **dict.fromkeys(("forthcoming", "inpress", "prepublished"), "accepted"),
}
# By the entry's type, or by biblatex's key for the field `type`.
_THESES = {
    "mastersthesis": "Master's thesis", "mathesis": "Master's thesis", "bathesis": "Bachelor's thesis",
    "candthesis": "Candidate thesis", "phdthesis": "",
}  # fmt: skip
_PRINTED_NOTES = ("note", "addendum")  # `annote` is the owner's own, and styles omit it
_LINK = re.compile(r"\\href\s*+\{([^{}]++)\}\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}|\\url\s*+\{([^{}]++)\}")
_TEX = re.compile(r"\\[a-zA-Z]++|[{}]")


def with_subtitles(raw: dict[str, str]) -> dict[str, str]:
    parted = {name: part for name, part in _SUBTITLES.items() if name in raw and part in raw}
    return raw | {name: with_subtitle(raw[name], raw[part]) for name, part in parted.items()}


def further_fields(entry_type: str, raw: Mapping[str, str]) -> dict[str, object]:
    fields: dict[str, object] = {}
    if state := raw.get("pubstate"):
        fields["decision"] = _STATES.get(state.lower(), state)
        if state == "prepublished":
            fields["kind"] = "preprint"
    if entry_type.endswith("thesis"):
        named = raw.get("type", entry_type)
        fields["thesis_type"] = "" if named == "thesis" else _THESES.get(named.lower(), named)
    if "eid" in raw:  # an article's number, in a journal without pages
        fields["pages"] = raw["eid"]
    notes = " ".join(raw[name] for name in _PRINTED_NOTES if name in raw)
    if links := _LINK.findall(notes):
        fields["links"] = [
            (_TEX.sub("", label).strip(" []"), (target or bare).replace("\\", ""))
            for target, label, bare in links
        ]
    return fields
