"""What an owner is told will be public, what git would keep, and hiding that fails closed."""

import json
import shutil
import subprocess

import pytest
import yaml

from tests.pdf_reader import typesetting
from tests.support import contents_of, invented_papers, make_portal, write_jsonl

PRIVATE = {"contact": "chair.only@example.org", "review": "Confidential and unkind"}


def export(count=12):
    papers = [
        paper | PRIVATE | {"id": f"S{n}", "decision": "Accept"}
        for n, paper in enumerate(invented_papers(count))
    ]
    return [
        *papers,
        {"id": "R1", "title": "Otters Have Bad Ideas", "authors": ["Rex Vole"], "decision": "Reject"},
    ]


def git(folder, *args):
    return subprocess.run(["git", *args], cwd=folder, check=True, capture_output=True, text=True).stdout


def pushed(portal, clone):
    """What a checkout of the portal would hold."""
    git(portal, "add", "-A")
    shutil.rmtree(clone, ignore_errors=True)
    git(portal, "checkout-index", "-a", f"--prefix={clone}/")
    return clone


def site_of(folder):
    files = contents_of(folder / "site")
    del files[".paperportal.json"]  # a digest of the inputs
    return files


@pytest.fixture
def portal(tmp_path):
    folder = make_portal(
        tmp_path / "portal", export(), "{listings: {papers.jsonl: {defaults: {track: Birds}}}}"
    )
    (folder / ".gitignore").write_text("/site/\n/.cache/\n.*.paperportal-*\n")
    git(folder, "init", "-q")
    return folder


def test_init_says_what_is_public_and_what_git_would_keep(cli, tmp_path):
    (tmp_path / "a.csv").write_text(
        "Paper Title,Authors,Mail,Score,Decision\n"
        "Moths,Ida Noor,i@example.org,3,Oral\nOtters,Rex Vole,,1,Reject\n"
    )
    said = " ".join(cli("init", "new", "a.csv").stderr.split())
    assert "published Authors, Paper Title as title deciding Decision ignored Mail, Score" in said
    assert "in 1 Oral out 1 not accepted: Reject" in said
    assert (
        "git would keep papers that are not accepted (1); e-mail addresses; what the site ignores: Score"
        in said
    )
    assert "What is public" in cli("build", cwd=tmp_path / "new").stderr
    assert "What is public" not in cli("build", "--force", cwd=tmp_path / "new").stderr


def test_the_public_copy_gives_the_same_site_and_follows_a_newer_export(cli, portal, tmp_path):
    hidden = export()[3]["title"]
    (portal / "content/corrections.yml").write_text("- paper: S3\n  hide: true\n")
    cli("share", cwd=portal)
    cli("build", cwd=portal)
    for newer in (False, True):
        if newer:
            papers = export(13)
            papers[0]["decision"] = "Withdrawn"
            (portal / "content/listings/papers.jsonl").unlink()
            write_jsonl(portal / "content/listings/may/papers.jsonl", papers)
            assert "[stale-copy]" in cli("check", cwd=portal).stdout
            cli("build", cwd=portal)
        clone = pushed(portal, tmp_path / "clone")
        committed = b"".join(contents_of(clone / "content/listings").values()).decode()
        assert [text for text in (*PRIVATE.values(), "Otters", "Vole", hidden) if text in committed] == []
        cli("build", "--strict", cwd=clone)
        assert site_of(clone) == site_of(portal)
        assert (clone / "content/ledger.jsonl").read_bytes() == (portal / "content/ledger.jsonl").read_bytes()


def test_the_copy_carries_a_volume_and_only_the_files_of_its_published_papers(cli, portal, tmp_path):
    book = portal / "content/listings/book"
    (book / "papers").mkdir(parents=True)
    (book / "conference_details.yml").write_text("book_title: Small Things\nstart_date: 2026-05-04\n")
    fates = {"Counting Moths at Night": "Accept", "Otters Again": "Reject"}
    papers = [
        {"id": n, "title": title, "authors": "Ada Lim", "file": f"{n}.pdf", "decision": word}
        for n, (title, word) in enumerate(fates.items())
    ]
    (book / "papers.yml").write_text(yaml.safe_dump(papers))
    for name in ("0.pdf", "1.pdf"):
        (book / "papers" / name).write_bytes(b"%PDF-1.4\n")
    cli("share", cwd=portal)
    clone = pushed(portal, tmp_path / "clone")
    assert [path.name for path in clone.rglob("*.pdf")] == ["0.pdf"]
    here, there = (json.loads(cli("export", cwd=folder).stdout) for folder in (portal, clone))
    assert here["volumes"]
    assert (there["papers"], there["volumes"]) == (here["papers"], here["volumes"])


