from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from paperportal.catalog.review.changes import guard
from paperportal.diagnostics import PortalError
from paperportal.model import LeftOut, Source
from paperportal.model.reasons import Cause
from tests.catalog.histories import FULL, PUBLIC_CORRECTIONS, RECORDS, history
from tests.catalog.scenes import (
    BIRDS,
    GLACIER,
    SPARSE,
    TIDES,
    TIDES_REWORDED,
    WRENS,
    Portal,
    bare,
    listing,
    record,
)


def fixed(paper, since=None):
    """What never changes. A paper that had a working title had no citation key to keep."""
    return paper.id, paper.feed_id, None if (since or paper).title_inferred else paper.citation_key


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (replace(GLACIER, title="Conting Glaciers from Orbit"), GLACIER),
        (record("Conting Glaciers from Orbit"), record("Counting Glaciers from Orbit")),
        (GLACIER, replace(GLACIER, title="Counting Glaciers from Orbit: A Census of the Ice That Is Left")),
        (SPARSE, record("Pruning on a Budget", "Ida Noorvik", doi=SPARSE.doi)),
        (FULL, record("A Wholly New Title", "Sunna Eklof; Yara Quennell", abstract=TIDES)),
        (GLACIER, record("COUNTING GLACIERS FROM ORBIT.", "Noorvik, I.; Okonkwo, M.", year=2026, venue="")),
        (bare(TIDES), FULL),
        (bare(TIDES_REWORDED), FULL),
    ],
    ids=[
        "typo",
        "typo alone",
        "subtitle",
        "same DOI",
        "same abstract",
        "re-import",
        "bare",
        "bare and reworded",
    ],
)
def test_a_paper_keeps_its_address_key_and_feed_id_when_its_record_changes(portal, before, after):
    [old] = portal.build(before).catalog.papers
    portal.build(BIRDS, after)
    assert fixed(portal.papers[old.id], since=old) == fixed(old)
    assert portal.papers[old.id].title == after.title


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (record("Notes on Tides, Part I", "Sunna Eklof"), record("Notes on Tides, Part II", "Sunna Eklof")),
        (record("Editorial", "Sunna Eklof", year=2024), record("Editorial", "Sunna Eklof")),
        (GLACIER, replace(GLACIER, title="Fair Ranking with Missing Labels")),
        (bare(TIDES), record("Other Work", "Sunna Eklof", abstract="We rank job seekers fairly. " * 9)),
    ],
)
def test_an_address_is_never_handed_to_another_paper(portal, before, after):
    [old] = portal.build(before).catalog.papers
    [new] = portal.build(after).catalog.papers
    assert new.id != old.id
    assert new.citation_key != old.citation_key
    assert portal.gone[f"papers/{old.id}/"].title == old.title


def test_a_vanished_paper_does_not_redirect_to_its_look_alike(portal):
    first, second = (record(f"Tide Tables for the {sea} Sea", "Sunna Eklof") for sea in ("North", "Irish"))
    portal.corrections = f"- different_papers: [{first.title}, {second.title}]"
    portal.build(first, second).build(first)
    assert set(portal.gone) == {"papers/tide-tables-for-the-irish-sea/"}


def test_a_newcomer_cannot_take_the_address_of_a_published_namesake(portal):
    portal.build(record("Editorial", "Wei Li"))
    portal.build(record("Editorial", "Jun Wang", year=2019), record("Editorial", "Wei Li"))
    assert portal.papers["editorial"].year == 2025


def test_a_bare_abstract_keeps_its_address_when_a_fuller_listing_is_added_and_when_it_is_removed(portal):
    [old] = portal.build(bare(TIDES)).catalog.papers
    for records in ([bare(TIDES), FULL], [FULL]):
        [new] = portal.build(*records).catalog.papers
        assert (fixed(new, since=old), new.title) == (fixed(old), FULL.title)


def test_a_merge_leaves_a_redirect_and_a_split_gives_each_its_own_address_back(portal):
    before = [fixed(paper) for paper in portal.build(BIRDS, WRENS).catalog.papers]
    portal.build(*(replace(one, doi="10.1000/wren", year=2025, abstract=TIDES) for one in (BIRDS, WRENS)))
    [paper] = portal.catalog.papers
    [other] = {name for name, *_ in before} - {paper.id}
    assert portal.catalog.redirects[f"papers/{other}/"] == f"papers/{paper.id}/"
    assert [fixed(paper) for paper in portal.build(BIRDS, WRENS).catalog.papers] == before
    assert portal.papers["birdsong-on-one-milliwatt"].title == BIRDS.title


def test_a_duplicate_whose_typo_is_fixed_in_the_listing_redirects(portal):
    portal.corrections = "- different_papers: [Counting Glaciers from Orbit, Counting Glaciers from Obit]"
    portal.build(GLACIER, replace(GLACIER, title="Counting Glaciers from Obit"))
    portal.corrections = ""
    portal.build(GLACIER, GLACIER)
    assert (
        portal.catalog.redirects["papers/counting-glaciers-from-obit/"]
        == "papers/counting-glaciers-from-orbit/"
    )


