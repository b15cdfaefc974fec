"""Prints a paper as an institute's page does."""

from __future__ import annotations

from training.entries import BREAK, Printer, text_pieces
from training.material import Piece
from training.styles import pick, printed_name


def institute_entry(printer: Printer, missing: float) -> list[Piece]:
    """One author a line, a folded abstract, a date, a venue with its status, and the names of sites."""
    chance, paper = printer.chance, printer.chance.choice(printer.papers)
    names = [printed_name(name, "{g} {f}") for name in paper.names[: pick(chance, 1, 2, 4, 6, 30)]]
    if chance.random() < 0.2:
        given, family = chance.choice(printer.circle)
        word = chance.choice(printer.material.keywords).title().split()[0]
        odd = (
            f"{given} {family}".lower(),
            (given + family).lower(),
            f"The {word} Consortium",
            f"{word} Study Group of {family}",
            f"{word} {family}",
            f"{given} {word}",
            family,
            chance.choice(printer.material.places).split(",")[0],
        )
        names.insert(chance.randint(0, len(names)), chance.choice(odd))
    abstract = chance.choice(printer.material.abstracts)
    if chance.random() < 0.15:
        heads = pick(chance, ("Methods: ", "Results: "), ("METHODS\n", "RESULTS\n"), ("- ", "- "), ("", ""))
        first, *others = abstract.split(". ")
        abstract = f"{'. '.join([first, *others[:-2]])}." + "".join(
            f"\n{head}{text}." for head, text in zip(heads, others[-2:], strict=False)
        )
    abstract = abstract[: pick(chance, 70, 110, *[5000] * 20)]
    abstract = (
        f"{abstract[:140]}… (voir plus){abstract[140:]}"
        if abstract[140:] and "\n" not in abstract[:142]
        else abstract
    )
    status = pick(
        chance,
        " (publié)",
        " (publié)",
        " (published)",
        " (accepté)",
        " (poster)",
        " (prépublication)",
        " (présentation orale)",
        " (inconnu)",
        "",
        "",
    )
    venue = printer.filled("{a}.cc/{y}/Conference") if chance.random() < 0.15 else printer.new_venue()
    parts = [
        text_pieces("authors", "\n".join(names)),
        text_pieces("prose", abstract),
        [Piece("detail", printer.filled("{y}-03-1") + "2")],
        [Piece("venue", venue), Piece("detail", status)],
        text_pieces(
            "detail",
            pick(chance, "doi.org", "arxiv.org", "openreview.net\narxiv.org", "www.semanticscholar.org"),
        ),
    ]
    return [
        Piece("title", printer.reworded(paper.title)),
        *(piece for part in parts if chance.random() >= missing for piece in (BREAK, *part)),
    ]
