"""Headers that compete, that are phrases, or that spread the authors over columns."""

import pytest

from tests.readers.test_tables import MOTHS, POOLS


@pytest.mark.parametrize(
    ("header", "other"),
    [
        ("Paper Title", "Dr."),
        ("Paper Title", "Head of Sales"),
        ("Title of your talk", "Ms"),
        ("Paper", "Prof."),
    ],
)
def test_a_persons_title_is_not_the_papers(read, header, other):
    reading = read("a.csv", f"Title,Authors,{header}\n{other},Ida Noor,{MOTHS}\n")
    assert reading.titles == [MOTHS]
    assert f"title from {header} rather than Title" in reading.notes[0]


def test_a_paper_about_titles_is_no_header(read):
    text = f"A Good Title Matters,Ida Noor,Poster\n{MOTHS},Kai Zhou,Poster\n{POOLS},Ada Lim,Oral\n"
    assert read("a.csv", text).titles == ["A Good Title Matters", MOTHS, POOLS]


def test_a_salutation_never_stands_in_for_a_missing_title(read):
    reading = read("a.csv", f"ID,Title,Authors,Paper Title\n1,Dr.,Ida Noor,{MOTHS}\n2,Ms.,Kai Zhou,\n")
    assert (reading.titles, reading.reasons) == ([MOTHS], ["no title"])


def test_content_beats_a_more_specific_header(read):
    reading = read("a.csv", f"Paper name,Title,Author names,Authors\n12.pdf,{MOTHS},2,Ida Noor\n")
    assert (reading.titles, reading.names) == ([MOTHS], ["Ida Noor"])


def test_hotcrp_lists_an_author_a_row_and_contacts_among_them(read):
    text = (
        "paper,title,first,last,email,affiliation,iscontact\n"
        f"7,{MOTHS},Rex,Clerk,,Office,nonauthor\n7,{MOTHS},Ida,Noor,i@example.org,Fjord Lab,yes\n"
        f"7,{MOTHS},Roy,Clerk,,Office,nonauthor\n7,{MOTHS},Kai,Zhou,,Reef Lab,\n8,{POOLS},Ada,Lim,,,\n"
    )
    reading = read("a.csv", text)
    assert (reading.titles, reading.names) == ([MOTHS, POOLS], ["Ida Noor", "Kai Zhou"])
    assert (reading.first.source.id, reading.first.authors[1].affiliations) == ("7", ("Reef Lab",))
    assert "Office" not in repr(reading.listing)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Presenter,Co-authors", 'Ida Noor,"Kai Zhou, Ada Lim"'),
        ("Authors,Other authors", "Ida Noor and Kai Zhou,Ada Lim"),
        ("Speaker,Co-author 1,Co-author 2", "Ida Noor,Kai Zhou,Ada Lim"),
        ("Your name,Names of your co-authors (if any)", "Ida Noor,Kai Zhou; Ada Lim"),
        ("Corresponding author,Co-authors", "Ida Noor,Kai Zhou; Ada Lim"),
        ("Presenter,Co-authors", "Kai Zhou,Ida Noor; Kai Zhou; Ada Lim"),
        ("Presenter,Authors,Co-authors", "Kai Zhou,Ida Noor; Kai Zhou; Ada Lim,Ada Lim"),
    ],
)
def test_co_authors_follow_the_first_author(read, header, cells):
    assert read("a.csv", f"Title,{header}\n{MOTHS},{cells}\n").names == ["Ida Noor", "Kai Zhou", "Ada Lim"]


@pytest.mark.parametrize(
    ("title", "authors"),
    [
        ("Title of your paper", "Full list of authors (in order)"),
        ("1. What is the title of the submission?", "Who are the authors?"),
        ("Title - max 20 words", "Please list all author names in order"),
        ("Titre de votre communication", "Liste complète des auteurs"),
        ("Title to be printed in the booklet", "Authors to be printed in the booklet"),
    ],
)
def test_a_header_may_be_a_phrase(read, title, authors):
    text = (
        f"Timestamp,{title},{authors},Link to the PDF\n1,{MOTHS},Ida Noor; Kai Zhou,https://example.org/a\n"
    )
    reading = read("a.csv", text)
    assert (reading.titles, reading.names) == ([MOTHS], ["Ida Noor", "Kai Zhou"])
    assert [link.kind for link in reading.first.links] == ["pdf"]


@pytest.mark.parametrize(
    "header",
    ["Comments on the abstract", "Authors with a conflict", "Comments for the authors", "Your job title",
     "Name of the reviewer", "Your name", "Keywords for reviewers"],
)  # fmt: skip
def test_a_phrase_about_something_else_is_not_read(read, header):
    assert "Viewer" not in repr(read("a.csv", f"Title,Year,{header}\n{MOTHS},2025,Rex Viewer\n").listing)


@pytest.mark.parametrize(
    ("header", "is_read"),
    [
        ("Final abstract", True),
        ("Short abstract for the website", True),
        ("Abstract to be printed in the booklet", True),
        ("Abstract for the programme committee", False),
        ("Notes for the website", False),
    ],
)
def test_a_header_may_say_which_abstract_it_holds(read, header, is_read):
    reading = read("a.csv", f"Title,Authors,{header}\n{MOTHS},Ida Noor,We count moths.\n")
    assert bool(reading.first.abstract) is is_read


@pytest.mark.parametrize("field", ["track", "session"])
def test_a_name_beats_the_number_beside_it(read, field):
    reading = read("a.csv", f"#,{field} #,{field} name,title,authors\n7,1,Short Papers,{MOTHS},Ida Noor\n")
    assert getattr(reading.records[0], field) == "Short Papers"
