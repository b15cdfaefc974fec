"""Topics, sessions and venues have lasting addresses."""

import json
from dataclasses import replace

import pytest

from paperportal.catalog.ledger.file import dump_ledger
from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, WRENS
from tests.released.record import copy_portal
from tests.support import write_jsonl


def ids(portal, kind="topic"):
    return {group.label: group.id for group in portal.catalog.groups[kind]}


def about(*topics):
    return [replace(one, topic=t) for one, t in zip((SPARSE, GLACIER, BIRDS, WRENS), topics, strict=False)]


@pytest.mark.parametrize("field", ["topic", "session", "venue"])
def test_a_renamed_group_redirects_and_takes_its_address_back(portal, field):
    def build(name):
        return portal.build(*(replace(one, **{field: name}) for one in (SPARSE, GLACIER))).catalog.redirects

    assert build("Ice") == {}
    assert build("Frozen Water") == {f"{field}s/ice/": f"{field}s/frozen-water/"}
    assert build("Snow") == dict.fromkeys([f"{field}s/ice/", f"{field}s/frozen-water/"], f"{field}s/snow/")
    assert build("Ice") == dict.fromkeys([f"{field}s/snow/", f"{field}s/frozen-water/"], f"{field}s/ice/")


def test_a_respelt_topic_keeps_its_address_even_with_other_papers(portal):
    portal.build(*about("Sea ice")).build(replace(BIRDS, topic="Sea-Ice"))
    assert (ids(portal), portal.catalog.redirects) == ({"Sea-Ice": "sea-ice"}, {})


def test_each_level_of_a_renamed_topic_leads_to_the_same_level(portal):
    portal.build(*about("Ice > Floes")).build(*about("Water > Floes"))
    assert portal.catalog.redirects == {
        "topics/ice/": "topics/water/",
        "topics/ice-floes/": "topics/water-floes/",
    }


def test_a_session_that_recurs_next_year_redirects_to_its_own_year(portal):
    first, second = (replace(one, session="Posters") for one in (WRENS, SPARSE))
    portal.build(first).build(first, second)
    assert portal.catalog.redirects == {"sessions/posters/": "sessions/posters-2024/"}


def test_a_collision_never_moves_a_published_address(portal):
    portal.build(*about("Sea/ice")).build(*about("Sea/ice", "Sea ice"))
    assert ids(portal) == {"Sea/ice": "sea-ice", "Sea ice": "sea-ice-2"}
    portal.build(*about("Sea ice", "Sea ice"))
    assert portal.catalog.redirects == {"topics/sea-ice/": "topics/sea-ice-2/"}


def test_a_topic_without_a_successor_leaves_a_notice(portal):
    portal.build(*about("Ice", "Ice")).build(*about("Snow", "Hail"))
    assert (portal.gone["topics/ice/"].title, portal.catalog.redirects) == ("Ice", {})


@pytest.mark.parametrize("still_listed", [True, False])
def test_a_hidden_papers_groups_leave_no_readable_trace_and_come_back_with_it(portal, still_listed):
    secret = replace(BIRDS, topic="Zebra > Stripes", session="Zebra talks", venue="Zebra Days")
    portal.build(SPARSE, replace(secret, topic="Zebras"))
    before = portal.build(SPARSE, secret).catalog.groups
    portal.corrections = f"- {{paper: {BIRDS.title}, hide: true}}"
    portal.build(SPARSE, *[secret] * still_listed)
    assert "zebra" not in (dump_ledger(portal.ledger) + repr(portal.catalog)).lower()
    portal.corrections = ""
    assert portal.build(SPARSE, secret).catalog.groups == before


def test_a_private_rename_leaves_no_old_name_in_a_sessions_address(portal):
    tribute = replace(BIRDS, session="In Honour of Ida Noorvik")
    portal.build(SPARSE, tribute)
    portal.corrections = "- {person: Ida Noorvik, name: Alex Sandell, private: true}"
    assert "sessions/in-honour-of-alex-sandell/" in portal.build(SPARSE, tribute).pages()
    assert "noorvik" not in (dump_ledger(portal.ledger) + repr(portal.catalog)).lower()


def test_a_ledger_of_format_1_keeps_every_line_and_gains_the_groups(cli, tmp_path):
    ledger = copy_portal(tmp_path) / "content/ledger.jsonl"
    _, *old = ledger.read_bytes().splitlines()
    cli("generate", "--out", "out")
    header, *new = ledger.read_bytes().splitlines()
    assert (json.loads(header)["format"], new[: len(old)]) == (2, old)
    assert {next(iter(json.loads(line))) for line in new[len(old) :]} == {
        "topic",
        "session",
        "venue",
        "institution",
        "year",
    }


def test_the_site_has_the_redirect_and_the_notice(cli, tmp_path):
    paper, portal = {"title": SPARSE.title, "topic": "Ice", "session": "Talks"}, tmp_path / "portal"
    cli("init", portal, write_jsonl(tmp_path / "papers.jsonl", [paper]))
    cli("generate", "--out", tmp_path / "first", cwd=portal)
    write_jsonl(portal / "content/listings/papers.jsonl", [{"title": SPARSE.title, "topic": "Snow"}])
    cli("build", cwd=portal)
    assert 'url=../../topics/snow/"' in (portal / "site/topics/ice/index.html").read_text("utf-8")
    assert "This session has no papers" in (portal / "site/sessions/talks/index.html").read_text("utf-8")
