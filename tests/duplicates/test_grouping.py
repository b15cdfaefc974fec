"""Which records are one paper."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.catalog.duplicates.blocking import candidate_pairs
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.duplicates.profiles import profile_records
from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import Report
from paperportal.model import Link
from tests.duplicates.builders import (
    ABSTRACT,
    OTHER_ABSTRACT,
    REWORDED,
    STRANGERS,
    TEAM,
    TITLE,
    bare,
    groups,
    record,
)

ELSEWHERE = "Proc. 4th Conference on Coastal Learning"
RETITLED = "Reading the Estuary from a Buoy"
JOURNAL = {"venue": "Journal of Harbour Studies", "volume": "12", "number": "3", "pages": "101-118"}
PREPRINT = {"venue": "arXiv", "year": 2023}
HOME = (Link("page", "Page", "https://example.org/proceedings"),)

SAME = {
    "case and punctuation": (record(), record(TITLE.upper() + ".")),
    "a misprint": (record(), record(TITLE.replace("Lantern", "Lanten"))),
    "lost spaces": (record(), record("SparseLanternNetworks forTidal Forecasting")),
    "TeX": (record(r"$\mathcal{O}(1)$ $\alpha$-Tides in Harbours"), record("O(1) α-Tides in Harbours")),
    "a subtitle": (record(), record(TITLE + ": Evidence from Eleven Estuaries")),
    "a cut title": (record(), record("Sparse Lantern Networks for Ti…")),
    "an index's note": (record(), record(TITLE + ".[Erratum appears in Harb Stud. 2026;13:9] [Dutch]")),
    "a word more in another source": (record(), record("Deep " + TITLE, venue=ELSEWHERE)),
    "initials in another order": (record(), record(authors="M. Okonkwo; I. Noor; T. Brandvik")),
    "no authors": (record(), record(authors="")),
    "no year or venue": (record(), record(year=None, venue="")),
    "a first part left unnumbered": (record(), record(TITLE + ": Part I")),
    "Roman and Arabic numbers": (record(TITLE + ", Part II"), record(TITLE + " (Part 2)")),
    "a hyphen before correction": (record("Tidal Error-Correction"), record("Tidal Error Correction")),
    "a preprint": (record(), record(**PREPRINT)),
    "a retitled preprint": (record(abstract=ABSTRACT), record(RETITLED, abstract=REWORDED, **PREPRINT)),
    "a preprint's own DOI": (record(doi="10.1/a"), record(doi="10.48550/arxiv.2301.00001", **PREPRINT)),
    "an arXiv number": (record(arxiv="2301.00001"), record(RETITLED, arxiv="2301.00001", **PREPRINT)),
    "a DOI": (record(doi="10.1/a"), record(RETITLED, doi="10.1/a", year=2026)),
    "a new title over one abstract": (record(abstract=ABSTRACT), record(RETITLED, abstract=ABSTRACT)),
    "a bare abstract": (record(abstract=ABSTRACT), bare(ABSTRACT)),
    "a reworded bare abstract": (record(abstract=ABSTRACT), bare(REWORDED)),
    "a cut bare abstract": (record(abstract=ABSTRACT), bare(ABSTRACT[:140], abstract_cut=True)),
    "a translated title": (record(**JOURNAL), record("Des réseaux pour prévoir la marée", **JOURNAL)),
    "online before print": (record(**JOURNAL), record(**JOURNAL | {"year": 2024, "pages": "1-18"})),
    "an editorial with pages": (record("Editorial", **JOURNAL), record("Editorial", **JOURNAL)),
    "a preface in two sources": (record("Preface"), record("Preface", venue=ELSEWHERE)),
    "a reference's debris": (
        record(),
        record(
            "okonkwo . " + TITLE.lower() + " . in proc", "I Noor; T Brandvik", year=None, venue="4th conf"
        ),
    ),
}

DIFFERENT = {
    "parts": (record(TITLE + ": Part I"), record(TITLE + ": Part II")),
    "parts with one abstract": (
        record(TITLE + ", Part A: Theory", abstract=ABSTRACT),
        record(TITLE + ", Part B: Trials", abstract=ABSTRACT),
    ),
    "a second part": (record(), record(TITLE + " II")),
    "versions": (record("Lantern v1: Tides from Buoys"), record("Lantern v2: Tides from Buoys")),
    "a second version": (record("Lantern: Tides from Buoys"), record("LanternV2: Tides from Buoys")),
    "a sequel": (record("Lantern: Tides from Buoys"), record("Lantern++: Tides from Buoys")),
    "dimensions": (record("2D " + TITLE), record("3D " + TITLE, venue=ELSEWHERE)),
    "editions": (record("Report on the Tide Contest 2024"), record("Report on the Tide Contest 2025")),
    "opposites": (record("Supervised " + TITLE), record("Unsupervised " + TITLE)),
    "opposites in two sources": (record("Convex " + TITLE), record("Non-Convex " + TITLE, venue=ELSEWHERE)),
    "reversed sense": (record("From Tides to Winds by Lantern"), record("From Winds to Tides by Lantern")),
    "a changed word in one source": (record(), record(TITLE.replace("Tidal", "Weather"))),
    "a word more in one source": (record(), record("Deep " + TITLE)),
    "a word more at another venue": (record(), record("Deep " + TITLE, venue="Symposium on Buoys")),
    "an erratum": (record(), record("Erratum: " + TITLE)),
    "an erratum in brackets": (record(), record(TITLE + " [Erratum]")),
    "one Chinese character": (
        record("基于深度学习的潮汐图像分类方法"),
        record("基于深度学习的潮汐图像分割方法"),
    ),
    "a word that is also the venue's": (record(), record("Coastal " + TITLE)),
    "a correction": (record(abstract=ABSTRACT), record(f"Correction to “{TITLE}”", abstract=ABSTRACT)),
    "an index's erratum": (record(), record(TITLE + " (vol 12, pg 101, 2025)")),
    "a retraction notice": (record(), record("Retraction Note: " + TITLE)),
    "a comment": (record(), record(f"Comment on “{TITLE}”")),
    "a comment and its reply": (record(f"Comment on “{TITLE}”"), record(f"Reply to Comment on “{TITLE}”")),
    "a reply on the same page": (record(**JOURNAL), record(TITLE + " - Authors' reply", **JOURNAL)),
    "a journal version": (record(abstract=ABSTRACT), record(abstract=ABSTRACT, year=2026, **JOURNAL)),
    "a journal version in the same year": (record(), record(**JOURNAL)),
    "two versions of one preprint": (record(arxiv="2301.1"), record(arxiv="2301.1", year=2027, **JOURNAL)),
    "two years and no venues": (record(venue=""), record(venue="", year=2026)),
    "editorials of two years": (record("Editorial"), record("Editorial", year=2024)),
    "editorials of one year": (record("Editor's Notes"), record("Editor's Notes")),
    "editorials of two issues": (
        record("Editorial", **JOURNAL | {"pages": "1-2"}),
        record("Editorial", **JOURNAL | {"pages": "1-2", "number": "4"}),
    ),
    "other authors": (record(), record(authors=STRANGERS, venue=ELSEWHERE)),
    "other authors, no years": (record(year=None), record(authors=STRANGERS, year=None, venue="")),
    "other single authors": (record(authors="I. Noor"), record(authors="P. Estrada", venue=ELSEWHERE)),
    "a common family name": (record("Tide Models", "Wei Li"), record("Tide Models", "Yang Li")),
    "other DOIs": (record(doi="10.1/a"), record(doi="10.1/b")),
    "other abstracts": (record(abstract=ABSTRACT), record(TITLE + ": Dough", abstract=OTHER_ABSTRACT)),
    "another bare abstract": (record(abstract=ABSTRACT), bare(OTHER_ABSTRACT)),
    "a stock abstract": (record(abstract="No abstract."), record(RETITLED, abstract="No abstract.")),
    "a small volume's DOI": (record(doi="10.1/v"), record(RETITLED, STRANGERS, doi="10.1/v")),
    "a home page": (record(links=HOME), record(RETITLED, links=HOME)),
    "one id in two files": (record(id="7"), record(RETITLED, id="7", file="b.jsonl")),
    "a key used twice": (record(id="noor25"), record(RETITLED, id="noor25")),
    "titles without letters": (record("???", ""), record("!!!", "")),
}


@pytest.mark.parametrize("case", SAME)
def test_these_are_one_paper(case):
    grouping = group_records(SAME[case])
    assert grouping.groups == ((0, 1),)
    (merge,) = grouping.merges
    assert merge.confidence > 0.5 and merge.evidence


@pytest.mark.parametrize("case", DIFFERENT)
def test_these_are_two_papers(case):
    assert groups(*DIFFERENT[case]) == [[0], [1]]


def test_a_merge_says_why():
    (merge,) = group_records(SAME["a preprint"]).merges
    assert merge.evidence == ("same title", "same authors", "a preprint and a published version")


def test_a_doubtful_pair_stays_apart_and_is_offered_once():
    grouping = group_records([record(), record(line=2), record(TITLE.replace("Tidal", "Wave"))])
    (doubt,) = grouping.doubts
    assert 2 in (doubt.left, doubt.right) and doubt.confidence <= 0.5
    assert "similar titles" in doubt.evidence


def test_numbered_parts_are_not_even_doubtful():
    assert group_records(DIFFERENT["parts"]).doubts == ()


def test_an_id_counts_within_its_file():
    changed = TITLE.replace("Tidal", "Wave")
    assert groups(record(id="7"), record(changed, id="7")) == [[0, 1]]
    assert groups(record(id="7"), record(changed, id="7", file="b.jsonl")) == [[0], [1]]


@pytest.mark.parametrize(
    ("one", "bridge", "other"),
    [
        (record(), record(year=None, venue=""), record(year=2027, **JOURNAL)),
        (record(), record(**PREPRINT), record(year=2027, **JOURNAL)),
        (record(), record(authors=""), record(authors=STRANGERS)),
        (record(TITLE + ": Storm Surges"), record(), record(TITLE + ": Dredging Budgets")),
        (record(doi="10.1/a"), record(), record(doi="10.1/b")),
    ],
)
def test_a_record_that_fits_two_papers_does_not_join_them(one, bridge, other):
    assert groups(one, bridge, other) in ([[0, 1], [2]], [[0], [1, 2]])


def test_an_undated_record_joins_the_version_that_its_venue_names():
    versions = record(), record(year=2027, **JOURNAL)
    assert groups(*versions, record(year=None, venue="J. Harbour Stud.")) == [[0], [1, 2]]


@pytest.mark.parametrize("shared", [{"doi": "10.1/volume"}, {"links": HOME}, {"abstract": ABSTRACT}])
def test_what_a_whole_volume_shares_joins_nothing(shared):
    titles = [TITLE, RETITLED, "Dough by Ear", "Counting Gulls", "Rust on Anchors"]
    assert len(groups(*(record(title, **shared) for title in titles))) == len(titles)


def test_a_volumes_doi_does_not_part_a_paper_from_its_own():
    volume = [
        record(doi="10.1/v"),
        record("Dough", STRANGERS, doi="10.1/v"),
        record("Gulls", "Al Bo", doi="10.1/v"),
    ]
    assert groups(*volume, record(doi="10.1/v_1")) == [[0, 3], [1], [2]]


@pytest.mark.parametrize(
    ("others", "joined"), [("A Fjeld; B Costa", True), ("Anna Fjeld; Bruno Costa", False)]
)
def test_a_listing_of_references_excuses_a_garbled_one(others, joined):
    garbled = record(TITLE.replace(" for ", " "), "Idavik Tove; Andbrand Proc", year=None, venue="")
    rest = [
        record(f"Dough {word}", others) for word in "Ears Eyes Hands Feet Noses Lips Toes Arms Legs".split()
    ]
    assert ([0, 1] in groups(record(authors="I Vik; T Brandvik"), garbled, *rest)) is joined


def test_a_column_is_known_by_its_coming_back():
    assert len(groups(*(record("Harbour Gossip", year=year) for year in (2024, 2025, 2025)))) == 3
    assert len(groups(record("Harbour Gossip"), record("Harbour Gossip"))) == 1


def test_two_names_over_the_same_papers_are_one_venue():
    pair = record(), record("Deep " + TITLE, venue="TIDES")
    shared = [record(t, STRANGERS, venue=r.venue) for t in ("Dough", "Gulls", "Anchors") for r in pair]
    assert [0, 1] not in groups(*pair)
    assert [0, 1] in groups(*pair, *shared)


def test_the_owner_overrules_all_evidence():
    assert groups(*DIFFERENT["parts"], same=[(0, 1)]) == [[0, 1]]
    parted = group_records(SAME["a DOI"], different=[(1, 0)])
    assert (parted.groups, parted.doubts) == (((0,), (1,)), ())


def test_copies_follow_a_record_that_the_owner_has_joined_to_another():
    versions = record(), record(year=2027, **JOURNAL)
    assert groups(*versions, record(line=2), same=[(0, 1)]) == [[0, 1, 2]]


def test_records_set_apart_are_not_joined_through_a_third():
    found = groups(record(), record(line=2), record(line=3), different=[(0, 2)])
    assert len(found) == 2 and not any({0, 2} <= set(group) for group in found)


def test_different_wins_where_the_corrections_contradict_themselves():
    assert groups(record(), record(), same=[(0, 1)], different=[(0, 1)]) == [[0], [1]]


@pytest.mark.parametrize(
    ("make", "papers"),
    [
        (lambda n: record(line=n), 1),
        (lambda n: record("Editorial", venue="Tide Journal", volume=str(n)), 600),
        (lambda n: record(doi=f"10.1/{n // 2}"), 300),
        (lambda n: bare(ABSTRACT, line=n), 1),
    ],
)
def test_a_crowd_of_one_title_is_not_compared_pair_by_pair(make, papers):
    records = [make(n) for n in range(600)]
    assert len(candidate_pairs(profile_records(records))) < 12 * len(records)
    assert len(groups(*records)) == papers


POOL = [item for pair in (*SAME.values(), *DIFFERENT.values()) for item in pair]


@given(st.lists(st.sampled_from(POOL), min_size=2, max_size=24), st.randoms(use_true_random=False))
def test_the_order_of_records_changes_no_paper(records, random):
    def outcome(items):
        grouping = group_records(items)
        drafts = [merge_records([items[index] for index in group], Report()) for group in grouping.groups]
        matches = [(m.confidence, m.evidence) for m in grouping.merges + grouping.doubts]
        return sorted(map(repr, drafts)), matches

    assert outcome(records) == outcome(random.sample(records, len(records)))


@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=8)), max_size=6))
def test_every_record_stands_in_one_group_whatever_it_says(items):
    records = [record(title, TEAM, venue=text, pages=text, volume=text) for title, text in items]
    found = groups(*records)
    assert sorted(index for group in found for index in group) == list(range(len(records)))
