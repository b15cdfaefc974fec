"""The released ledger and corrections give the same catalogue at the same addresses."""

import json
from xml.etree import ElementTree

import pytest

from tests.released.record import copy_portal, losses, missing_addresses, recorded
from tests.support import contents_of, run_cli

ATOM = "{http://www.w3.org/2005/Atom}"


def by_id(export):
    return {**export, **{key: {item["id"]: item for item in export[key]} for key in ("papers", "people")}}


def released_export():
    """Without the words that the program chose, which may be bettered."""
    export = recorded("export.json")
    for entry in export["left_out"]:
        del entry["reason"]
    for paper in export["papers"]:
        if paper["title_inferred"]:
            del paper["title"], paper["records"][0]["title"]
    return by_id(export)


def test_the_json_export_has_all_that_it_had(cli, portal):
    then, now = released_export(), by_id(json.loads(cli("export", "--format", "json", "--strict").stdout))
    assert list(losses(then, now)) == []
    assert (now["papers"].keys(), now["people"].keys()) == (then["papers"].keys(), then["people"].keys())
    assert all(isinstance(entry["reason"], str) and entry["reason"] for entry in now["left_out"])


def test_the_sites_own_json_has_all_that_it_had(released_site):
    then = released_export()
    del then["left_out"]
    for paper in then["papers"].values():
        paper.pop("records")
    now = by_id(json.loads((released_site / "downloads/papers.json").read_bytes()))
    assert list(losses(then, now)) == []


def test_every_address_still_answers(released_site):
    assert missing_addresses(released_site) == []


@pytest.mark.parametrize(("old", "new"), recorded("catalog.yml")["redirects"].items())
def test_a_former_address_still_redirects(released_site, old, new):
    assert f'url=../../{new}"' in (released_site / old / "index.html").read_text("utf-8")


def test_a_vanished_paper_keeps_its_notice(released_site):
    for entry in recorded("catalog.yml")["vanished"]:
        page = (released_site / entry["section"] / entry["id"] / "index.html").read_text("utf-8")
        assert entry["title"] in page and entry["notice"] in page


def test_what_was_hidden_or_renamed_in_private_stays_off_the_site(released_site):
    files = contents_of(released_site)
    everything = "\n".join(files).encode() + b"".join(files.values()).lower()
    for secret in (b"quillfeather", b"harbour mud", b"harbour-mud", b"kester-lovelock", b"perpetual motion"):
        assert secret not in everything


def test_feed_ids_stay(released_site):
    feed = ElementTree.parse(released_site / "feed.xml")
    ids = {entry.findtext(f"{ATOM}id") for entry in feed.iter(f"{ATOM}entry")}
    assert ids == set(recorded("feed_ids.yml").values())


def test_a_pdf_is_found_by_listing_id_former_address_or_citation_key(released_site):
    for paper, name in (
        ("buoys-that-count-waves", "1"),
        ("kelp-from-orbit", "kelp-forests-seen-from-orbit"),
        ("salt-in-the-roots-of-marsh-grass", "brandvold2026salt"),
    ):
        assert (released_site / f"papers/{paper}/{paper}.pdf").read_text("utf-8").endswith(f"% {name}\n")


def test_the_ledger_as_today_leaves_it_gives_the_same_catalogue(released_site):
    """A migration may rewrite the file, but must lose nothing in it."""
    now = by_id(json.loads(run_cli("export", cwd=released_site.parent).stdout))
    assert list(losses(released_export(), now)) == []


@pytest.mark.parametrize("migrated", [False, True])
def test_the_ledger_knows_papers_again_when_their_titles_change_or_they_return(
    cli, tmp_path, released_site, migrated
):
    content = copy_portal(tmp_path) / "content"
    if migrated:
        (content / "ledger.jsonl").write_bytes((released_site.parent / "content/ledger.jsonl").read_bytes())
    listing = content / "listings/programme.csv"
    text = listing.read_text("utf-8").replace("Lichens on Sea Walls", "Lichen Bands on Old Sea Walls")
    returned = (
        "10,Fog Signals Heard Again,Isolde Jankowski; Kester Lovelock,"
        "We time how far a horn carries through fog over calm water.,,Poster,,08/09/2026,,,,,\n"
    )
    listing.write_text(text.replace("Tova Underhill", "Tova M. Underhill") + returned, "utf-8")
    now = by_id(json.loads(cli("export").stdout))
    assert now["papers"]["lichens-on-sea-walls"]["title"] == "Lichen Bands on Old Sea Walls"
    assert now["papers"]["fog-signals-revisited"]["citation_key"] == "jankowski2026fog"
    assert now["people"]["tova-underhill"]["name"] == "Tova M. Underhill"
