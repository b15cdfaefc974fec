"""Material's manual holds on a hand-written page, and a paper looks like the same site."""

import pytest
from playwright.sync_api import expect

from tests.material.sites import GREEN, PALETTES, PAPER, PHONE, TEAL, add_papers, watch, write
from tests.support import invented_papers, make_portal, run_cli, static_server

CONFIG = f"""
site_name: Tides
repo_url: https://github.com/example/tides
copyright: © The harbour
theme:
  name: material
  custom_dir: overrides
  logo: logo.svg
  features: [navigation.tabs, navigation.instant, navigation.footer, content.code.copy]
{PALETTES}
extra_css: [own.css]
extra_javascript: [own.js]
extra: {{social: [{{icon: fontawesome/brands/mastodon, link: "https://example.org/@tides", name: Toots}}]}}
plugins: [search, tags, paperportal]
markdown_extensions: [admonition, pymdownx.superfences, pymdownx.tabbed: {{alternate_style: true}}]
nav:
  - Attending: [venue.md, Travel: [train.md]]
"""
VENUE = """---
tags: [Practical]
---
# Venue

## The hall

!!! warning "Mind the tide"
    The causeway floods.

=== "By day"
    Use the gate.

=== "By night"
    Ring the bell.

## Wireless

```text
join lantern
```

```papers
author: Ida Noor
```
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    portal = write(
        tmp_path_factory.mktemp("features"),
        {
            "mkdocs.yml": CONFIG,
            "docs/venue.md": VENUE,
            "docs/train.md": "# By train\n\nThe funicular leaves hourly. [Home](index.md)",
            "docs/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
            "docs/own.css": "#content h1 { text-transform: uppercase }",
            "docs/own.js": "document$.subscribe(() => { self.shown = (self.shown ?? 0) + 1 })",
            "overrides/main.html": '{% extends "base.html" %}{% block announce %}Register{% endblock %}',
        },
    )
    add_papers(portal / "docs")
    with static_server(portal / "site") as address:
        run_cli("build", "--strict", "--site-url", address, cwd=portal)
        yield address


def test_a_hand_written_page_has_materials_features_and_calls_no_third_party(url, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    faults = watch(page, url)
    page.goto(url + "venue/")
    expect(page.locator(".md-header")).to_have_css("background-color", GREEN)
    expect(page.locator(".md-header .md-logo img")).to_be_visible()
    expect(page.locator(".md-tabs__item--active")).to_have_text("Attending")
    expect(page.locator(".md-sidebar--secondary a")).to_have_text(["The hall", "Wireless"])
    expect(page.locator(".admonition.warning")).to_have_css("border-left-color", "rgb(255, 145, 0)")
    expect(page.locator(".md-tag")).to_have_text("Practical")
    expect(page.get_by_text("Ring the bell.")).to_be_hidden()
    page.get_by_text("By night").click()
    expect(page.get_by_text("Ring the bell.")).to_be_visible()
    page.get_by_title("Copy to clipboard").click()
    assert page.evaluate("navigator.clipboard.readText()") == "join lantern"
    expect(page.locator(".md-footer__link--next")).to_contain_text("By train")
    for address in ("venue/", PAPER):
        page.goto(url + address, wait_until="networkidle")
        expect(page.locator("h1")).to_have_css("text-transform", "uppercase")
        expect(page.locator(".md-banner")).to_have_text("Register")
        expect(page.locator(".md-footer")).to_contain_text("© The harbour")
        expect(page.get_by_title("Toots")).to_be_visible()
        assert page.evaluate("self.shown") == 1
    assert faults == []


def test_the_palette_lasts_from_page_to_paper_and_back_under_instant_navigation(url, page):
    page.goto(url + "venue/", wait_until="networkidle")
    page.get_by_title("Go dark").click()
    page.locator(".md-sidebar--primary label.md-nav__link", has_text="Travel").click()
    page.locator(".md-sidebar--primary").get_by_role("link", name="By train").click()
    expect(page.locator("h1")).to_have_text("By train")
    page.go_back()
    page.wait_for_function("self.shown === 3")  # one document has shown three pages
    page.locator(".pp-block").get_by_role("link", name="Tide Pruning with Kernels").click()
    expect(page).to_have_url(url + PAPER)
    expect(page.locator(".md-header")).to_have_css("background-color", TEAL)
    expect(page.locator(".md-tabs__item--active")).to_have_text("Papers")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_title("Go light").click()
    page.locator(".md-tabs").get_by_role("link", name="Attending").click()
    expect(page.locator("h1")).to_have_text("Venue")
    expect(page.locator(".md-header")).to_have_css("background-color", GREEN)
    page.locator(".md-tabs").get_by_role("link", name="Reading list").click()
    expect(page.locator("[data-part=papers]")).to_contain_text("Tide Pruning")


def test_one_search_finds_the_owners_pages_and_the_papers(url, page):
    page.goto(url + "venue/")
    page.locator(".md-header [name=q]").fill("funicular")
    page.get_by_role("option", name="By train").click()
    expect(page).to_have_url(url + "train/")
    page.locator(".md-header [name=q]").fill("tide")
    page.keyboard.press("Enter")
    for title in ("Tide Pruning with Kernels", "Venue"):
        expect(page.locator("#results").get_by_role("link", name=title)).to_be_visible()


def test_a_phone_reaches_a_nested_page_from_a_paper_by_the_drawer(url, new_page):
    page = new_page(viewport=PHONE)
    page.goto(url + PAPER)
    page.locator(".md-header [for=__drawer]").click()
    for section in ("Attending", "Travel"):
        page.locator("label.md-nav__link", has_text=section).click()
    page.get_by_role("link", name="By train").click()
    expect(page).to_have_url(url + "train/")


def test_a_setting_that_cannot_work_is_named_with_its_line_and_a_chosen_font_is_kept(cli, tmp_path):
    more = "use_directory_urls: false\ntheme:\n  name: material\n  font: {text: Lato}\n"
    more += "  features: [search.share, navigation.instant]\n"
    make_portal(tmp_path, invented_papers(1), more=more)
    said = cli("build").stderr
    for warning in (
        "5: warning: use_directory_urls",
        "9: warning: search.share",
        "9: warning: navigation.inst",
    ):
        assert f"mkdocs.yml:{warning}" in said
    assert "family=Lato" in (tmp_path / "site" / PAPER / "index.html").read_text("utf-8")


def test_a_site_builds_before_its_papers_and_may_not_lose_them_afterwards(cli, tmp_path):
    cli("init", ".", "--name", "Tides")
    write(tmp_path, {"content/call.md": "# Call for papers"})
    assert "Errors: 0." in cli("check", "--strict").stdout
    cli("build")
    pages = sorted(path.parent.name for path in (tmp_path / "site").rglob("index.html"))
    assert pages == ["call", "search", "site"]
    assert (tmp_path / "site/index.html").read_text("utf-8").count("md-tabs__link") == 1
    add_papers(tmp_path / "content")
    cli("build")
    (tmp_path / "content/listings/papers.jsonl").unlink()
    assert "content/listings" in cli("build", status=1).stderr
    assert (tmp_path / "site" / PAPER / "index.html").is_file()
