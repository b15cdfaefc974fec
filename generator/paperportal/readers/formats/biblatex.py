"""What an entry's fields mean beyond their names, by the manuals of BibTeX and biblatex."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.decisions.labels import venue_verdict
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
_ANCHOR = re.compile(r"""<a [^<>]*?href=["']([^"'<>]++)["'][^<>]*+>([^<>]*+)""")  # as site generators allow
_APPEARED = ("journal", "journaltitle", "booktitle", "doi", "eprint", "url")
# biblatex's own commands, which a bibliography may use in any field, and hyphenat's.
_SIGNS = {
    "hyphen": "-", "nbhyphen": "-", "hyp": "-", "slash": "/", "addslash": "/", "adddot": ".",
    "addperiod": ".", "addcomma": ",", "addcolon": ":", "addsemicolon": ";", "addspace": " ",
    "addnbspace": " ", "adddotspace": ". ", "bibrangedash": "--", "bibnamedelima": " ", "bibinitperiod": ".",
    "isdot": "", "nopunct": "", "hyphenate": "", "nohyphenation": "", "autocap": "", "mkbibacro": "",
    "mkbibemph": "\\emph", "mkbibitalic": "\\emph", "mkbibbold": "\\textbf",
}  # fmt: skip
_SIGN = re.compile(rf"\\({'|'.join(_SIGNS)})(?![a-zA-Z]) ?")
_PAIRS = {"mkbibquote": "“”", "enquote": "“”", "mkbibparens": "()", "mkbibbrackets": "[]"}
_ENCLOSED = re.compile(rf"\\({'|'.join(_PAIRS)})\*? ?\{{((?:[^{{}}]|\{{[^{{}}]*+\}})*+)\}}")
_TEX = re.compile(r"\\[a-zA-Z]++|[{}]")


def in_plain_tex(raw: Mapping[str, str]) -> dict[str, str]:
    def plain(text: str) -> str:
        text = _ENCLOSED.sub(lambda found: found[2].join(_PAIRS[found[1]]), text)
        return _SIGN.sub(lambda found: _SIGNS[found[1]], text)

    return {name: plain(text) if "\\" in text else text for name, text in raw.items()}


def with_subtitles(raw: dict[str, str]) -> dict[str, str]:
    parted = {name: part for name, part in _SUBTITLES.items() if name in raw and part in raw}
    return raw | {name: with_subtitle(raw[name], raw[part]) for name, part in parted.items()}


def further_fields(entry_type: str, raw: Mapping[str, str]) -> dict[str, object]:
    fields: dict[str, object] = {}
    if state := raw.get("pubstate"):
        fields["decision"] = _STATES.get(state.lower(), state)
        if state == "prepublished":
            fields["kind"] = "preprint"
    elif venue_verdict(raw.get("note", "")) and raw.keys().isdisjoint(_APPEARED):
        fields["stage"] = raw["note"]  # BibTeX has no `pubstate`, so people write "Submitted" here
    if entry_type.endswith("thesis"):
        named = raw.get("type", entry_type)
        fields["thesis_type"] = "" if named == "thesis" else _THESES.get(named.lower(), named)
    if "eid" in raw:  # an article's number, in a journal without pages
        fields["pages"] = raw["eid"]
    notes = " ".join(raw[name] for name in _PRINTED_NOTES if name in raw)
    if links := [*_LINK.findall(notes), *((url, label, "") for url, label in _ANCHOR.findall(notes))]:
        fields["links"] = [
            (_TEX.sub("", label).strip(" []"), (target or bare).replace("\\", ""))
            for target, label, bare in links
        ]
    return fields