def test_the_tracked_pdf_of_a_paper_hidden_later_does_not_displace_the_copy(cli, portal, tmp_path):
    listings, papers = portal / "content/listings", export(4)[:4]
    write_jsonl(listings / "papers.jsonl", [one | {"pdf": f"{one['id']}.pdf"} for one in papers])
    for one in papers:
        (listings / f"{one['id']}.pdf").write_bytes(typesetting.paper(one["title"]))
    cli("share", cwd=portal)
    git(portal, "add", "-A")
    hide = [{"paper": papers[0]["title"], "hide": True}]
    (portal / "content/corrections.yml").write_text(yaml.safe_dump(hide))
    cli("build", "--allow-removals", cwd=portal)
    assert "git still tracks content/listings/S0.pdf" in cli("check", cwd=portal).stdout
    clone = pushed(portal, tmp_path / "clone")
    assert "no paper in it has content/listings/S0.pdf" in cli("build", cwd=clone).stderr
    assert site_of(clone) == site_of(portal)


def test_a_shared_folder_of_pdfs_is_tracked_without_a_warning_and_takes_a_new_one(cli, portal):
    listings = portal / "content/listings"
    (listings / "papers.jsonl").unlink()
    (listings / "1.pdf").write_bytes(typesetting.paper("Counting Moths at Night"))
    cli("share", cwd=portal)
    git(portal, "add", "-A")
    assert "git still tracks" not in cli("check", cwd=portal).stdout
    (listings / "2.pdf").write_bytes(typesetting.paper("Ferns under Deep Shade"))
    assert len(json.loads(cli("export", cwd=portal).stdout)["papers"]) == 2


def test_check_names_a_listing_that_git_still_tracks(cli, portal):
    git(portal, "add", "-A")
    assert "git still tracks content/listings/papers.jsonl" in cli("share", cwd=portal).stderr
    git(portal, "rm", "-rq", "--cached", "content/listings")
    assert "private-in-git" not in cli("check", cwd=portal).stdout


def test_an_edited_copy_cannot_bring_in_a_script(cli, tmp_path):
    record = {"title": "Moths", "source": {"file": "a", "index": 0, "line": 1}}
    record["links"] = [{"kind": "pdf", "label": "PDF", "url": "javascript:alert(1)"}]
    (tmp_path / "a.jsonl").write_text(
        '{"paperportal":"records","format":1}\n' + json.dumps({"Record": record})
    )
    assert "a.jsonl:2: error: this line is no record" in cli("export", "a.jsonl", status=1).stderr


@pytest.mark.parametrize(
    "entry",
    ["- paper: An Older Title\n  hide: true\n", "- person: Olde Name\n  name: New Name\n  private: true\n"],
)
def test_hiding_that_matches_nothing_stops_the_build(cli, portal, entry):
    (portal / "content/corrections.yml").write_text(entry)
    assert "corrections.yml:1: error: no p" in cli("build", cwd=portal, status=1).stderr
    assert not (portal / "site").exists()


def test_hiding_holds_without_a_ledger(cli, portal):
    paper, name = export()[0], export()[1]["authors"][0]
    entries = [
        {"paper": paper["title"], "hide": True},
        {"person": name, "name": "Wren Newly", "private": True},
    ]
    (portal / "content/corrections.yml").write_text(json.dumps(entries))
    cli("build", cwd=portal)
    site = b"".join(site_of(portal).values())
    assert [text.encode() in site for text in (paper["title"], name, "Wren Newly")] == [False, False, True]


def test_check_lists_the_author_pages_that_a_threshold_takes_away(cli, tmp_path):
    papers = [
        {"title": title, "authors": ["Ida Noor", name]}
        for title, name in (("Moths", "Bo Li"), ("Tides", "Al Wu"))
    ]
    make_portal(tmp_path, papers)
    cli("build")
    make_portal(tmp_path, papers, "{author_page_min_papers: 2}")

    def gone():
        return json.loads(cli("check", "--json").stdout)["changes"]["gone"]

    assert gone() == ["authors/al-wu/", "authors/bo-li/"]
    cli("build")
    assert gone() == []
    (tmp_path / "content/corrections.yml").write_text("- paper: Tides\n  hide: true\n")
    assert gone() == ["authors/ida-noor/", "papers/tides/"]
