"""`paperportal build`, and `mkdocs build` in a portal."""

import json
import os
import re
import sys
import textwrap

import pytest

from tests.support import contents_of, invented_papers, make_portal, run_module, write_jsonl


def pages(site, section):
    return sorted(path.parent.name for path in (site / section).glob("*/index.html"))


def test_listings_alone_need_no_portal_and_leave_only_the_site(cli, tmp_path):
    records = invented_papers(3)
    write_jsonl(tmp_path / "papers.jsonl", [*records, records[0]])
    result = cli("build", "papers.jsonl")
    assert result.stdout == ""
    assert "4 records read, 1 merged, 0 left out: 3 papers, 6 people, 0 warnings." in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["papers.jsonl", "site"]
    assert "tide-pruning-with-kernels" in pages(tmp_path / "site", "papers")
    assert "<title>LCLS 2026</title>" in (tmp_path / "site/index.html").read_text("utf-8")


def test_the_customers_listings_give_15_papers_and_49_authors_with_no_broken_link(cli, tmp_path, data):
    listings = data / "listings/mila_publications.txt", data / "listings/icml2026_abstracts.txt"
    cli("build", *listings)
    assert len(pages(tmp_path / "site", "papers")) == 15
    assert len(pages(tmp_path / "site", "authors")) == 49
    assert "Errors: 0." in cli("check", *listings).stdout


@pytest.mark.parametrize("content", [None, b"", bytes(range(256)) * 4], ids=["missing", "empty", "binary"])
def test_an_unreadable_listing_is_one_error_that_names_it(cli, tmp_path, content):
    if content is not None:
        (tmp_path / "papers.txt").write_bytes(content)
    result = cli("build", "papers.txt", status=1)
    assert len(re.findall(r"^papers\.txt(:\d+)?: error: ", result.stderr, re.MULTILINE)) == 1
    assert not (tmp_path / "site").exists()


def test_without_listings_or_a_portal_it_says_what_to_do(cli):
    assert "paperportal init" in cli("build", status=1).stderr


def test_wrong_usage_is_status_2(cli):
    cli("export", "--format", "pdf", status=2)


