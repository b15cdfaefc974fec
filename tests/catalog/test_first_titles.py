"""A title that a listing edits still counts for who is who as it was first published."""

from paperportal.catalog.ledger.file import dump_ledger
from tests.catalog.scenes import GLACIER, TIDES, Portal, bare, record

FIRST, EDITED = "Quantum Glacier Kernels Revisited by Boat", "Quantmu Glcaier Kenrels Revisited by Boat"
OTHERS = [
    record("Quantum Glacier Kernels from Orbit", "Wei Li; Ida Noor"),
    record("Moss", "Bo Li; Wei Wang"),
    record("Ferns", "Na Li; Wei Zhang"),
    record("Lichen", "Xu Li; Wei Liu"),
]


def namesakes(portal, title):
    people = portal.build(*OTHERS, record(title, "Sven Ueda; Wei Li")).people.values()
    return [len(person.papers) for person in people if person.name.full == "Wei Li"]


def kept(portal):
    return [
        entry.first_title
        for own in portal.ledger.sections.values()
        for entry in own.values()
        if entry.first_title
    ]


def test_an_edited_title_moves_no_paper_to_a_namesake(portal):
    assert namesakes(Portal(), EDITED) == [1, 1]
    for title, first in ((FIRST, []), (EDITED, [FIRST]), (f"{EDITED}s", [FIRST]), (FIRST, [])):
        assert namesakes(portal, title) == [2]
        assert kept(portal) == first


def test_a_working_title_or_a_corrected_one_is_not_kept(portal):
    portal.corrections = f"- {{paper: {GLACIER.title}, title: A Census of Ice}}"
    portal.build(bare(TIDES), GLACIER)
    portal.corrections = ""
    portal.build(record("Carbon in Estuaries", abstract=TIDES), record(GLACIER.title, "Mirela Okonkwo"))
    assert not portal.gone.keys() - {"authors/ida-noorvik/"}
    assert kept(portal) == []


def test_a_private_rename_takes_first_titles_out_of_the_ledger(portal):
    portal.build(GLACIER, record("Forty Years of Ice with Ida Noorvik", "Sunna Eklof", doi="10.1000/ice"))
    records = GLACIER, record("Forty Years of Ice", "Sunna Eklof", doi="10.1000/ice")
    assert kept(portal.build(*records)) == ["Forty Years of Ice with Ida Noorvik"]
    portal.corrections = "- {person: Ida Noorvik, name: Alex Sandell, private: true}"
    assert "Noorvik" not in dump_ledger(portal.build(*records).ledger)
