"""A folder of PDFs as a portal's listings."""

import json
import shutil

import pytest

from tests.pdf_reader.typesetting import paper, pdf, rest, text
from tests.support import contents_of, make_portal, run_cli

LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"
UNREAD = {
    "locked.pdf": ("is encrypted", paper("Owls Behind a Password", trailer=LOCK)),
    "cut.pdf": ("is damaged", paper("Herons Cut Short")[:300]),
    "empty.pdf": ("is damaged", b""),
    "error.pdf": ("is no PDF", b"<html><title>404 Not Found</title></html>"),
    "scan.pdf": ("is a scan", pdf("0 0 100 100 re f")),
    "recognised.pdf": ("is a scan", paper("Gulls on Old Paper").replace(b"q BT  ", b"q BT 3 Tr ")),
    "blind.pdf": ("is an anonymous submission", paper("Bats in the Belfry", "Anonymous Author(s)")),
    "talk.pdf": ("slides or a poster", paper("Moths in Ten Minutes", size="1024 792")),
    "extra.pdf": ("supplementary", paper("Supplementary Material for Counting Moths")),
    "book.pdf": ("a whole volume", paper("Proceedings of the Night Insects Workshop")),
    "notes.pdf": ("no title with authors", pdf(text(150, 100, "Call for Papers", size=17), *rest())),
}
PUBLISHED = {
    "counting-moths-by-lantern-light": ("1.pdf", paper("Counting Moths by Lantern Light")),
    "tide-pools-seen-from-orbit": ("2.pdf", paper("TIDE POOLS SEEN FROM ORBIT", "I. Noor and T. Berg")),
}
KEPT_OUT = {
    "a.pdf": paper("Glaciers That Sing at Night"),
    "b.pdf": paper("Sorting Pebbles with Very Large Magnets"),
    "paper_5.pdf": paper("A Wholly New Name for Kelp"),
    "hidden.pdf": paper("Lichens Nobody Should See"),
}
ROWS = [
    {"id": 2, "title": "Tide Pools Seen from Orbit", "abstract": "As typed.", "decision": "Accept"},
    {"id": 3, "title": "Glaciers That Sing at Night", "decision": "Reject"},
    {"id": 4, "title": "Sorting Pebbles with Large Magnets", "decision": "Reject"},
    {"id": 5, "title": "Forests under the Sea", "decision": "Withdrawn"},
]


def put(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def pdfs_of(site):
    return {name: data for name, data in contents_of(site).items() if name.endswith(".pdf")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    rows = [{**row, "authors": ["Ida Noor", "Tomas Berg"]} for row in ROWS]
    portal = make_portal(tmp_path_factory.mktemp("pdfs"), rows)
    unread = {name: data for name, (_, data) in UNREAD.items()}
    put(portal / "content/listings/final", {**unread, **dict(PUBLISHED.values()), **KEPT_OUT})
    hide = "- paper: lichens-nobody-should-see\n  hide: true\n"
    (portal / "content/corrections.yml").write_text(hide, encoding="utf-8")
    return portal, run_cli("build", cwd=portal).stderr


def test_only_the_pdfs_of_published_papers_are_copied_each_beside_its_page(built):
    wanted = {f"papers/{name}/{name}.pdf": data for name, (_, data) in PUBLISHED.items()}
    assert pdfs_of(built[0] / "site") == wanted
    for name in PUBLISHED:
        assert f'{name}.pdf"' in (built[0] / "site/papers" / name / "index.html").read_text("utf-8")


def test_no_address_or_refused_title_reaches_a_page(built):
    pages = b"".join(data for name, data in contents_of(built[0] / "site").items() if name[-4:] != ".pdf")
    assert not [word for word in (b"fjord.example", b"Belfry", b"Pebbles", b"Lichens") if word in pages]


def test_a_listed_papers_values_win_and_each_unread_pdf_has_its_reason(built):
    export = json.loads(run_cli("export", "--format", "json", cwd=built[0]).stdout)
    tides = export["papers"][1]
    assert (tides["title"], tides["abstract"]) == ("Tide Pools Seen from Orbit", "As typed.")
    assert [author["name"] for author in tides["authors"]] == ["Ida Noor", "Tomas Berg"]
    assert len(tides["records"]) == 2
    reasons = {entry["file"].rpartition("/")[2]: entry["reason"] for entry in export["left_out"]}
    assert reasons.keys() >= KEPT_OUT.keys()
    for name, (words, _) in UNREAD.items():
        assert words.removeprefix("is an ") in reasons[name]
    assert "is not published" in built[1]


def test_a_shared_portal_builds_from_what_git_keeps(built, tmp_path, cli):
    portal = shutil.copytree(built[0], tmp_path / "portal", ignore=shutil.ignore_patterns("site"))
    cli("share", cwd=portal)
    listings = portal / "content/listings"
    kept = (listings / ".gitignore").read_text("utf-8").splitlines()
    for name in contents_of(listings):
        if f"!/{name}" not in kept:
            (listings / name).unlink()
    assert pdfs_of(listings).keys() == {"final/1.pdf", "final/2.pdf"}
    cli("build", cwd=portal)
    assert pdfs_of(portal / "site") == pdfs_of(built[0] / "site")


def test_a_lone_unreadable_pdf_is_an_error(tmp_path, cli):
    put(tmp_path, {"locked.pdf": UNREAD["locked.pdf"][1]})
    assert "is encrypted" in cli("export", "locked.pdf", "--format", "json", status=1).stderr


def test_a_doubtful_reading_is_reviewed_beside_its_lines(tmp_path, cli):
    put(tmp_path / "in", {"1.pdf": paper("Counting Moths by Lantern Light", "Ida Noor, Berg, Wei Zhang")})
    assert "may be misread" in cli("export", "in", "--format", "json").stderr
    cli("init", "portal", "in")
    shown = cli("review", cwd=tmp_path / "portal").stdout
    shown += "".join(page.read_text("utf-8") for page in (tmp_path / "portal").glob("*review*.html"))
    assert "Ida Noor, Berg, Wei Zhang" in shown
    assert "fjord.example" not in shown
