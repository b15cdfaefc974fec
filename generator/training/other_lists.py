"""Prints what stands among papers and is none: people, topics, news, honours and service."""

from __future__ import annotations

from training.entries import Printer, text_pieces
from training.material import Piece
from training.styles import WORDING, pick, printed_name

_HEADINGS = {
    "people": ("Program Committee", "Organizers", "Members", "Contact"),
    "jobs": ("Organizers", "Members", "Alumni"),
    "topics": ("Topics of interest", "Research"),
    "news": ("News", "In the media"),
    "honours": ("Awards", "Honors and Grants", "Funding"),
    "service": ("Service", "Teaching", "Experience", "Other"),
}


def other_list(printer: Printer) -> tuple[str, list[list[Piece]]]:
    """A heading and its items."""
    chance = printer.chance
    kind, joint = pick(chance, "people", *_HEADINGS), pick(chance, ", {}", " ({})", "\n{}", " - {}")
    return chance.choice(_HEADINGS[kind]), [_item(printer, kind, joint) for _ in range(chance.randint(2, 9))]


def honour(printer: Printer) -> list[Piece]:
    """An award that has an item of its own, below the paper that won it."""
    (piece,) = _item(printer, "honours", "")
    return [Piece("detail", piece.text, pick(printer.chance, "", "b", "i"))]


def _item(printer: Printer, kind: str, joint: str) -> list[Piece]:
    chance = printer.chance
    name = printed_name(chance.choice(printer.papers).names[0], "{g} {f}")
    topic, place = chance.choice(printer.material.keywords), chance.choice(printer.material.places)
    if kind in ("people", "jobs"):
        said = place if kind == "people" else chance.choice(WORDING["jobs"]).format(topic.title())
        return [Piece("people", name), *text_pieces("outside", joint.format(said))]
    if kind == "topics":
        return [Piece("outside", topic.capitalize())]
    fillings = {ord("#"): topic if kind == "news" else topic.title(), ord("@"): place, ord("~"): name}
    return [Piece("outside", printer.filled(chance.choice(WORDING[kind])).translate(fillings))]
