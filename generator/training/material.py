"""The real titles, names, venues and citations that practice pages are printed from."""

from __future__ import annotations

import gzip
import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from paperportal.text.names.parsing import parse_name
from training.languages import LOCALES, invented

DATA = Path(__file__).parents[3] / "shared" / "data"
# Each file of records, and how often its papers are drawn: the fields other than machine learning are small.
RECORDS = {
    "scale/ml_2022_2025.jsonl.gz": 5,
    "authors/ieee_icra2004_2007/records.jsonl.gz": 1,
    "authors/acl_lrec/records.jsonl": 2,
    "duplicates/dblp_acm/records.jsonl": 1,
    "duplicates/review_stroke/records.jsonl": 1,
    "duplicates/review_haematology/records.jsonl": 1,
}
_CITED = {"author": "authors", "title": "title", "title:a": "title", "citation-number": "outside"}
_CITED |= dict.fromkeys(("journal", "container-title", "title:j", "title:m"), "venue")


class Piece(NamedTuple):
    """A stretch of a page. `field` is title, authors, people, place, venue, detail, prose or outside."""

    field: str
    text: str
    mark: str = ""  # the tag round it, perhaps with a class: "span.title"


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    names: list[tuple[str, str]]  # given and family
    venue: str = ""


@dataclass(slots=True)
class Material:
    papers: dict[str, list[Paper]] = field(default_factory=dict)  # by source
    citations: list[list[Piece]] = field(default_factory=list)
    venues: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    abstracts: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    furniture: list[str] = field(default_factory=list)  # lines of real pages that are in no entry

    def half(self, which: int) -> Material:
        """Every other item. Pages are printed from words that are new to the word model, as in use."""
        papers = {source: each[which::2] for source, each in self.papers.items()}
        lists = (self.citations, self.venues, self.places, self.abstracts, self.keywords)
        citations, venues, places, abstracts, keywords = (list[Any](each[which::2]) for each in lists)
        return Material(papers, citations, venues, places, abstracts, keywords, self.furniture)


def _rows(source: str) -> Iterator[Any]:
    data = (DATA / source).read_bytes()
    return map(json.loads, (gzip.decompress(data) if source.endswith(".gz") else data).splitlines())


def _clean(text: str) -> str:
    return " ".join(re.sub(r"<[^<>]*>", "", html.unescape(text)).split())


def load_material(furniture: list[str]) -> Material:
    made = Material(furniture=furniture)
    for source in RECORDS:
        made.papers[source] = []
        for row in _rows(source):
            names = [parse_name(_clean(name)) for name in row["authors"][:30]]
            if names and row["title"] and all(name.given for name in names):
                split = [(name.given, name.family) for name in names]
                made.papers[source].append(Paper(_clean(row["title"]), split, row.get("venue") or ""))
            made.places += [_clean(place) for place in row.get("affiliations") or () if place]
            made.keywords += [word for word in row.get("keywords") or () if 3 < len(word) < 40]
            made.venues += [row["venue"]] if "review_" in source and row.get("venue") else []
    for row in _rows("scale/icml2026.jsonl.gz"):
        made.abstracts.append(re.sub(r"<[^<>]*>", "", row["abstract"]).strip())
        made.places += [_clean(place) for place in row["institutions"]]
    made.abstracts += [_clean(row["abstract"]) for row in _rows("relevance/cisi/records.jsonl.gz")]
    for source in ("anystyle-core", "anystyle-gold", "grobid"):
        made.citations += map(_citation, _rows(f"references/{source}.jsonl.gz"))
    made.papers["cited"] = []
    chance, names_from = Random(0), [paper for source in list(RECORDS)[1:] for paper in made.papers[source]]
    for pieces in made.citations:
        said = {piece.field: piece.text.strip(" .,:;\"“”‘’'«»") for piece in pieces}
        made.venues += [said["venue"]] if said.get("venue") else []
        if len(said.get("title", "")) > 10:
            made.papers["cited"].append(Paper(said["title"], chance.choice(names_from).names))
    for locale in dict.fromkeys(LOCALES):
        made.papers[locale] = [Paper(*parts) for parts in invented(locale)]
    return made


def _citation(labelled: list[list[str]]) -> list[Piece]:
    """A book's own title is its title; where there is an article's too, the book is the venue."""
    has_title = any(_CITED.get(label) == "title" for label, _ in labelled)
    pieces: list[Piece] = []
    for label, text in labelled:
        name = "title" if label == "title:m" and not has_title else _CITED.get(label, "detail")
        if name in ("title", "authors", "venue") and any(piece.field == name for piece in pieces):
            name = "detail"
        pieces.append(Piece(name, text))
    return pieces
