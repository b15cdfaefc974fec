"""Invented records, and the papers that they become."""

from paperportal.catalog.duplicates.grouping import group_records
from paperportal.model import Author, Name, Record, Source

TITLE = "Sparse Lantern Networks for Tidal Forecasting"
TEAM = "Ida Noor; Tomas Brandvik; Mia Okonkwo"
STRANGERS = "Paulo Estrada; Hana Velic"
ABSTRACT = (
    "Harbour pilots rely on tide tables that ignore wind and river discharge. We introduce lantern "
    "networks, sparse models that light up only the gauges upstream of a berth. On eleven estuaries they "
    "halve the error of harmonic analysis while running on a buoy's own processor. We release the data."
)
REWORDED = (
    "Harbour pilots depend on tide tables which ignore wind and river discharge. This paper presents lantern "
    "networks, sparse models lighting up only those gauges upstream of a berth. Across eleven estuaries they "
    "halve the error of harmonic analysis, running on a buoy's own processor."
)
OTHER_ABSTRACT = (
    "Bakers judge dough by touch, which no sensor has matched. We record the sound of kneading in forty "
    "kitchens and train a classifier that hears when gluten has formed. It agrees with apprentices more "
    "often than they agree with each other."
)


def record(title=TITLE, authors=TEAM, *, file="a.jsonl", line=1, id=None, **fields):
    names = [name.rpartition(" ") for name in authors.split("; ") if name]
    people = tuple(Author(Name(given, family)) for given, _, family in names)
    fields = {"year": 2025, "venue": "Conference on Coastal Learning", **fields}
    return Record(title=title, authors=people, source=Source(file, line - 1, line, id), **fields)


def bare(abstract, **fields):
    return record(abstract[:30], "", abstract=abstract, title_inferred=True, **fields)


def groups(*records, **forced):
    return sorted(map(sorted, group_records(records, **forced).groups))
