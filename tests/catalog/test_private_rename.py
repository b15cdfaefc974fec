import re
from dataclasses import replace

import pytest

from paperportal.catalog.ledger.file import dump_ledger
from paperportal.diagnostics import PortalError
from paperportal.model import LeftOut, Link, Source
from paperportal.text.names.parsing import parse_name
from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, WRENS, listing, record

RENAME = "- person: Ida Noorvik\n  name: Alex Sandell\n  private: true\n"


def traces(portal, pattern="noorvik|\\bida\\b"):
    return re.findall(f".{{0,30}}(?:{pattern}).{{0,30}}", repr(portal.catalog), re.IGNORECASE)


def everywhere():
    profile = replace(SPARSE.authors[0], ids=("openreview:~Ida_Noorvik1", "orcid:0000-0002-1825-0097"))
    records = [
        replace(SPARSE, authors=(profile, SPARSE.authors[1]), source=Source("", 0, 0, "noorvik2025sparse")),
        record(SPARSE.title, "Noorvik, I.; Brandvold, T.", doi=SPARSE.doi),
        replace(
            GLACIER,
            abstract="As Ida Noorvik showed. "
            "See [the code](https://example.org/ida-noorvik/ice) and NOORVIK, Ida.",
            links=(Link("code", "Code", "https://example.org/IdaNoorvik/ice"),),
        ),
        replace(BIRDS, editors=(parse_name("Ida Noorvik"),), keywords=("Ida Noorvik",)),
        record("Forty Years of Measuring Ice on Foot and from Orbit with Ida Noorvik", "Sunna Eklof"),
    ]
    talk = LeftOut(Source("ida-noorvik.bib", 5, 6), "Keynote by Ida Noorvik", "a talk")
    return replace(listing("ida-noorvik.bib", records), left_out=(talk,))


def test_the_old_name_is_nowhere_in_the_catalogue(any_portal):
    portal = any_portal.build(everywhere())
    feed = portal.papers["sparse-nets-for-small-devices"].feed_id
    portal.corrections = RENAME
    portal.build(everywhere())
    assert (traces(portal), portal.warnings) == ([], [])
    person, paper = portal.people["alex-sandell"], portal.papers["sparse-nets-for-small-devices"]
    assert (person.variants, person.ids) == (("Alex Sandell",), ("orcid:0000-0002-1825-0097",))
    assert (len(person.papers), paper.citation_key, paper.feed_id) == (2, "sandell2025sparse", feed)
    assert portal.papers["counting-glaciers-from-orbit"].abstract == (
        "As Alex Sandell showed. See the code and Alex Sandell."
    )
    assert portal.catalog.redirects == {}


def test_it_does_not_depend_on_how_the_papers_titles_sort(portal):
    """By title "Deep Nets" comes first, and by id "deep-learning"."""
    portal.corrections = RENAME
    titles = "Deep Nets for Tides", "Deep learning of Bird Song", "eBird Counts of Gulls", "Tides at Night"
    portal.build(*(record(title, "Ida Noorvik; Tomas Brandvold") for title in titles))
    assert (len(portal.people["alex-sandell"].papers), traces(portal)) == (4, [])


def test_earlier_redirects_and_notices_go_too_and_the_ledger_keeps_only_hashes(portal):
    others = record(WRENS.title, "Ada Noorvik"), record("In Honour of Ida Noorvik", "Wei Li")
    portal.build(SPARSE, *others)
    portal.corrections = "- same_people: [ida-noorvik, ada-noorvik]\n" + RENAME.replace(
        "Ida Noorvik", "ida-noorvik"
    )
    portal.build(SPARSE, others[0])
    assert (traces(portal), portal.warnings) == ([], [])
    assert "noorvik" not in dump_ledger(portal.ledger).lower()
    assert len(portal.people["alex-sandell"].papers) == 2


def test_the_forgotten_address_is_given_to_nobody_else(portal):
    portal.build(SPARSE)
    portal.corrections = RENAME
    portal.build(SPARSE)
    portal.corrections = ""
    portal.build(record(SPARSE.title, "Alex Sandell; Tomas Brandvold", doi=SPARSE.doi), GLACIER)
    assert "authors/ida-noorvik/" not in portal.pages() | set(portal.catalog.redirects) | set(portal.gone)


