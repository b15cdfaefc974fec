"""Each guide, followed from its Markdown to a deployed site."""

import json

from tests.manual.following import Reader
from tests.manual.owners import ADDRESS, REJECTED
from tests.sources.conftest import only_loopback  # noqa: F401 (a fixture that every test here uses)
from tests.support import contents_of, run_cli


def page(reader, address):
    return (reader.live / address / "index.html").read_text("utf-8")


def papers(export):
    return {paper["id"]: paper for paper in json.loads(export)["papers"]}


def test_a_chair_moves_a_series_and_takes_corrections(tmp_path):
    chair = Reader("series", tmp_path).follow()
    assert "LCLS Proceedings" in chair.said["serve"]
    assert "0 added, 4 changed, 0 merged, 0 gone" in chair.said["check"]
    assert " 0 warnings" in chair.said["deploy"]
    assert "World Models Forget What They Do Not See" in page(chair, "volumes/lcls-2026")
    assert "Do Not See" in page(chair, "papers/world-models-forget-what-they-cannot-see")
    assert "Stonebridge-Adjei" in page(chair, "authors/mia-stonebridge")
    live, revised = contents_of(chair.live), "bandits-with-rewards-that-arrive-late-or-never"
    assert live[f"papers/{revised}/{revised}.pdf"] == (tmp_path / "106-fixed.pdf").read_bytes()
    assert live[f"papers/{revised}/{revised}-v1.pdf"] == (tmp_path / "camera-ready/106.pdf").read_bytes()
    assert b"papers/heavy-tails-in-gradient-noise" in live["2025/wilczak2025heavy.html"]

    # What was pushed holds nothing private, and is enough for a successor.
    chair.git("clone", "--branch", "main", chair.remote, tmp_path / "successor")
    pushed = [*live.values(), *contents_of(tmp_path / "successor").values()]
    assert not any(REJECTED.encode() in file or ADDRESS.encode() in file for file in pushed)
    published, rebuilt = (
        papers(live["downloads/papers.json"]),
        papers(run_cli("export", cwd=tmp_path / "successor").stdout),
    )
    assert len(published) == 11 and published.keys() == rebuilt.keys()
    assert published[revised]["pages"] == rebuilt[revised]["pages"] == "44-54"


def test_a_web_editor_adds_a_fetched_list_to_a_bilingual_site(tmp_path):
    editor = Reader("lab", tmp_path).follow()
    assert "The portal is in this folder. Next:\n  paperportal fetch" in editor.said["init"]
    assert "## New (2)" in editor.said["fetch"] and "merged papers: 1" in editor.said["review"]
    assert "Latest papers" in page(editor, "") and "Dernières publications" in page(editor, "fr")
    for language in ("", "fr/"):
        assert "Forecasting Sea Ice" in page(editor, language)
        assert "Sunniva Brekkan" in page(editor, f"{language}publications/team")
    committed = editor.git("ls-tree", "-r", "--name-only", "origin/main")
    for needed in (
        ".github/workflows/fetch.yml",
        ".github/wheels/",
        "docs/ledger.jsonl",
        "listings/fetched/",
    ):
        assert needed in committed


def test_a_workshop_goes_online_from_its_pdfs_and_a_sheet(tmp_path):
    organiser = Reader("workshop", tmp_path).follow()
    assert "Errors: 0. Warnings: 0." in organiser.said["check"]
    assert "What the Ice Remembers" in page(organiser, "schedule")
    published = papers((organiser.live / "downloads/papers.json").read_bytes())
    name = "recognizing-birdsong-on-one-milliwatt"
    best = published[name]
    assert len(published) == 5 and (best["award"], best["year"]) == ("Best Paper", 2026)
    assert [author["name"] for author in best["authors"]] == [
        "Oskar Lindqvarn",
        "Sunniva Brekkan",
        "Kai Zhouran",
    ]
    assert [slot["room"] for slot in best["slots"]] == ["Room 2", "Foyer"]
    assert (organiser.live / "papers" / name / f"{name}.pdf").is_file()
