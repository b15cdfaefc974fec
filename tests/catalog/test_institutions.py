"""Which institutions the affiliations name, and the owner's word on that."""

import json
from dataclasses import replace

import pytest

from paperportal.catalog.review.cases import review_sections
from paperportal.model import Author, Name
from tests.catalog.scenes import Portal, record
from tests.support import run_cli, write_jsonl

WORDS = "Moss Ferns Lichen Reeds Alders Sedges Vetches Thistles Orchids Clover Gorse Heather".split()
KESTREL = "University of Kestrel Bay"
NORLAND = "Norland Institute of Technology"


def records(*affiliations):
    """A paper for each, by an author of its own."""
    for number, text in enumerate(affiliations):
        one, other = WORDS[number % 12], WORDS[(number // 12 + number + 1) % 12]
        title, author = f"{one} among {other}", f"Ida {one}{other.lower()}"
        yield record(title, author, year=1990 + number, institutions=(text,))


def found(*affiliations, corrections="", portal=None):
    portal = portal or Portal()
    portal.corrections = corrections
    groups = portal.build(*records(*affiliations)).catalog.groups["institution"]
    return {group.label: len(group.papers) for group in groups}


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (KESTREL, "the university of kestrel bay"),
        (KESTREL, "Univ. of KestrelBay"),
        (KESTREL, "Univeristy of Kestrel Bay"),
        (KESTREL, f"{KESTREL}, {KESTREL}"),
        (KESTREL, f"Department of Tides, {KESTREL}"),
        (KESTREL, f"Department of Tides {KESTREL}"),
        (KESTREL, f"Institute of Tides, {KESTREL}, 12 Quay Road, Eastport, Norway"),
        (KESTREL, f"Tides Department, {KESTREL}, Eastport, NO, Norway"),
        (KESTREL, f"{KESTREL} (UKB)"),
        (KESTREL, "UKB"),
        (NORLAND, "Norland Tech"),
        ("University of Norland, Eastport", "UN Eastport"),
        ("University of Norland, Eastport", "University of Norland at Eastport"),
        ("Université de Sainte-Maure", "Universite de Sainte Maure"),
        ("Tide and Wind Labs", "Tide & Wind Labs, Inc."),
        ("Harbourline", "Harbourline AI Research"),
    ],
)
def test_spellings_departments_addresses_and_short_forms_are_one_institution(usual, other):
    assert found(other, usual, usual) == {usual: 3}


@pytest.mark.parametrize(
    "names",
    [
        ("University of Norland, Eastport", "University of Norland, Westport"),
        ("University of Norland, Eastport, Norway", "University of Norland, Westport, Norway"),
        ("University of Norland", "University of Norland (Westport)"),
        ("University of Norland, College Green", "University of Norland, Westport"),
        ("University of Norland", "Norland University", "City University of Norland"),
        ("Norland University", "Norland University of Science and Technology"),
        ("Shanxi University", "Shaanxi University"),
        ("School of Mines, Eastport", "School of Arts, Westport"),
        ("NIT", NORLAND, "Newport Institute of Tides"),
        ("Norland", "Norland University"),
    ],
)
def test_institutions_that_may_differ_stay_apart(names):
    assert len(found(*names)) == len(names)


@pytest.mark.parametrize("joint", [" / ", "; ", " & ", " and ", ", ", "，"])
def test_one_affiliation_may_name_two(joint):
    assert found(KESTREL, KESTREL, "Harbourline", f"{KESTREL}{joint}Harbourline") == {
        KESTREL: 3,
        "Harbourline": 2,
    }


def test_a_space_parts_two_only_if_each_is_usual_alone():
    usual = [KESTREL, "Harbourline"] * 2
    assert found(*usual, f"{KESTREL} Harbourline") == {KESTREL: 3, "Harbourline": 3}
    for whole in (f"{KESTREL} Westport", f"{KESTREL} at Harbourline"):
        assert found(*usual, whole) == {KESTREL: 2, "Harbourline": 2, whole: 1}


def test_having_none_is_not_one_and_a_paper_counts_once():
    assert found("None", "N/A", "Independent Researcher", "Department of Tides", "-") == {}
    authors = (Author(Name("Ida", "Noor"), (KESTREL,)), Author(Name("Kai", "Zhou"), (KESTREL.lower(),)))
    [group] = Portal().build(replace(record("Moss"), authors=authors)).catalog.groups["institution"]
    assert (group.id, group.papers) == ("university-of-kestrel-bay", ("moss",))


