from dataclasses import replace

import pytest

from paperportal.diagnostics import PortalError
from paperportal.model import Link
from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, TIDES, WRENS, bare, listing, record

SPARSE_ID, BIRDS_ID = "sparse-nets-for-small-devices", "birdsong-on-one-milliwatt"
WRENS_ID = "listening-for-wrens-with-tiny-computers"


@pytest.mark.parametrize(
    "name",
    [SPARSE_ID, f"papers/{SPARSE_ID}/", "sparse NETS for small devices!", "https://doi.org/10.1000/SPARSE"],
)
def test_a_paper_is_named_by_id_title_or_doi(any_portal, name):
    any_portal.corrections = f"- paper: {name}\n  title: Thin Nets"
    assert any_portal.build(SPARSE, BIRDS).papers[SPARSE_ID].title == "Thin Nets"


def test_values_are_taken_as_typed_and_an_empty_one_clears(portal):
    links = (
        Link("doi", "DOI", "https://doi.org/10.1000/sparse"),
        Link("code", "Code", "https://example.org/c"),
    )
    portal.corrections = f"""
- paper: {SPARSE_ID}
  title: No
  room: 010
  pages: 12–34
  date: 2026-02-03
  start: 2026-02-03 11:00
  venue:
  doi: 10.1000/Thin
  keywords: pruning; phones
  links: {{pdf: "https://example.org/a b.pdf", code: ""}}
  abstract: |
    One line
    and its end.

    Another.
"""
    paper = portal.build(replace(SPARSE, links=links)).papers[SPARSE_ID]
    assert (paper.title, paper.room, paper.pages, paper.venue) == ("No", "010", "12-34", "")
    assert (paper.year, paper.date, paper.start) == (2026, "2026-02-03", "2026-02-03T11:00:00")
    assert paper.keywords == ("pruning", "phones")
    assert paper.abstract == "One line and its end.\n\nAnother."
    assert [link.url for link in paper.links] == [
        "https://example.org/a%20b.pdf",
        "https://doi.org/10.1000/thin",
    ]
    assert paper.records[0].title == SPARSE.title


def test_a_bare_abstract_can_be_given_its_title_and_authors(any_portal):
    any_portal.corrections = (
        "- paper: tidal-flats-store-carbon\n  title: Mud\n  authors: bell moss, Ida Noorvik"
    )
    [paper] = any_portal.build(bare(TIDES)).catalog.papers
    assert (paper.title, paper.title_inferred, paper.citation_key) == ("Mud", False, "moss2025mud")
    assert [author.name.full for author in paper.authors] == ["bell moss", "Ida Noorvik"]


def test_a_corrected_byline_keeps_affiliations_and_ties_the_records_names(portal):
    portal.corrections = f"- paper: {BIRDS_ID}\n  authors: [Sunna Eklöf, Yara Quennell]"
    [paper] = portal.build(record(BIRDS.title, "Pavel Drahos; Sunna Eklof (Fjord University)")).catalog.papers
    assert paper.authors[0].affiliations == ("Fjord University",)
    assert [author.person for author in paper.records[0].authors] == ["", "sunna-eklof"]


def test_setting_a_field_settles_the_conflict_about_it(portal):
    records = SPARSE, record(SPARSE.title, "Ida Noorvik; Jonas Brandvold", doi=SPARSE.doi)
    assert [item.code for item in portal.build(*records).diagnostics] == ["author-conflict"]
    portal.corrections = f"- paper: {SPARSE_ID}\n  authors: [Ida Noorvik, Tomas Brandvold]"
    assert portal.build(*records).diagnostics == []


def test_a_chosen_id_and_key_leave_a_redirect_and_the_feed_id(portal):
    feed = portal.build(SPARSE, BIRDS).papers[SPARSE_ID].feed_id
    portal.corrections = (
        f"- {{paper: {SPARSE_ID}, id: thin, citation_key: Thin25}}\n- {{paper: thin, award: Best}}"
    )
    paper = portal.build(SPARSE, BIRDS).papers["thin"]
    assert (paper.citation_key, paper.feed_id, paper.award) == ("Thin25", feed, "Best")
    assert portal.catalog.redirects == {f"papers/{SPARSE_ID}/": "papers/thin/"}


def test_an_id_or_key_that_another_paper_has_is_refused(portal):
    portal.build(SPARSE, BIRDS)
    portal.corrections = f"- {{paper: {SPARSE_ID}, id: {BIRDS_ID}, citation_key: Drahos2025birdsong}}"
    assert [item.code for item in portal.build(SPARSE).warnings] == ["correction-conflict"] * 2
    assert portal.papers[SPARSE_ID].citation_key == "noorvik2025sparse"


