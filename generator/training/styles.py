"""The ways in which people print an entry, drawn at random."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from pathlib import Path
from random import Random
from typing import TypeVar

import yaml

_T = TypeVar("_T")
WORDING: dict[str, list[str]] = yaml.safe_load(Path(__file__).with_name("wording.yml").read_bytes())
_NAME_FORMS = ["{g} {f}"] * 12 + ["{i} {f}"] * 4 + ["{f}, {i}"] * 4 + ["{f} {b}"] * 3
_NAME_FORMS += [
    "{f} {i}",
    "{f} {j}",
    "{j} {f}",
    "{f}, {j}",
    "{b} {f}",
    "{f}, {g}",
    "{f}, {b}",
    "{j}{f}",
    "{F} {i}",
    "{g} {F}",
]
_ORDERS = ["TA"] * 5 + ["AT"] * 3 + ["TAV"] * 7 + ["ATV"] * 6 + ["AYTV"] * 6
_ORDERS += ["TVA", "TV", "TV", "T", "YTAV", "VTA", "TLAV", "YATV", "TYAV", "TAYV", "AVT"]
_JOINTS = (
    [". "] * 6
    + [", "] * 4
    + [" "] * 2
    + [": ", " - ", " – ", " — ", " | ", "; ", " · ", " // ", " // ", " / "]
)
_QUOTES = ['""'] * 4 + ["“”"] * 4 + ["‘’", "''", "«»", "„“", "「」"]


@dataclass(frozen=True, slots=True)
class Style:
    order: str  # of Title, Authors, Venue, Year and Links
    joints: tuple[str, ...]  # after each of them; a line break is "\n"
    name_form: str
    separator: str
    last_separator: str
    places: str  # how affiliations are printed, if they are
    quotes: str
    case: str
    marks: tuple[str, str, str]  # of the title, the authors and the venue
    own_mark: str  # of the page's owner among the authors
    byline: str  # what stands round the authors
    year: str
    tail: str
    links: str
    abstract: float  # the share of entries with one, as below
    notes: float
    keywords: float
    lead: str


def pick(chance: Random, *choices: _T) -> _T:
    return chance.choice(choices)


def draw_style(chance: Random) -> Style:
    order = chance.choice(_ORDERS)
    stacked = chance.random() < (0.65 if order[0] != "A" else 0.25)
    joints = tuple(
        "\n" if chance.random() < (0.9 if stacked else 0.07) else chance.choice(_JOINTS) for _ in range(5)
    )
    title_mark = pick(chance, "", "", "", "b", "b", "b", "i", "a", "a", "a b", "span.title", "span")
    form = chance.choice(_NAME_FORMS)
    separator = pick(chance, *[", "] * 14, "; ", "; ", "; ", " · ", " and ", " ", " ", "\n", "\n", "\n", "\n")
    if separator in (" ", "\n") and not (stacked and order[0] == "T"):
        separator = ", "
    placed = "V" not in order and chance.random() < 0.45
    return Style(
        order=order,
        joints=joints,
        name_form="{g} {f}"
        if placed or separator in (" ", "\n") or (stacked and chance.random() < 0.5)
        else form,
        separator="; " if form == "{f}, {g}" else separator,
        last_separator=pick(chance, ", ", ", ", " and ", " and ", ", and ", " & ", ", & ")
        if separator == ", "
        else separator,
        places=pick(
            chance,
            " ({})",
            " ({})",
            " ({})",
            ", {}",
            ", {}",
            " - {}",
            ": {}",
            " [{}]",
            "below",
            "below",
            "after",
            "numbered",
        )
        if placed
        else "",
        quotes=chance.choice(_QUOTES) if chance.random() < (0.08 if title_mark or stacked else 0.35) else "",
        case=pick(chance, *["kept"] * 22, *["sentence"] * 8, *["title"] * 3, "upper"),
        marks=(
            title_mark,
            pick(chance, *[""] * 8, "i", "i", "span.authors", "span", "b"),
            pick(chance, "", "", "", "i", "i", "i", "b", "a", "b i", "span.journal"),
        ),
        own_mark=pick(chance, "", "", "b", "b", "u", "a", "i", "span.me")
        if "V" in order
        else pick(chance, "", "", "", "", "a", "u"),
        byline=pick(
            chance,
            *["{}"] * 16,
            "by {}",
            "({})",
            "Authors: {}",
            "with {}",
            "(with {})",
            "(joint work with {})",
        )
        if order[0] == "T"
        else "{}",
        year=pick(
            chance, "({y})", "({y})", "({y})", "{y}", "{y}", "(in press)", "({y}, {m})", "{m} {y}", "[{y}]"
        ),
        tail=chance.choice(WORDING["tails"]),
        links=pick(
            chance,
            "",
            "",
            "",
            " [{}]",
            " [{}]",
            " {}",
            " ({})",
            " | {}",
            "\n[{}]",
            "\n{}",
            "doi",
            "doi",
            "url",
        ),
        abstract=pick(chance, 0, 0, 0, 0, 0, 0.5, 1),
        notes=pick(chance, 0, 0, 0.1, 0.3, 1),
        keywords=pick(chance, *[0] * 14, 1),
        lead=pick(
            chance,
            *[""] * 14,
            "{n}. ",
            "{n}. ",
            "[{n}] ",
            "{r} ",
            "[J{n}] ",
            "Paper {r}: ",
            "{h} ",
            "{h} - {h} ",
            "{h}\n",
            "{r}\n",
            "{k}\n",
            "[{a} {y}] ",
            "{a}\n",
            "{y}\n",
            "{k}: ",
        ),
    )


def varied(style: Style, chance: Random) -> Style:
    """The style with one of its choices made anew, as in a list that is kept by hand."""
    other = draw_style(chance)
    name = chance.choice(
        [field.name for field in fields(Style) if field.name not in ("order", "places", "separator")]
    )
    if name == "joints" and ("\n" in style.joints[:2] or "\n" in other.joints[:2]) and chance.random() < 0.8:
        return style
    return replace(style, **{name: getattr(other, name)})


def printed_name(name: tuple[str, str], form: str) -> str:
    given, family = name
    if family > "\u2e7f":
        return family + " " * (form != "{g} {f}") + given
    letters = [part[0] for part in given.replace(".", " ").replace("-", " ").split()]
    dotted = [f"{letter}." for letter in letters]
    return form.format(
        g=given, f=family, F=family.upper(), i=" ".join(dotted), j="".join(dotted), b="".join(letters)
    )