def test_an_acronym_of_two_names_goes_to_the_one_whose_authors_use_it():
    short, long, rival = records("NIT", NORLAND, "Newport Institute of Tides")
    groups = Portal().build(short, replace(long, authors=short.authors), rival).catalog.groups["institution"]
    assert {group.label: group.variants[1:] for group in groups} == {
        NORLAND: ("NIT",),
        "Newport Institute of Tides": (),
    }


def test_each_line_that_review_offers_does_what_it_says():
    names = ("NIT", NORLAND, "Newport Institute of Tides", "UKB", KESTREL, f"{KESTREL}, Westport")
    portal = Portal(keeps_ledger=False)
    before = len(found(*names, portal=portal))
    sections = {section.key: section.cases for section in review_sections(portal.assembly)}
    assert (len(sections["doubtful-institutions"]), len(sections["merged-institutions"])) == (3, 1)
    for case in sections["doubtful-institutions"]:
        join, leave = (choice.lines for choice in case.choices)
        assert len(found(*names, corrections=join, portal=portal)) == before - 1
        assert len(found(*names, corrections=leave, portal=portal)) == before
        assert (len(portal.assembly.institutions.doubts), portal.warnings) == (2, [])
    [undo] = sections["merged-institutions"][0].choices
    assert len(found(*names, corrections=undo.lines, portal=portal)) == before + 1


def test_a_department_can_be_made_an_institution_and_a_name_hidden():
    unit = f"Institute of Tides, {KESTREL}"
    corrections = f'- different_institutions: ["{unit}", {KESTREL}]\n- institution: Visitor\n  hide: true'
    assert found(unit, KESTREL, "Visitor", corrections=corrections) == {unit: 1, KESTREL: 1}


def test_a_joined_or_renamed_institution_keeps_its_addresses():
    portal, names = Portal(), (KESTREL, KESTREL, "Kestrel Polytechnic")
    found(*names, portal=portal)
    corrections = (
        f"- same_institutions: [kestrel-polytechnic, {KESTREL}]\n- institution: {KESTREL}\n  name: Kestrel"
    )
    assert found(*names, corrections=corrections, portal=portal) == {"Kestrel": 3}
    assert portal.catalog.redirects == {
        "institutions/kestrel-polytechnic/": "institutions/kestrel/",
        "institutions/university-of-kestrel-bay/": "institutions/kestrel/",
    }


def test_a_correction_that_names_no_institution_is_reported_with_its_line():
    portal = Portal()
    found(KESTREL, corrections="\n- institution: University of Kestral\n  hide: true", portal=portal)
    [warning] = portal.warnings
    assert (warning.code, warning.line, KESTREL in warning.remedy) == ("correction-unmatched", 2, True)


def test_a_page_names_as_its_people_only_those_whose_own_affiliation_it_is(tmp_path):
    shared = {"authors": ["Kai Zhouwen", "Mia Stoner"], "institutions": [f"{KESTREL} / Harbourline"]}
    own = [{"name": "Ida Noorvik", "affiliation": f"Department of Tides, {KESTREL}"}, {"name": "Per Ek"}]
    papers = [{"title": "Moss in Forests", **shared}, {"title": "Ferns under Shade", **shared}]
    write_jsonl(tmp_path / "a.jsonl", [*papers, {"title": "Counting Reeds", "authors": own}])
    run_cli("generate", "a.jsonl", "--out", "out", cwd=tmp_path)
    [page] = tmp_path.glob("out/*/institutions/university-of-kestrel-bay/index.md")
    people, others = page.read_text("utf-8").partition("## People")[2].split("## Frequent authors")
    assert ("Ida Noorvik" in people, "Kai" in people, "Per Ek" in people + others) == (True, False, False)
    assert "may work elsewhere" in others and "Kai Zhouwen" in others
    [author] = tmp_path.glob("out/*/authors/kai-zhouwen/index.md")
    assert "Kestrel" not in author.read_text("utf-8")

    export = json.loads(run_cli("export", "a.jsonl", cwd=tmp_path).stdout)
    assert export["institutions"][1] == {
        "id": "university-of-kestrel-bay",
        "name": KESTREL,
        "variants": [f"Department of Tides, {KESTREL}", KESTREL],
        "papers": ["counting-reeds", "ferns-under-shade", "moss-in-forests"],
    }
    assert export["papers"][1]["institutions"] == shared["institutions"]