def test_a_hidden_paper_leaves_no_page_person_notice_or_redirect(any_portal):
    any_portal.corrections = f"- same_papers: [{BIRDS_ID}, {WRENS_ID}]\n- paper: {WRENS_ID}\n  hide: yes"
    any_portal.build(SPARSE, BIRDS, WRENS)
    assert any_portal.pages() == {
        f"papers/{SPARSE_ID}/",
        "authors/ida-noorvik/",
        "authors/tomas-brandvold/",
        "venues/moth/",
        "years/2025/",
    }
    assert not any_portal.gone and not any_portal.catalog.redirects
    assert [entry.reason for entry in any_portal.catalog.left_out] == ["hidden by corrections.yml"] * 2


@pytest.mark.parametrize(
    "title", [GLACIER.title, f"{GLACIER.title}: A Census of All the Ice That Is Left in the World"]
)
def test_a_paper_hidden_by_title_stays_hidden_when_the_listing_fixes_a_typo_in_it(portal, title):
    typo = title.replace("Counting", "Conting")
    portal.corrections = f"- paper: '{typo}'\n  hide: true"
    portal.build(replace(GLACIER, title=typo)).build(replace(GLACIER, title=title))
    assert (portal.papers, portal.warnings) == ({}, [])


def test_a_status_outlasts_the_papers_record_and_hide_removes_the_notice(portal):
    portal.corrections = f"- paper: {SPARSE.doi}\n  status: retracted\n  notice: The data were wrong."
    assert portal.build(SPARSE, BIRDS).papers[SPARSE_ID].status == "retracted"
    gone = portal.build(BIRDS).gone[f"papers/{SPARSE_ID}/"]
    assert (gone.status, gone.notice, portal.warnings) == ("retracted", "The data were wrong.", [])
    portal.corrections = f"- {{paper: {SPARSE.title}, hide: true}}\n- {{person: Ida Noorvik, hide: true}}"
    assert set(portal.build(BIRDS).gone) == {"authors/tomas-brandvold/"}


def test_same_papers_survives_a_re_import_and_can_be_taken_back(any_portal):
    portal = any_portal.build(BIRDS, WRENS)
    portal.corrections = f"- same_papers: [{WRENS_ID}, {BIRDS_ID}]"
    for venue in ("MOTH", "Moth Conference", "Proceedings of MOTH"):
        portal.build(replace(BIRDS, venue=venue), replace(WRENS, pages=str(len(venue))))
        assert (list(portal.papers), portal.warnings) == ([WRENS_ID], [])
    portal.corrections = ""
    assert portal.build(BIRDS, WRENS).papers[BIRDS_ID].title == BIRDS.title


def test_same_papers_can_lead_a_vanished_address_to_its_successor(portal):
    portal.build(WRENS)
    portal.corrections = f"- same_papers: [{WRENS_ID}, {BIRDS_ID}]"
    assert portal.build(BIRDS).catalog.redirects[f"papers/{WRENS_ID}/"] == f"papers/{BIRDS_ID}/"


@pytest.mark.parametrize(
    "names",
    [
        "{title: Counting Glaciers from Orbit, listing: a.bib}, "
        "{title: Counting Glaciers from Orbit, listing: b.csv}",
        "counting-glaciers-from-orbit, {title: Counting Glaciers from Orbit, listing: b.csv}",
        "Counting Glaciers from Orbit",
        "Counting Glaciers from Orbit, Counting Glaciers from Orbit",
    ],
)
def test_two_records_with_one_title_can_be_kept_apart(any_portal, names):
    listings = listing("a.bib", [GLACIER]), listing("in/b.csv", [replace(GLACIER, room="B")])
    assert len(any_portal.build(*listings).papers) == 1
    any_portal.corrections = f"- different_papers: [{names}]"
    assert (len(any_portal.build(*listings).papers), any_portal.warnings) == (2, [])


def test_two_ids_stay_apart_when_a_re_import_would_merge_them(portal):
    portal.build(BIRDS, WRENS)
    portal.corrections = f"- different_papers: [{BIRDS_ID}, {WRENS_ID}]"
    portal.build(*(replace(one, doi="10.1000/wren", year=2025, abstract=TIDES) for one in (BIRDS, WRENS)))
    assert {name: paper.title for name, paper in portal.papers.items()} == {
        BIRDS_ID: BIRDS.title,
        WRENS_ID: WRENS.title,
    }


def test_different_wins_over_same_with_a_warning(portal):
    portal.corrections = (
        f"- same_papers: [{BIRDS_ID}, {WRENS_ID}]\n- different_papers: [{BIRDS_ID}, {WRENS_ID}]"
    )
    [warning] = portal.build(BIRDS, WRENS).warnings
    assert (warning.line, "line 2" in warning.message, len(portal.papers)) == (1, True, 2)


