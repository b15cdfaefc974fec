import random

import pytest

from benchmarks.layouts import WITH_ABSTRACTS, load
from tests.page_reader.layouts import read
from tests.page_reader.listings import institute_page, mistakes

HEAD = "Lanterns lose a third of their light to soot. We propose a wick that burns it, and meas"
TAIL = "ure the gain in forty lighthouses over two winters. The light reaches half as far again."
ABSTRACT = f"{HEAD}… (voir plus){TAIL}"
END = "2025-03-01\nLantern Letters (publié)\ndoi.org"
FIRST = f"Publications\n\nWicks That Burn Their Own Soot\nIda Noor\nBo Li\n{ABSTRACT}\n{END}"


def records(*lines):
    """What is read of the lines, which follow one whole record."""
    entries, report = read("\n".join([FIRST, *lines]))
    assert report.warnings == []
    return [entry.fields for entry in entries[1:]]


@pytest.mark.parametrize(
    "fold",
    [
        "Jon Doe … (voir 2 de plus)",
        "Jon Doe... (see 12 more)",
        "Jon Doe … (see 1 more)Jon Doe",
        "Jon Doe … (voir 2 de plus)\nJon Doe",
        "Jon Doe\n… (voir 2 de plus)",
        "Jon Doe\n…\n(see 2 more)\nJon Doe",
        "Jon Doe (voir moins)",
        "Jon Doe\n(see less)",
    ],
)
def test_the_fold_in_a_list_of_authors_vanishes(fold):
    [found] = records("Tides under the Ice", "Mia Stone", fold, "Al Green", ABSTRACT, END)
    assert found["authors"] == ["Mia Stone", "Jon Doe", "Al Green"]


def test_the_fold_vanishes_from_a_saved_page_too():
    lines = [
        *FIRST.split("\n"),
        "Tides under the Ice",
        "Jon Doe … (see 1 more)",
        "Jon Doe",
        "Al Green",
        END[:10],
    ]
    entries, _ = read("".join(f"<div>{line}</div>" for line in lines), "html")
    assert [entry.fields["authors"] for entry in entries] == [["Ida Noor", "Bo Li"], ["Jon Doe", "Al Green"]]


@pytest.mark.parametrize(
    "marker",
    ["…\n(voir plus)\n", "\n… (see more)\n", "\n…\n(see more)", "… (voir plus)\n", "…\n\n(see more)\n\n"],
)
def test_line_breaks_round_the_marker_go_with_it(marker):
    [found] = records("Tides under the Ice", "Mia Stone", HEAD + marker + TAIL, END)
    assert found["abstract"] == HEAD + TAIL


def test_a_space_that_went_with_the_line_break_comes_back():
    [found] = records("Tides under the Ice", "Mia Stone", "We show a simple…\n(see more)\nway to do it.", END)
    assert found["abstract"] == "We show a simple way to do it."


def test_lines_keep_their_numbers_after_a_marker_that_took_several():
    text = FIRST.replace("… (voir plus)", "…\n(voir plus)\n") + f"\nTides under the Ice\nMia Stone\n{END}"
    assert [entry.line for entry in read(text)[0]] == [3, 12]


def test_a_marker_with_nothing_behind_it_does_not_take_the_next_line():
    one, two = records(
        "Tides under the Ice", "Mia Stone", f"{HEAD}… (see more)", "Seeing in the Dark", "Bo Li"
    )
    assert (one["abstract"], two["title"]) == (HEAD, "Seeing in the Dark")


@pytest.mark.parametrize(
    "name",
    [
        "Both Okoro",
        "Less Harrow",
        "Carla Di Via",
        "The Anh Vo",
        "Daya Rao",
        "Mit Shah",
        "The Open Tide Laboratory",
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_unusual_author_is_no_title(name, place):
    authors = ["Mia Stone", "Al Green"]
    authors.insert(place, name)
    [found] = records("Tides under the Ice", *authors, ABSTRACT, END)
    assert found["authors"] == authors


def test_a_record_may_still_end_with_its_authors():
    found = records(
        "Tides under the Ice", "Mia Stone", "Learning to See in the Dark", "Al Green", ABSTRACT, END
    )
    assert [one["authors"] for one in found] == [["Mia Stone"], ["Al Green"]]


@pytest.mark.parametrize(
    "more",
    [
        "Methods: We used a register of wicks.\nResults: Most of them smoke, and some do not.",
        "METHODS\nA register of wicks was searched.\nRESULTS\nMost of them smoke.",
        "Our contributions are:\n- a register of wicks\n- a test for soot",
        "Earlier work on Davy-style\nlamps left the wick as it was.",
        "\nThe code is at https://example.org/wick.",
    ],
)
def test_an_abstract_may_take_several_lines(more):
    [found] = records("Tides under the Ice", "Mia Stone", f"Background: {ABSTRACT}", more, END)
    assert found["abstract"].split()[-2:] == more.split()[-2:]
    assert found["date"] == "2025-03-01"


@pytest.mark.parametrize("above", [[], ["2024-01-01"]])
def test_a_title_alone_is_not_the_venue_of_the_paper_above(above):
    alone = "A Wick That Nobody Has Yet Lit"
    found = records(
        "Tides under the Ice", "Bo Li", ABSTRACT, *above, alone, "Seeing in the Dark", "Bo Li", END
    )
    assert [one["title"] for one in found] == ["Tides under the Ice", alone, "Seeing in the Dark"]


def test_a_short_last_record_is_read_and_a_footer_is_not():
    assert records("Tide Models", "Mia Stone") == [{"title": "Tide Models", "authors": ["Mia Stone"]}]
    assert records("Page suivante", "", "Nous Joindre", "Notre équipe", "Salle de presse", "© 2026") == []


def test_the_menus_round_the_list_are_no_records():
    menu = (
        "Aller vers le contenu\nÀ propos\nNotre équipe\nPublications\nNous publions des centaines de textes."
    )
    foot = "Page suivante\n2\nAbonnez-vous à notre infolettre\nMontréal, QC\nSuivez-nous\nBluesky"
    body = FIRST.partition("\n\n")[2]
    entries, report = read("\n".join([menu, "Rechercher", body, body, body, foot]))
    assert ([entry.fields["title"][:5] for entry in entries], report.warnings) == (["Wicks"] * 3, [])


def test_a_section_of_records_with_authors_alone_is_no_menu():
    entries, _ = read(f"Preprints and papers 2026\nTides under the Ice\nMia Stone\n{FIRST}\n{FIRST}\n{FIRST}")
    assert len(entries) == 4


def test_real_papers_are_read_back_with_parts_missing_at_random(data):
    chance = random.Random(0)
    papers = chance.sample(load(WITH_ABSTRACTS[0], paragraphs=True), 300)
    missed, _ = mistakes(*institute_page(papers, chance, missing=0.2))
    assert len(missed) <= 3
