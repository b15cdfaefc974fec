"""What the key names alone do not say about HotCRP, Paper Copilot, aclpub2, CSL and conference feeds."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.decisions.wording import verdict_of
from paperportal.readers.entry import Entry, add_decision
from paperportal.readers.values import flag_of, items_of, text_of
from paperportal.text.markup.prose import clean_title

_CITED = re.compile(r"\b(booktitle|journal|year) ?= ?[{\"](.{1,300}?)[}\"],? ?$", re.MULTILINE)
_MARKERS = frozenset(
    {"submitted", "draft", "pid", "or_profile", "bibtex", "file", "eventtype", "issued", "container-title"}
)


def is_dialect(raw: Mapping[str, object]) -> bool:
    return not _MARKERS.isdisjoint(raw)


def adjust(entry: Entry, raw: Mapping[str, object], decided: bool) -> None:
    """`decided` is whether any record of the listing has a decision."""
    if not is_dialect(raw):
        return
    fields = entry.fields
    if "submitted" in raw or "draft" in raw or "pid" in raw:
        _hotcrp(fields, raw, decided)
    if "or_profile" in raw:
        _paper_copilot(fields, raw)
    if "bibtex" in raw:
        cited_venue(fields, text_of(raw["bibtex"]))
    # aclpub2 lists what is in the proceedings, and its "decision" may name a venue.
    is_aclpub2 = "file" in raw and ("paper_type" in raw or "archival" in raw)
    if is_aclpub2 and verdict_of(text_of(fields.get("decision"))) == "unknown":
        fields["decision"] = "accepted"
    if "eventtype" in raw:
        _event_feed(fields, raw)
    if "issued" in raw or "container-title" in raw:
        _csl(fields, raw)


def cited_venue(fields: dict[str, object], bibtex: str) -> None:
    """Some records name their venue and year only in the citation that they carry."""
    for name, value in _CITED.findall(bibtex):
        fields.setdefault("year" if name == "year" else "proceedings", clean_title(value, tex=True))


def _csl(fields: dict[str, object], raw: Mapping[str, object]) -> None:
    if raw.get("type") == "article":
        fields["type"] = "preprint"  # a journal's is "article-journal"
    elif raw.get("type") == "thesis":
        fields["thesis_type"] = raw.get("genre")


def _hotcrp(fields: dict[str, object], raw: Mapping[str, object], decided: bool) -> None:
    if flag_of(raw.get("submitted")) is False or flag_of(raw.get("draft")):
        add_decision(fields, "draft")
    elif decided:  # HotCRP leaves the key out until there is a decision
        fields.setdefault("decision", "")
    if isinstance(topics := raw.get("topics"), dict):
        fields["topic"] = list(topics)
    if len(chosen := items_of(fields.get("topic"))) > 1:
        fields.setdefault("keywords", chosen)


def _paper_copilot(fields: dict[str, object], raw: Mapping[str, object]) -> None:
    """Its lists of affiliations and ORCIDs follow the order of `or_profile`, which is not the authors'."""
    profiles = text_of(raw["or_profile"]).split(";")
    if not any(profiles):
        return

    def by_profile(key: str) -> dict[str, str]:
        values = text_of(raw.get(key)).split(";")
        return dict(zip(profiles, values, strict=True)) if len(values) == len(profiles) else {}

    places, orcids, dblp = by_profile("aff"), by_profile("orcid"), by_profile("dblp")
    authors = text_of(raw.get("authorids")).split(";")
    fields["affiliations"] = [places.get(author, "") for author in authors]
    fields["author_ids"] = [
        [author, orcids.get(author, ""), f"dblp:{dblp.get(author, '')}"] if author else []
        for author in authors
    ]


def _event_feed(fields: dict[str, object], raw: Mapping[str, object]) -> None:
    """The feed of icml.cc and its sisters gives paths from the root of a site that only its `url` names."""
    if raw.get("virtualsite_url") and fields.get("decision") == "":
        del fields["decision"]  # a journal's paper has none, and is in the programme all the same
    addresses = [text_of(raw.get(key)) for key in ("url", "sourceurl")]
    addresses += [
        text_of(author.get("url")) for author in items_of(raw.get("authors")) if isinstance(author, dict)
    ]
    root = re.search(
        r"//((?:icml|iclr|neurips|nips)\.cc)/|id=((?:ICML|ICLR|NeurIPS)\.cc)/", " ".join(addresses)
    )
    if root is None:
        return
    site = f"https://{(root[1] or root[2]).lower()}"
    pages = [text_of(page) for page in items_of(fields.get("page"))]
    fields["page"] = sorted(
        (site + page if page.startswith("/") else page for page in pages), key=_not_virtual
    )
    fields["links"] = [
        {**medium, "file": site + file} if (file := text_of(medium.get("file"))).startswith("/") else medium
        for medium in items_of(fields.get("links"))
        if isinstance(medium, dict) and "thumb" not in text_of(medium.get("file"))
    ]


def _not_virtual(url: str) -> bool:
    return "/virtual/" not in url