def test_redirects_never_form_a_chain(portal):
    portal.build(BIRDS, WRENS, GLACIER)
    portal.corrections = f"- same_papers: [{BIRDS.title}, {WRENS.title}]\n"
    portal.build(BIRDS, WRENS, GLACIER)
    portal.corrections += f"- same_papers: [{GLACIER.title}, {BIRDS.title}]\n"
    portal.build(BIRDS, WRENS, GLACIER)
    targets = [new for old, new in portal.catalog.redirects.items() if old.startswith("papers/")]
    assert targets == ["papers/counting-glaciers-from-orbit/"] * 2


def test_a_merged_page_stays_when_only_the_record_that_joined_it_is_left(portal):
    portal.build(BIRDS, WRENS)
    portal.corrections = "- same_papers: [birdsong-on-one-milliwatt, listening-for-wrens-with-tiny-computers]"
    portal.build(BIRDS, WRENS).build(WRENS)
    assert portal.papers["birdsong-on-one-milliwatt"].title == WRENS.title


def test_what_vanishes_keeps_a_notice_and_comes_back_as_it_was(portal):
    before = portal.build(SPARSE, BIRDS).catalog
    portal.build(SPARSE)
    assert {address: one.title for address, one in portal.gone.items()} == {
        "papers/birdsong-on-one-milliwatt/": BIRDS.title,
        "authors/pavel-drahos/": "Pavel Drahos",
        "authors/sunna-eklof/": "Sunna Eklof",
    }
    assert portal.build(SPARSE, BIRDS).catalog == before


def test_a_paper_that_comes_back_in_another_format_and_file_has_its_address(portal):
    portal.build(SPARSE, BIRDS).build(SPARSE)
    portal.build(listing("new.bib", [SPARSE, record("Birdsong on one milli-watt", "Drahos, P.; Eklof, S.")]))
    assert "birdsong-on-one-milliwatt" in portal.papers
    assert not any(address.startswith("papers/") for address in portal.gone)


@pytest.mark.parametrize("printed", ["Pavel Drahso", "P. Drahos", "Pavel Novotny", "Pawel Drachos"])
def test_a_person_keeps_their_address_when_the_listing_corrects_their_name(portal, printed):
    [old] = set(portal.build(record(BIRDS.title, f"{printed}; Sunna Eklof")).people) - {"sunna-eklof"}
    assert portal.build(BIRDS).people[old].name.full == "Pavel Drahos"


def test_a_misspelt_page_redirects_once_the_listing_has_the_name_of_an_existing_one(portal):
    portal.build(SPARSE, record(GLACIER.title, "Mirela Okonkwo; Ada Noorvik")).build(SPARSE, GLACIER)
    assert portal.catalog.redirects == {"authors/ada-noorvik/": "authors/ida-noorvik/"}


def test_an_author_who_is_struck_off_does_not_become_another(portal):
    portal.build(record(BIRDS.title, "Pavel Drahos; Lena Drahos; Sunna Eklof"))
    portal.build(record(BIRDS.title, "Pavel Drahos; Yara Quennell; Sunna Eklof"))
    assert set(portal.gone) == {"authors/lena-drahos/"}


def test_a_namesake_with_another_orcid_does_not_inherit_a_page(portal):
    portal.build(record(BIRDS.title, "Wei Li 0000-0002-1825-0097"))
    portal.build(record(GLACIER.title, "Wei Li 0000-0001-5109-3700"))
    assert set(portal.people) == {"wei-li-2"}
    portal.build(record(SPARSE.title, "Wei Li-Hansen 0000-0002-1825-0097"))
    assert set(portal.people) == {"wei-li"}


def subset(items):
    return st.lists(st.booleans(), min_size=len(items), max_size=len(items)).map(
        lambda chosen: [item for item, keep in zip(items, chosen, strict=True) if keep]
    )


@settings(max_examples=30, phases=[Phase.generate])
@given(st.lists(st.tuples(subset(RECORDS), subset(PUBLIC_CORRECTIONS)), min_size=2, max_size=5))
def test_no_history_of_edits_loses_an_address(builds):
    portal, published = Portal(), set()
    for records, entries in builds:
        portal.corrections = "\n".join(entries)
        portal.build(*records)
        assert published <= portal.pages() | set(portal.gone) | set(portal.catalog.redirects)
        published |= portal.pages()


# In the last five, a merge or a split changes which address a page or a correction finds.
@pytest.mark.parametrize("seed", [*range(10), 95, 194, 202, 240, 352])
def test_a_second_build_changes_nothing_after_any_history(portal, seed):
    for records, corrections in history(seed):
        portal.corrections = corrections
        with suppress(PortalError):  # a private rename may wait for the owner's decision
            portal.build(*records)  # builds twice, and compares the ledgers and the catalogues


@pytest.mark.parametrize(("cause", "status"), [(Cause.WITHDRAWN, "withdrawn"), (Cause.REJECTED, "")])
def test_a_notice_tells_of_a_withdrawal_that_the_listing_gives(portal, cause, status):
    portal.build(SPARSE, WRENS)
    refused = LeftOut(Source("a.csv", 1, 3), SPARSE.title, "in any words", cause)
    portal.build(replace(listing("a.csv", [WRENS]), left_out=(refused,)))
    assert [gone.status for gone in portal.catalog.vanished if gone.section == "papers"] == [status]
    with pytest.raises(PortalError, match="would drop 1 of 2"):
        guard(portal.previous, portal.assembly)
