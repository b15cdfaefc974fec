import pytest

from paperportal.text.venues import short_venue, venue_labels

LONG = "International Conference on Moss Logic"


@pytest.mark.parametrize(
    ("venue", "label"),
    [
        ("ICML 2026", "ICML"),
        ("ICML2026", "ICML"),
        ("MossIPS'24", "MossIPS"),
        ("ICML 2025 Poster", "ICML"),
        ("ICML.cc/2025/Conference", "ICML"),
        (f"Proceedings of the 42nd {LONG}", LONG),
        (f"Forty-second {LONG}", LONG),
        (f"{LONG}, Oslo, Norway, July 3-5, 2024", LONG),
        (f"2024 IEEE {LONG} (ICML)", "ICML"),
        (f"5th {LONG}, ICML 2017, Oslo, Norway, April 24-26, 2017, Conference Track Proceedings", "ICML"),
        (f"ICML '19: Proceedings of the {LONG}", "ICML"),
        ("Advances in Moss Processing Systems 35", "Advances in Moss Processing Systems"),
        ("Actes de la 28e Conférence sur les Mousses. Volume 1 : articles", "Conférence sur les Mousses"),
        ("Conference on Moss, Lichen, and Ferns 2024", "Conference on Moss, Lichen, and Ferns"),
        ("Workshop on Ferns (ICML 2024)", "Workshop on Ferns (ICML)"),
        ("ICML 2024 Workshop on Ferns", "ICML Workshop on Ferns"),
        ("Proceedings of the Moss Society", "Proceedings of the Moss Society"),
        ("Annual Review of Moss", "Annual Review of Moss"),
        ("arXiv preprint arXiv:2101.00001", "arXiv"),
        ("ArXiv:quant-ph/0502177 [cs]", "arXiv"),
        ("CoRR abs/2101.00001", "CoRR"),
        ("bioRxiv 2020.01.01.123456", "bioRxiv"),
        ("arXiv Readers' Workshop", "arXiv Readers' Workshop"),
        ("First Light", "First Light"),
        ("2024", "2024"),
        ("", ""),
    ],
)
def test_a_venue_loses_its_edition_year_and_place(venue, label):
    assert short_venue(venue) == label


def test_a_long_name_meets_an_acronym_that_the_collection_uses():
    venues = ["ICML 2026", LONG, f"Proceedings of the 42nd {LONG}", LONG.lower()]
    assert set(venue_labels(venues).values()) == {"ICML"}
    assert venue_labels([LONG]) == {LONG: LONG}


def test_an_acronym_may_take_more_than_initials():
    venues = ["MossIPS", "Advances in Moss Image Processing Systems 35"]
    assert set(venue_labels(venues).values()) == {"MossIPS"}


def test_an_acronym_that_fits_two_names_takes_neither():
    venues = ["ICML", LONG, "International Conference on Maritime Law"]
    assert venue_labels(venues) == {venue: venue for venue in venues}


def test_a_workshop_is_not_its_host():
    labels = venue_labels(["ICML", f"Workshop on Ferns at the {LONG}", f"Findings of the {LONG}"])
    assert len(set(labels.values())) == 3


def test_a_meeting_named_after_its_acronym_takes_it():
    assert set(venue_labels(["MOSS", "Thirty-First MOSS Conference on Ferns"]).values()) == {"MOSS"}


def test_the_neatest_spelling_is_the_label():
    venues = ["Journal of moss", "Journal of Moss.", "Journal of Moss", "JOURNAL OF MOSS"]
    assert set(venue_labels(venues).values()) == {"Journal of Moss"}
