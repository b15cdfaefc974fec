"""Title, authors and abstract from the ways in which first pages are laid out."""

import random

import pytest

from paperportal.diagnostics import Report
from paperportal.readers.pdf.entries import read_pdf
from paperportal.settings import ListingSettings
from tests.pdf_reader.typesetting import ABSTRACT, paper, pdf, rest, text

TITLE = text(150, 100, "Counting Moths by Lantern Light", size=17, font="bold")
NAMES = ["Ida Noor", "Tomas Berg", "Wei Zhang"]
WHOLE_ABSTRACT = " ".join(ABSTRACT).replace("ex- ", "ex")
BYLINES = {
    "commas and marks": [
        text(170, 140, "Ida Noor", ("^", "1,2"), ", Tomas Berg", ("^", "2†"), ", and Wei Zhang*"),
        text(170, 160, ("^", "1"), "Fjord University, Oslo"),
        text(170, 172, ("^", "2"), "Aurora Borealis, Palo Verde"),
    ],
    "only space between": [text(170, 140, "Ida Noor", 1.0, "Tomas Berg", 1.0, "Wei Zhang")],
    "a name over two lines": [text(170, 140, "Ida Noor, Tomas"), text(170, 152, "Berg and Wei Zhang")],
    "an ORCID that wraps": [
        text(150, 140, "Ida Noor 0000-0002-1825-0097, Tomas Berg"),
        text(150, 152, "0000-0002-1694-233X, Wei Zhang 0000-0001-5109-3700"),
        text(150, 172, "Fjord University, Oslo"),
    ],
    "a grid in one font": [
        text(x, y + 12 * row, line)
        for x, y, name in zip((150, 350, 250), (130, 130, 195), NAMES, strict=True)
        for row, line in enumerate((name, "Fjord University", "Santa Rosa", "someone@fjord.example.org"))
    ],
    "one under another": [
        drawn
        for row, name in enumerate(NAMES)
        for drawn in (
            text(110, 130 + 34 * row, name, font="bold"),
            text(400, 130 + 34 * row, "someone@fjord.example.org", size=8),
            text(110, 142 + 34 * row, "Aurora Borealis", font="italic"),
        )
    ],
    "towns under names": [
        text(x, 130 + 12 * row, line)
        for x, name in zip((100, 250, 400), NAMES, strict=True)
        for row, line in enumerate((name, "Santa Rosa CA, USA"))
    ],
    "an employer of one word": [
        text(170, 140 + 40 * row + 12 * below, line)
        for row, name in enumerate(NAMES)
        for below, line in enumerate((name, "Lullatron"))
    ],
    "grades of membership": [
        text(120, 140, "Ida Noor, ", ("italic", "Senior Member, IEEE"), ", Tomas Berg, and Wei Zhang")
    ],
    "affiliations in the line": [
        text(150, 130 + 14 * row, f"{name}, Fjord University, Norway") for row, name in enumerate(NAMES)
    ],
    "an editor in the margin": [
        text(20, 125, "Sara Lind", size=8),
        text(150, 140, "Ida Noor, Tomas Berg, Wei Zhang", font="bold"),
    ],
}


def entry_of(data):
    (entry,) = read_pdf(data, "paper.pdf", ListingSettings(), Report())
    return entry


@pytest.mark.parametrize("layout", BYLINES)
def test_authors_are_told_from_all_else(layout):
    assert entry_of(pdf(TITLE, *BYLINES[layout], *rest())).fields == {
        "title": "Counting Moths by Lantern Light",
        "authors": NAMES,
        "abstract": WHOLE_ABSTRACT,
    }


def test_accents_drawn_apart_are_composed():
    byline = text(170, 140, "Ren", 0.05, "´", -0.39, "ee M", 0.08, "¨", -0.42, "uller and Ida Noor")
    assert entry_of(pdf(TITLE, byline, *rest())).fields["authors"] == ["Renée Müller", "Ida Noor"]


def test_a_masthead_a_stamp_and_a_footnote_mark_are_no_part_of_the_title():
    data = pdf(
        text(150, 50, "Journal of Night Insects", size=19),
        text(0, 792, "arXiv:2601.00001v1 [q-bio] 1 Jan 2026", size=20, state="0 1 -1 0 30 300 Tm"),
        text(150, 100, "Counting Moths by Lantern Light:", size=17),
        text(190, 120, "One Whole Summer", ("^", "1"), size=17),
        *BYLINES["only space between"],
        *rest(),
    )
    assert entry_of(data).fields["title"] == "Counting Moths by Lantern Light: One Whole Summer"


def test_a_title_in_capitals_takes_its_case_from_the_properties():
    data = pdf(
        text(150, 100, "COUNTING MOTHS WITH LIDAR", size=15), *BYLINES["only space between"], *rest()
    ).replace(b"trailer\n<<", b"trailer\n<</Info 3 0 R")
    stated = data.replace(b"/Type/Page/Parent", b"/Title(Counting Moths with LiDAR)/Type/Page/Parent")
    assert entry_of(stated).fields["title"] == "Counting Moths with LiDAR"


def test_an_abstract_may_run_in_or_lack_its_heading():
    head = [TITLE, *BYLINES["only space between"]]
    run_in = [
        text(150, 280, ("bold", "Abstract. "), ABSTRACT[0], size=9),
        *rest(heading=())[1:],
        text(150, 313, "Keywords: moths, lanterns", size=9),
    ]
    for drawn in (run_in, rest(heading=())):
        assert entry_of(pdf(*head, *drawn)).fields["abstract"] == WHOLE_ABSTRACT


def test_damage_anywhere_gives_an_entry_and_no_error():
    chance, whole = random.Random(1), paper("Counting Moths by Lantern Light")
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(chance.choice((1, 5, 40))):
            data[chance.randrange(len(data))] = chance.choice(b"0123456789-. <>/")
        entry = entry_of(bytes(data))
        assert entry.left_out or (entry.fields["title"] and entry.fields["authors"])


def test_a_ligature_that_became_a_sign_is_spelt_out():
    title = text(150, 100, "So!ware for R&D on Moths at Q&a Time", size=17, font="bold")
    entry = entry_of(pdf(title, *BYLINES["only space between"], *rest()))
    assert entry.fields["title"] == "Software for R&D on Moths at Q&a Time"