def test_a_name_correction_keeps_the_address_and_the_old_spelling(any_portal):
    any_portal.corrections = """
- person: Noorvik, Ida
  name: Norvik Dahl, Ida
  orcid: https://orcid.org/0000-0002-1825-0097
- person: Ida Norvik Dahl
  homepage: https://example.org/ida
  affiliations: Fjord University
"""
    person = any_portal.build(SPARSE, GLACIER).people["ida-noorvik"]
    assert (person.name.family, person.variants) == ("Norvik Dahl", ("Ida Noorvik", "Ida Norvik Dahl"))
    assert (person.ids, person.homepage) == (("orcid:0000-0002-1825-0097",), "https://example.org/ida")
    assert person.affiliations == ("Fjord University",)
    assert any_portal.papers[SPARSE_ID].authors[0].name == person.name


def test_same_people_joins_whole_pages_and_leaves_a_redirect(any_portal):
    any_portal.corrections = "- same_people: [sunna-eklof, Ida Noorvik]"
    any_portal.build(SPARSE, GLACIER, BIRDS)
    assert len(any_portal.people["sunna-eklof"].papers) == 3
    assert any_portal.catalog.redirects == {"authors/ida-noorvik/": "authors/sunna-eklof/"}


def test_different_people_splits_a_page_by_spelling(any_portal):
    records = SPARSE, GLACIER, record(WRENS.title, "I. Noorvik; Tomas Brandvold")
    assert len(any_portal.build(*records).people["ida-noorvik"].papers) == 3
    any_portal.corrections = "- different_people: [I. Noorvik, ida-noorvik]"
    any_portal.build(*records)
    assert any_portal.people["i-noorvik"].papers == (WRENS_ID,)
    assert any_portal.people["ida-noorvik"].variants == ("Ida Noorvik",)


def test_one_papers_author_can_be_someone_else_and_another_can_join_them(any_portal):
    records = SPARSE, GLACIER, record(WRENS.title, "Ida Noorvik"), record(BIRDS.title, "Ida Noorvik")
    any_portal.build(*records)
    any_portal.corrections = f"""
- author: Ida Noorvik
  of: {WRENS_ID}
  is: someone else
- author: Ida Noorvik
  of: {BIRDS.title}
  is: ida-noorvik-2
"""
    assert any_portal.build(*records).people["ida-noorvik-2"].papers == (BIRDS_ID, WRENS_ID)
    assert len(any_portal.people["ida-noorvik"].papers) == 2


def test_namesakes_on_one_paper_are_told_apart_by_position(portal):
    records = record(BIRDS.title, "Wei Li; Sunna Eklof; Wei Li"), SPARSE
    portal.corrections = f"- author: Wei Li\n  of: {BIRDS_ID}\n  is: Ida Noorvik\n"
    assert "'position: 1' or 'position: 3'" in portal.build(*records).warnings[0].remedy
    portal.corrections += "  position: 3"
    assert [a.person for a in portal.build(*records).papers[BIRDS_ID].authors][::2] == [
        "wei-li",
        "ida-noorvik",
    ]


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ("- {paper: sparse-net-for-small-device, award: Best}", SPARSE_ID),
        ("- {paper: Sparse Networks for Small Devices, award: Best}", SPARSE.title),
        ("- {person: Ida Norvik, homepage: 'https://example.org'}", "Ida Noorvik"),
        ("- same_people: [ida-noorvik, tomas-brandvolt]", "tomas-brandvold"),
        (f"- {{author: Wei Li, of: {SPARSE_ID}, is: someone else}}", "Ida Noorvik, Tomas Brandvold"),
        (f"- {{paper: {BIRDS_ID}, award: Best}}", "put the paper back"),
    ],
)
def test_a_correction_that_matches_nothing_is_a_warning_with_its_line_and_a_near_match(portal, entry, hint):
    portal.build(SPARSE, BIRDS)
    portal.corrections = f"format: 1\n\n{entry}"
    [warning] = portal.build(SPARSE).warnings
    assert (warning.code, warning.line) == ("correction-unmatched", 3)
    assert hint in warning.remedy


def test_a_title_of_two_papers_changes_neither_and_stops_the_build_if_one_was_to_be_hidden(portal):
    records = record("Editorial", "Wei Li"), record("Editorial", "Wei Li", year=2020)
    portal.corrections = "- {paper: Editorial, award: Best}"
    assert "editorial, editorial-2025" in portal.build(*records).warnings[0].message
    assert not any(paper.award for paper in portal.catalog.papers)
    portal.corrections = "- {paper: Editorial, hide: true}"
    with pytest.raises(PortalError, match="matches 2 papers"):
        portal.build(*records)


def test_joining_two_authors_of_one_paper_is_questioned(portal):
    portal.corrections = "- same_people: [Ida Noorvik, Tomas Brandvold]"
    portal.build(SPARSE)
    assert [warning.code for warning in portal.warnings] == ["correction-conflict"]
