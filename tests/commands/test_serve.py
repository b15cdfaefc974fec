"""`paperportal serve` and `mkdocs serve`."""

import contextlib
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.support import COMMAND, contents_of, invented_papers, make_portal, run_cli, write_jsonl


@contextlib.contextmanager
def running(command, cwd):
    """Gives a function that reads the server's messages up to a pattern."""
    with subprocess.Popen(command, cwd=cwd, stderr=subprocess.PIPE, encoding="utf-8") as process:

        def wait_for(pattern):
            for line in process.stderr:
                assert "Traceback" not in line
                if match := re.search(pattern, line):
                    return match[0]
            raise AssertionError(f"the server ended before saying {pattern}")

        try:
            yield wait_for
        finally:
            process.terminate()


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return reply.read().decode()


def test_an_edit_reloads_the_page_and_a_broken_one_shows_its_error(tmp_path, page):
    records = invented_papers(3)
    listing = make_portal(tmp_path, records) / "content/listings/papers.jsonl"
    with running([*COMMAND, "serve", "--port", "0"], tmp_path) as wait_for:
        url = wait_for(r"http://127\.0\.0\.1:\d+/")
        page.goto(url + "papers")
        expect(page.locator("article")).to_contain_text("Tide Pruning")

        listing.write_bytes(b"")
        wait_for("papers.jsonl.*error")
        expect(page.get_by_role("alert")).to_contain_text("papers.jsonl")
        expect(page.locator("article")).to_contain_text("Tide Pruning")

        edited = {**records[0], "title": "Ebb Pruning with Kernels"}
        write_jsonl(listing, [edited, *records[1:]])
        expect(page.locator("article")).to_contain_text("Ebb Pruning")
        expect(page.get_by_role("alert")).to_have_count(0)
        page.goto(url + "search/?q=ebb")
        expect(page.locator("#results a").first).to_contain_text("Ebb Pruning")

        reference = make_portal(tmp_path.with_name(f"{tmp_path.name}-built"), [edited, *records[1:]])
        run_cli("build", "--site-url", url, cwd=reference)
        for name, content in contents_of(reference / "site").items():
            if name.startswith(("papers/", "authors/", "search/", "data/", "downloads/")):
                served = re.sub(r"<script[^>]*__paperportal[^>]*></script>", "", fetch(url + name))
                assert served == content.decode(), name

        for path in (
            "listings/papers.jsonl",
            "papers/nothing/",
            f"..%2F..%2F..{tmp_path.as_posix()}/mkdocs.yml",
        ):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(url + path)
    assert sorted(path.name for path in (tmp_path / "content").iterdir()) == ["listings"]
    assert not (tmp_path / "site").exists()


def test_the_preview_follows_corrections_of_titles_and_of_people(tmp_path):
    corrections = make_portal(tmp_path, invented_papers(3)) / "content/corrections.yml"
    with running([*COMMAND, "serve", "--port", "0"], tmp_path) as wait_for:
        url = wait_for(r"http://127\.0\.0\.1:\d+/")
        edits = {
            "- {paper: tide-pruning-with-kernels, title: Ebb Pruning}": "Ebb Pruning",
            "- {person: Ida Noor, name: Ida Noorland}": "<h1>Ida Noorland",
            "- {paper: tide-pruning-with-kernels, authors: [Ida Noor, Zed Young]}": "authors/zed-young/",
        }
        for text, shown in edits.items():
            corrections.write_text(text, "utf-8")
            wait_for("Reloaded")
            assert shown in fetch(url + "authors/ida-noor/")


def test_a_port_in_use_is_a_clear_error(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_mkdocs_serve_outlives_a_broken_listing_and_writes_no_ledger(tmp_path):
    listing = make_portal(tmp_path, invented_papers(2)) / "content/listings/papers.jsonl"
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with running(
        [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address], tmp_path
    ) as wait_for:
        wait_for("Serving on")
        listing.write_bytes(b"")
        wait_for("papers.jsonl.*error")
        assert "Tide Pruning" in fetch(f"http://{address}/papers/")
    assert not (tmp_path / "content/ledger.jsonl").exists()


def test_the_preview_follows_settings_pages_and_overrides_mounted_and_in_two_languages(tmp_path, page):
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    more = f"  - i18n: {{languages: {languages}}}\ntheme: {{name: material, font: false}}\n"
    make_portal(tmp_path, invented_papers(1), "{mount: work}", more)
    config, main = tmp_path / "mkdocs.yml", tmp_path / "overrides/main.html"
    (tmp_path / "content/index.md").write_text("# Home", "utf-8")
    main.parent.mkdir()
    main.write_text('{% extends "base.html" %}{% block announce %}First{% endblock %}', "utf-8")
    with running([*COMMAND, "serve", "--port", "0"], tmp_path) as wait_for:
        url = wait_for(r"http://127\.0\.0\.1:\d+/")
        page.goto(url + "fr/work/search?q=tide")
        expect(page.locator("#results")).to_contain_text("Tide Pruning")
        good = config.read_text("utf-8").replace("name: material", "name: material, custom_dir: overrides")
        config.write_text(good + "nav: [", "utf-8")
        expect(page.locator("body > [role=alert]")).to_contain_text("mkdocs.yml:")
        expect(page.locator("#results")).to_contain_text("Tide Pruning")
        config.write_text(good, "utf-8")
        expect(page.locator(".md-banner")).to_have_text("First")
        main.write_text("{% if %}", "utf-8")
        expect(page.locator("body > [role=alert]")).to_contain_text("main.html:1")
        (tmp_path / "content/news.md").write_text("# News", "utf-8")
        main.write_text('{% extends "base.html" %}{% block announce %}Second{% endblock %}', "utf-8")
        expect(page.locator(".md-banner")).to_have_text("Second")
        expect(page.locator(".md-sidebar--primary")).to_contain_text("News")
        expect(page.locator("body > [role=alert]")).to_have_count(0)
