import pytest

from paperportal.readers.decisions.wording import verdict_of
from paperportal.text.names.bylines import split_authors
from tests.page_reader.layouts import read

TITLES = [f"Trimming {things} with a Small Gauge" for things in ("Wicks", "Sails", "Hedges", "Networks")]


@pytest.mark.parametrize("joint", ["", " ", "\n"])
@pytest.mark.parametrize("tabs", ["Accept (oral)", "Accept (oral)\nAccept (poster)\nReject"])
def test_each_entry_of_a_review_site_has_its_own_fate(joint, tabs):
    rows = [
        ("Published: 2 May 2025, Last Modified: 9 May 2025", "LCLS 2025 Spotlight"),
        ("Published: 2 May 2025, Last Modified: 9 May 2025", "LCLS 2025 Poster"),
        ("3 Feb 2025 (modified: 9 May 2025)", "Submitted to LCLS 2025"),
        ("3 Feb 2025 (modified: 1 Apr 2025)", "LCLS 2025 Conference Withdrawn Submission"),
    ]
    cards = [
        f"{title}\nIda Noor, Bo Li\n{joint.join([*row, 'Readers: Everyone'])}\nShow details"
        for title, row in zip(TITLES, rows, strict=True)
    ]
    entries, report = read("\n".join([tabs, *cards]))
    decisions = [entry.fields["decision"] for entry in entries]
    assert decisions[:2] == ["Spotlight", "Poster"]
    assert [verdict_of(decision) for decision in decisions[2:]] == ["undecided", "withdrawn"]
    assert (entries[0].fields["venue"], report.warnings) == ("LCLS 2025", [])


def test_a_citation_may_have_a_status_for_its_year():
    entries, _ = read(
        f"Noor, I., & Li, B. (2024). {TITLES[0]}. Tidal Letters, 4(2), 11-19.\n"
        f"Stone, M. (in press). {TITLES[1]}. Tidal Letters.\n"
        f"Green, A. (under review). {TITLES[2]}.\n"
        f"Li, B. (2025). {TITLES[3]}. Manuscript submitted for publication.\n"
    )
    assert [entry.fields["title"].rstrip(".") for entry in entries] == TITLES
    decisions = [entry.fields.get("decision") for entry in entries]
    assert decisions == [None, None, "under review", "submitted for publication"]
    assert entries[1].fields["authors"] == ["Stone, M."]


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("Ida Noor, TU Lindholm", ["Ida Noor (TU Lindholm)"]),
        ("Ida Noor, Oslo Tech; Bo Li, Harlow Brandt", ["Ida Noor (Oslo Tech)", "Bo Li (Harlow Brandt)"]),
        (
            "Ida Noor and Bo Li, Harlow Brandt; Al Green, MIT and Orrin Vance",
            ["Ida Noor (Harlow Brandt)", "Bo Li (Harlow Brandt)", "Al Green (MIT and Orrin Vance)"],
        ),
        ("Prieto Vega, Mary; Bo Li, MIT", ["Prieto Vega, Mary", "Bo Li (MIT)"]),
        ("Ida Noor and Bo Li, Kwame Adjetey", ["Ida Noor", "Bo Li", "Kwame Adjetey"]),
        (
            "Noor I, Li B, Orr AW 3rd, Zhou K, Lim A, Doe J",
            "Noor I|Li B|Orr AW 3rd|Zhou K|Lim A|Doe J".split("|"),
        ),
        ("Ida Noor, TU Wei", ["Ida Noor", "TU Wei"]),
    ],
)
def test_the_order_of_a_byline_shows_which_words_are_places(byline, authors):
    assert split_authors(byline) == authors


def test_the_menu_that_comes_back_under_each_paper_is_no_paper():
    menu = "view\nother editions (open access)\nexport record\n"
    entries, report = read("".join(f"Ida Noor, Bo Li:\n{title}. 1-9\n{menu}" for title in TITLES[:3]))
    assert ([entry.fields["title"] for entry in entries], report.warnings) == (TITLES[:3], [])
