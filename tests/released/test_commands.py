"""Commands, flags, exit statuses and settings."""

import json
import re
import subprocess

import pytest
import yaml
from openpyxl import Workbook

import paperportal
from tests.released.record import losses, recorded
from tests.support import invented_papers, make_portal, run_module

LISTING = "content/listings/earlier.bib"


@pytest.mark.parametrize(("command", "flags"), recorded("commands.yml").items())
def test_a_command_keeps_its_flags(cli, command, flags):
    offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", cli(command, "-h").stdout)
    assert {*flags, "--help"} <= set(offered)


def test_the_version_is_printed_and_the_exit_status_tells_bad_input_from_wrong_usage(cli):
    assert re.search(r"\d+\.\d+", cli("--version").stdout)
    cli("build", "absent.bib", status=1)
    cli("build", "--no-such-flag", status=2)


@pytest.mark.parametrize(
    ("style", "sign"),
    [
        ("bibtex", "@inproceedings{tides2026,"),
        ("ris", "TI  - Tide Tables for Narrow Sounds"),
        ("csl", '"tides2026"'),
        ("csv", "Tide Tables for Narrow Sounds"),
    ],
)
def test_each_export_format_is_printed(cli, portal, style, sign):
    assert sign in cli("export", "--format", style).stdout


def test_bare_listings_build_with_every_flag(cli, portal):
    flags = "--site-dir out --site-url https://example.org/x/ --name Marée --language fr"
    cli("build", LISTING, *flags.split(), "--strict", "--allow-removals", "--force", "-v")
    page = (portal / "out/papers/a-century-of-tide-gauges/index.html").read_text("utf-8")
    for sign in ("Marée", 'lang="fr"', "https://example.org/x/papers/a-century-of-tide-gauges/"):
        assert sign in page


def test_init_generate_and_review_write_where_they_are_told(cli, portal):
    cli("init", "new", LISTING, "--name", "New")
    cli("generate", "--out", "tree")
    cli("review", "--html", "review.html")
    for name in ("new/mkdocs.yml", f"new/{LISTING}", "tree/mkdocs.yml", "review.html"):
        assert (portal / name).is_file()
    assert list(portal.glob("tree/*/papers/tide-tables/index.md"))


def test_check_reports_as_json_and_finds_no_change_since_the_released_ledger(cli, portal):
    findings = json.loads(cli("check", "--format", "json").stdout)
    then = {
        "format": 1,
        "errors": 0,
        "diagnostics": [
            {"severity": "warning", "code": "cut-off-abstract", "file": LISTING, "line": 6},
            {"severity": "warning", "code": "no-authors", "file": "content/listings/late.jsonl", "line": 1},
        ],
        "hosts": [{"name": "GitHub Pages", "files": None, "bytes": 10**9, "fits": True}],
    }
    assert list(losses(then, findings)) == []
    assert [findings["changes"][key] for key in ("added", "changed", "merged", "gone")] == [[]] * 4
    assert findings["warnings"] >= 2 and findings["hosts"][0]["largest"]
    assert {"files", "bytes", "largest"} <= findings["site"].keys()
    assert all(item["message"] and "remedy" in item for item in findings["diagnostics"])


def test_deploy_pushes_to_the_named_remote_and_branch(cli, tmp_path):
    def git(arguments):
        return subprocess.check_output(["git", *arguments.split()], cwd=portal, encoding="utf-8")

    portal = make_portal(tmp_path / "portal", invented_papers(1))
    git("init --quiet --bare ../host.git")
    git("init --quiet")
    git("config user.name Chair")
    git("config user.email chair@example.org")
    git("remote add host ../host.git")
    cli("deploy", "--remote", "host", "--branch", "live", "--site-url", "https://example.org/", cwd=portal)
    assert "papers/tide-pruning-with-kernels/index.html" in git("-C ../host.git ls-tree -r --name-only live")


def test_mkdocs_builds_the_portal_with_the_plugin(portal):
    run_module("mkdocs", "build", cwd=portal)
    assert (portal / "site/papers/tide-tables/index.html").is_file()


def test_every_name_of_a_field_is_still_a_valid_setting(cli, tmp_path):
    names = recorded("listing_settings.yml")
    columns = {field: [] for field in names["fields"] if field != "title"}
    make_portal(tmp_path, invented_papers(1), json.dumps({"listings": {"*": {"columns": columns}}}))
    assert len(json.loads(cli("export").stdout)["papers"]) == 1


def test_every_name_of_a_format_is_still_a_valid_setting(tmp_path):
    def is_known(name):
        make_portal(tmp_path, invented_papers(1), json.dumps({"listings": {"*": {"format": name}}}))
        try:
            paperportal.load_listings(portal=tmp_path)
        except paperportal.PortalError as error:  # the listing itself is in only one of the formats
            return error.diagnostics[0].code != "unknown-format"
        return True

    names = [*recorded("listing_settings.yml")["formats"], "parchment"]
    assert [name for name in names if not is_known(name)] == ["parchment"]


def test_a_sheet_is_chosen_by_name_and_authors_of_few_papers_get_no_page(cli, tmp_path):
    book = Workbook()
    for name in ("Spring", "Autumn"):
        sheet = book.create_sheet(name)
        sheet.append(["Title", "Authors"])
        sheet.append([f"{name} Tides Measured", "Ines Kallander"])
    options = {"author_page_min_papers": 2, "listings": {"book.xlsx": {"sheet": "Autumn"}}}
    make_portal(tmp_path, invented_papers(1), yaml.safe_dump(options, default_flow_style=True))
    book.save(tmp_path / "content/listings/book.xlsx")
    cli("build")
    assert (tmp_path / "site/papers/autumn-tides-measured").is_dir()
    assert not (tmp_path / "site/papers/spring-tides-measured").exists()
    assert not (tmp_path / "site/authors/ines-kallander").exists()
