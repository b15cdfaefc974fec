"""The ways in which people print an entry, drawn at random."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from pathlib import Path
from random import Random
from typing import TypeVar

import yaml

from training.languages import LANGUAGES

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
    "{F}, {i}",
    "{F}, {g}",
    "{f},{g}",
]
_ORDERS = ["TA"] * 5 + ["AT"] * 3 + ["TAV"] * 7 + ["ATV"] * 6 + ["AYTV"] * 6
_ORDERS += ["TVA", "TV", "TV", "T", "YTAV", "VTA", "TLAV", "LTA", "YATV", "TVA", "TYAV", "TAYV", "AVT"]
_JOINTS = (
    [". "] * 6
    + [", "] * 4
    + [" "] * 2
    + [": ", " - ", " – ", " — ", " | ", " | ", "; ", " · ", " // ", " // ", " / "]
)
# One that opens with a space or a bracket follows the part before it without a sign.
_YEARS = ["({y})"] * 3 + ["{y}", " {y}"] * 2 + ["(in press)", "({y}, {m})", "{m} {y}", "[{y}]"]
_QUOTES = ['""'] * 4 + ["“”"] * 4 + ["‘’", "''"] * 2 + ["«»", "„“", "「」"]


@dataclass(frozen=True, slots=True)
class Style:
    order: str  # of Title, Authors, Venue, Year and Links
    joints: tuple[str, ...]  # after each of them; a line break is "\n"
    name_form: str
    first_inverted: bool  # "Noor, I., B. Li"
    separator: str
    last_separator: str
    places: str  # how affiliations are printed, if they are
    quotes: str
    case: str
    marks: tuple[str, str, str]  # of the title, the authors and the venue
    line_mark: str  # round all of an entry's first line
    own_mark: str  # of the page's owner among the authors
    byline: str  # what stands round the authors
    year: str
    tail: str
    links: str
    abstract: float  # the share of entries with one, as below
    notes: float
    keywords: float
    lead: str
    lead_mark: str
    dittos: float  # the share of entries with dashes for the authors above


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
    if form.endswith((",{g}", ", {g}")) or form == "{F}, {i}":
        separator = "; "
    placed = "V" not in order and chance.random() < 0.45
    return Style(
        order=order,
        joints=joints,
        name_form="{g} {f}"
        if placed or separator in (" ", "\n") or (stacked and chance.random() < 0.5)
        else form,
        first_inverted=order[0] == "A" and form in ("{g} {f}", "{i} {f}") and chance.random() < 0.25,
        separator=separator,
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
        line_mark=pick(chance, *[""] * 20, "a", "a", "b"),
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
        year=chance.choice(_YEARS),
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
            "\n{}\n",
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
        lead_mark=pick(chance, "", "", "", "b", "span.label"),
        dittos=pick(chance, *[0] * 24, 0.6) if order[0] == "A" else 0,
    )


def localised(style: Style, locale: str, chance: Random) -> tuple[Style, str]:
    """The style as a page in that language may have it, and the signs that it prints for comma and stop."""
    wording = LANGUAGES.get(locale, {})
    if not wording or chance.random() < 0.25:
        return style, ""
    style = replace(style, tail=chance.choice(wording["tails"]))
    plain = replace(
        style, places="", byline="{}", first_inverted=False, order=pick(chance, "ATV", "ATV", "TAV")
    )
    if locale in ("ru_RU", "uk_UA") and chance.random() < 0.7:  # GOST 7.1
        joints = (pick(chance, " ", " ", ". "), pick(chance, " // ", " // ", ". ", " – "))
        joints = joints if plain.order == "ATV" else (" / ", " // ")
        form = pick(chance, "{f} {j}", "{f} {i}", "{j} {f}", "{i} {f}", "{f} {b}")
        style = replace(plain, joints=(*joints, ". ", ". ", ". "), name_form=form, separator=", ")
        return replace(style, last_separator=", "), ""
    if "signs" not in wording:
        return style, ""
    separator = pick(chance, ", ", ", ", ", ", "、", "・")
    style = replace(pick(chance, style, plain), separator=separator, last_separator=separator, case="kept")
    return replace(style, quotes=pick(chance, "", "", "", "「」", "“”")), pick(chance, "", *wording["signs"])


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