@pytest.mark.parametrize(
    ("options", "more", "expected"),
    [
        (
            "{colour: '#123'}",
            "",
            "mkdocs.yml:5: error: unknown key 'colour' [invalid-value]\n  Did you mean 'color'?",
        ),
        (
            "{start_date: 2026-07-15, end_date: 2026-07-01}",
            "",
            "mkdocs.yml:5: error: end_date: this is before",
        ),
        ("{timezone: Vienna}", "", "mkdocs.yml:5: error: timezone: 'Vienna' is no time zone"),
        ("\n    place: Vienna", "", "mkdocs.yml:6: error: 'place' is not among the plugin's options"),
        ("{}", "site_url: example.org\n", "mkdocs.yml:6: error: 'example.org' is no address"),
        ("{}", "nav: [\n", "mkdocs.yml:7: error: this is not valid YAML"),
        ("{}", "markdown_extensions: [nothing_such]\n", "nothing_such"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(cli, tmp_path, options, more, expected):
    make_portal(tmp_path, invented_papers(1), options, more)
    assert expected in cli("build", status=1).stderr


def test_strict_stops_at_a_warning_even_when_nothing_has_changed(cli, tmp_path):
    make_portal(tmp_path, invented_papers(2))
    (tmp_path / "content/about.md").write_text("# About\n\n[Gone](papers/no-such-paper/index.md)\n", "utf-8")
    assert "no-such-paper" in cli("build").stderr
    assert "--strict" in cli("build", "--strict", status=1).stderr


def test_mkdocs_build_gives_the_same_bytes_and_no_input_reaches_the_site(cli, tmp_path):
    make_portal(tmp_path, invented_papers(4), more="site_url: https://example.org/conf/\n")
    (tmp_path / "content/about.md").write_text("[One](papers/tide-pruning-with-kernels/index.md)\n", "utf-8")
    for name in ("corrections.yml", "corrections.yml.bak", "listings/.private.csv"):
        (tmp_path / "content" / name).write_text("# only for us\n", "utf-8")
    run_module("mkdocs", "build", "--strict", "--site-dir", "theirs", cwd=tmp_path)
    assert (tmp_path / "content/ledger.jsonl").exists()
    cli("build", "--strict")
    ours = contents_of(tmp_path / "site")
    assert ours == contents_of(tmp_path / "theirs")
    assert b'href="../papers/tide-pruning-with-kernels/"' in ours["about/index.html"]
    assert not [name for name in ours if re.search("listings|corrections|ledger", name)]


def test_mkdocs_build_keeps_the_last_site_when_a_listing_breaks(cli, tmp_path):
    make_portal(tmp_path, invented_papers(2))
    cli("build")
    before = contents_of(tmp_path / "site")
    (tmp_path / "content/listings/papers.jsonl").write_bytes(b"")
    result = run_module("mkdocs", "build", cwd=tmp_path, status=1)
    assert "papers.jsonl" in result.stderr
    assert "Traceback" not in result.stderr
    assert contents_of(tmp_path / "site") == before


def test_a_rebuild_equals_a_clean_build_whatever_the_hash_seed_and_locale(cli, tmp_path):
    listing = write_jsonl(tmp_path / "papers.jsonl", invented_papers(9))
    cli("build", listing)
    write_jsonl(listing, [*invented_papers(7), {"title": "Études de cas", "authors": ["Zoë Ångström"]}])
    cli("build", listing, env={**os.environ, "PYTHONHASHSEED": "1"})
    plain = {
        "PYTHONHASHSEED": "2",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "TZ": "Asia/Tokyo",
    }
    cli("build", listing, "--site-dir", "clean", env={**os.environ, **plain})
    assert contents_of(tmp_path / "site") == contents_of(tmp_path / "clean")


def test_an_unchanged_portal_is_not_built_again_unless_its_site_was_touched(cli, tmp_path):
    make_portal(tmp_path, invented_papers(3))
    cli("build")
    good = contents_of(tmp_path / "site")
    assert "Nothing has changed: site has 3 papers" in cli("build").stderr
    home = tmp_path / "site/index.html"
    damages = [
        lambda: home.write_bytes(good["index.html"].swapcase()),
        home.unlink,
        lambda: (tmp_path / "site/.paperportal.json").write_bytes(b"{"),
    ]
    for damage in damages:
        damage()
        cli("build")
        assert contents_of(tmp_path / "site") == good
    (tmp_path / "content/index.md").write_text("Welcome, all.", "utf-8")
    cli("build")
    assert "Welcome, all." in home.read_text("utf-8")


def test_worker_processes_give_the_same_site_with_and_without_fork(cli, tmp_path):
    papers = invented_papers(30)
    papers[0]["abstract"] = "A *marked* bound of $x^2$."
    make_portal(tmp_path, papers)
    correction = {"paper": papers[1]["title"], "title": "Unheard Words", "abstract": "Now with $y_1$."}
    (tmp_path / "content/corrections.yml").write_text(json.dumps([correction]), "utf-8")
    cli("build")
    script = textwrap.dedent("""
        import sys, threading
        from paperportal import processes
        from paperportal.cli import main
        from paperportal.site.render import writing
        if __name__ == "__main__":
            writing.PAGES_A_JOB = processes.FEWEST_PAPERS = 5
            processes.core_count = lambda: 3
            if sys.argv[1] == "spawned":  # a second thread rules fork out, as Windows and macOS do
                threading.Thread(target=threading.Event().wait, daemon=True).start()
            main(["build", "--site-dir", sys.argv[1]])
    """)
    (tmp_path / "with_workers.py").write_text(script, "utf-8")
    for way in ("spawned", "forked") if sys.platform == "linux" else ("spawned",):
        run_module("with_workers", way, cwd=tmp_path)
        assert contents_of(tmp_path / way) == contents_of(tmp_path / "site")


def test_every_help_has_an_example(cli):
    commands = re.findall(r"^  (\w+)  ", cli("--help").stdout.partition("Commands:")[2], re.MULTILINE)
    assert sorted(commands) == "build check deploy export fetch generate init review serve share".split()
    for command in commands:
        assert f"Examples:\n    paperportal {command}" in cli(command, "--help").stdout


def test_a_listing_in_the_wrong_folder_is_not_published_unless_a_page_links_to_it(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1))
    (tmp_path / "content/submissions.csv").write_text("Title,Decision\nSecret,Reject\n", "utf-8")
    (tmp_path / "content/room plan.csv").write_text("Room,Seats\nA,90\n", "utf-8")
    for name in ("pasted.txt", "cmt.xml", "papers.csv", "robots.txt"):
        (tmp_path / "content" / name).write_text("Secret\n", "utf-8")
    (tmp_path / "content/index.md").write_text(
        "[Rooms](room%20plan.csv) [All](downloads/papers.csv)\n", "utf-8"
    )
    for command, folder in ((["build"], "site"), (["generate", "--out", "tree"], "tree/docs")):
        assert "content/submissions.csv: warning" in cli(*command).stderr
        published = {
            path.name for kind in ("csv", "txt", "xml") for path in (tmp_path / folder).glob(f"*.{kind}")
        }
        assert published == {"room plan.csv", "robots.txt", "feed.xml"}


def test_an_edit_to_a_published_hidden_file_is_built(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1), more="exclude_docs: '!.well-known'\n")
    (tmp_path / "content/.well-known").mkdir()
    for text in ("old", "new"):
        (tmp_path / "content/.well-known/security.txt").write_text(text, "utf-8")
        cli("build", "--strict")
    assert (tmp_path / "site/.well-known/security.txt").read_text("utf-8") == "new"


@pytest.mark.parametrize("name", ["corrections.yml", "content/corrections.yaml"])
def test_corrections_in_the_wrong_place_stop_the_build(cli, tmp_path, name):
    make_portal(tmp_path, invented_papers(1))
    (tmp_path / name).write_text("- {paper: Tide Pruning with Kernels, hide: true}\n", "utf-8")
    assert f"{name}: error: these corrections would not be read" in cli("build", status=1).stderr


def test_a_portal_can_be_named_and_is_pointed_to_from_next_door(cli, tmp_path):
    make_portal(tmp_path / "conf", invented_papers(1), more="theme: {name: material, logo: logo.svg}\n")
    assert "`cd conf`" in cli("build", status=1).stderr
    assert "mkdocs.yml: warning: the logo 'logo.svg' is not there" in cli("build", "conf").stderr
    assert (tmp_path / "conf/site/index.html").exists()


def test_the_summary_says_why_records_were_left_out(cli, tmp_path):
    decisions = ("Accept", "Reject", "Reject", "Withdrawn")
    records = [
        record | {"decision": word} for record, word in zip(invented_papers(4), decisions, strict=True)
    ]
    said = cli("export", write_jsonl(tmp_path / "papers.jsonl", records)).stderr
    assert "4 records read, 0 merged, 3 left out: 1 paper" in said
    assert "Left out: 2 not accepted, 1 withdrawn." in said