def test_it_also_works_when_the_listing_is_corrected_at_the_same_time(portal):
    portal.build(SPARSE)
    portal.corrections = RENAME
    portal.build(record(SPARSE.title, "Alex Sandell; Tomas Brandvold", doi=SPARSE.doi))
    assert (traces(portal), portal.warnings) == ([], [])
    assert "alex-sandell" in portal.people


def test_someone_who_has_published_under_both_names_keeps_the_new_address(any_portal):
    records = SPARSE, GLACIER, record(WRENS.title, "Alex Sandell")
    any_portal.build(*records)
    any_portal.corrections = "- same_people: [Ida Noorvik, Alex Sandell]\n" + RENAME
    assert len(any_portal.build(*records).people["alex-sandell"].papers) == 3
    assert traces(any_portal) == []
    any_portal.corrections = ""
    assert len(any_portal.build(*records).people["alex-sandell"].papers) == 1


def test_a_new_name_that_contains_the_old_one_is_not_replaced_again(portal):
    portal.corrections = RENAME.replace("Alex Sandell", "Ida Noorvik Dahl")
    [paper] = portal.build(replace(SPARSE, abstract="Ida Noorvik Dahl, once Ida Noorvik.")).catalog.papers
    assert paper.abstract == "Ida Noorvik Dahl, once Ida Noorvik Dahl."


def test_a_namesake_keeps_their_name_and_the_build_stops_until_it_is_clear_who_is_meant(portal):
    portal.corrections = f"- {{author: Ida Noorvik, of: {GLACIER.title}, is: someone else}}\n" + RENAME
    with pytest.raises(PortalError, match="matches 2 people"):
        portal.build(SPARSE, GLACIER)
    portal.corrections = portal.corrections.replace(
        "person: Ida Noorvik", f"person: {{name: Ida Noorvik, paper: {SPARSE.doi}}}"
    )
    portal.build(SPARSE, GLACIER)
    assert [paper.authors[n].name.full for paper, n in zip(portal.catalog.papers, (1, 0), strict=True)] == [
        "Ida Noorvik",
        "Alex Sandell",
    ]
    assert [item.code for item in portal.diagnostics] == ["rename-namesake"]


def test_a_publishers_link_with_the_old_family_name_is_pointed_out(portal):
    portal.corrections = RENAME
    portal.build(replace(SPARSE, links=(Link("pdf", "PDF", "https://example.org/v1/noorvik25a.pdf"),)))
    [note] = portal.diagnostics
    assert (note.code, "noorvik25a.pdf" in note.message) == ("rename-link", True)


def respelt(name):
    return record(SPARSE.title, f"{name}; Tomas Brandvold", doi=SPARSE.doi)


@pytest.mark.parametrize("called", ["Ida Noorvik", "ida-noorvik"])
@pytest.mark.parametrize("spelling", ["Ida M. Noorvik", "I. Noorvik", "Alex Sandell"])
def test_the_rename_follows_a_name_that_the_listing_respells(portal, called, spelling):
    portal.build(SPARSE)
    portal.corrections = RENAME.replace("Ida Noorvik", called)
    portal.build(SPARSE)
    for _ in range(2):
        portal.build(respelt(spelling))
        assert (traces(portal), portal.warnings) == ([], [])
        assert portal.people["alex-sandell"].papers == ("sparse-nets-for-small-devices",)


@pytest.mark.parametrize(
    ("remedy", "shown"),
    [("- same_people: [alex-sandell, Zoe Quill]\n", "Alex Sandell"), ("  hide: true\n", "Zoe Quill")],
)
def test_a_spelling_past_recognition_stops_the_build_until_the_owner_decides(portal, remedy, shown):
    portal.build(SPARSE)
    portal.corrections = RENAME
    portal.build(SPARSE)
    with pytest.raises(PortalError, match=r"no longer found.*Zoe Quill"):
        portal.build(respelt("Zoe Quill"))
    portal.corrections += remedy
    for _ in range(2):
        portal.build(respelt("Zoe Quill"))
        assert portal.papers["sparse-nets-for-small-devices"].authors[0].name.full == shown


@pytest.mark.parametrize("comeback", [SPARSE, record("Another Paper Altogether", "Ida Noorvik")])
def test_the_new_address_outlasts_a_time_without_papers(portal, comeback):
    portal.corrections = RENAME
    portal.build(SPARSE, WRENS)
    portal.build(WRENS)
    assert "authors/alex-sandell/" in portal.gone
    assert traces(portal) == []
    portal.build(comeback, WRENS)
    assert "alex-sandell" in portal.people
    assert traces(portal) == []
