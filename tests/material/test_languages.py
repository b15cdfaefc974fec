"""One site in English and French, through the i18n plugin."""

import shutil

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.material.sites import PAPER, PHONE, add_papers, violations, watch, write
from tests.support import contents_of, run_cli, run_module, static_server

SITE = "https://example.org/conf/"
CONFIG = """
site_name: Tides
theme: {name: material}
plugins:
  - search
  - paperportal: {%s}
  - i18n:
      docs_structure: %s
      languages:
        - {locale: en, name: English, default: true}
        - {locale: fr, name: Français, site_name: Marées}
"""
PAGES = {
    "docs/about.md": "# About\n\n## Us\n\nSee [all](papers/index.md).\n\n```papers\nlimit: 1\n```",
    "docs/about.fr.md": "# À propos\n\n## Nous\n\nVoir [tout](papers/index.md).\n\n```papers\nlimit: 1\n```",
}


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("languages"), {"mkdocs.yml": CONFIG % ("", "suffix"), **PAGES})
    add_papers(folder / "docs")
    run_cli("build", "--strict", cwd=folder)
    return folder


def links(site, address, kind):
    page = lxml.html.fromstring((site / address / "index.html").read_bytes())
    return {link.get("hreflang"): link.get("href") for link in page.xpath(f"//head/link[{kind}]")}


def switch_to(page, name):
    page.locator(".md-select > button").hover()
    page.get_by_role("link", name=name).click()


def test_the_switch_stays_on_the_page_and_the_reading_list_is_shared(portal, page):
    with static_server(portal / "site") as url:
        faults = watch(page, url)
        page.goto(url + PAPER)
        page.get_by_role("button", name="Save", exact=True).click()
        switch_to(page, "Français")
        expect(page).to_have_url(f"{url}fr/{PAPER}")
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        expect(page.locator(".md-header__title")).to_have_text("Marées")
        page.locator(".md-tabs").get_by_role("link", name="Liste de lecture").click()
        expect(page.locator(f"[data-part=papers] a[href$='/fr/{PAPER}']")).to_be_visible()
        page.locator(".md-tabs").get_by_role("link", name="À propos").click()
        assert page.get_by_role("link", name="tout").evaluate("link => link.href") == f"{url}fr/papers/"
        page.wait_for_load_state("networkidle")
        expect(page.locator("link[rel=alternate][hreflang]")).to_have_count(2)
        switch_to(page, "English")
        expect(page).to_have_url(url + "about/")
        assert faults == []


def test_a_language_without_words_is_named_and_gets_english_plurals(cli, tmp_path):
    write(
        tmp_path,
        {"mkdocs.yml": (CONFIG % ("mount: research/", "suffix")).replace("locale: fr", "locale: zh")},
    )
    write(
        tmp_path,
        {"docs/index.md": "# Tides", "docs/listings/papers.csv": "Title,Authors\nOn Tides,Ida Noor\n"},
    )
    assert "no words for the language 'zh'" in cli("build", "--strict").stderr
    assert ">1 paper<" in (tmp_path / "site/zh/research/authors/ida-noor/index.html").read_text("utf-8")


def test_check_names_a_pages_fault_once_and_the_sites_own_folder(cli, tmp_path):
    listing = "Title,Authors,Year\nOn Tides,Ida Noor,2026\n"
    pages = {"docs/index.md": "# Tides\n\n[More](nowhere.md)", "docs/listings/papers.csv": listing}
    write(tmp_path, {"mkdocs.yml": CONFIG % ("mount: research/", "suffix"), **pages})
    result = cli("check")
    assert (result.stdout + result.stderr).count("contains a link 'nowhere.md'") == 1
    assert "put them in docs/pdfs/" in result.stdout + result.stderr


@pytest.mark.parametrize(("mount", "structure"), [("", "suffix"), ("research/", "folder")])
def test_a_paper_has_one_canonical_address_and_names_its_other_language(cli, tmp_path, mount, structure):
    config = CONFIG % (mount and f"mount: {mount}", structure) + f"site_url: {SITE}"
    names = ("en/index.md", "fr/index.md") if structure == "folder" else ("index.md", "index.fr.md")
    write(
        tmp_path, {"mkdocs.yml": config, **{f"docs/{name}": f"[A]({mount}{PAPER}index.md)" for name in names}}
    )
    add_papers(tmp_path / "docs")
    run_module("mkdocs", "build", "--strict", cwd=tmp_path)
    site, english, french = tmp_path / "site", mount + PAPER, f"fr/{mount}{PAPER}"
    for address in (english, french):
        assert links(site, address, "@rel='canonical'") == {None: SITE + english}
        assert links(site, address, "@hreflang") == {"en": SITE + english, "fr": SITE + french}
    assert links(site, f"fr/{mount}papers", "@rel='canonical'") == {None: f"{SITE}fr/{mount}papers/"}
    files = contents_of(site)
    assert f'href="{mount}{PAPER}"'.encode() in files["fr/index.html"]
    assert not any("listings" in name for name in files)
    sitemaps = b"".join(content for name, content in files.items() if name.endswith("sitemap.xml")).decode()
    assert SITE + english in sitemaps and SITE + french not in sitemaps
    assert f"{SITE}fr/{mount}papers/<" in sitemaps
    assert "Errors: 0." in cli("check").stdout


def test_the_customers_listings_make_one_sound_site_in_both_languages(cli, tmp_path, data, new_page):
    write(tmp_path, {"mkdocs.yml": CONFIG % ("", "suffix"), **PAGES})
    (tmp_path / "docs/listings").mkdir()
    for name in ("mila_publications.txt", "icml2026_abstracts.txt"):
        shutil.copy(data / "listings" / name, tmp_path / "docs/listings")
    assert "Errors: 0." in cli("check").stdout
    cli("build", "--strict")
    paper = min(path.name for path in (tmp_path / "site/papers").iterdir() if path.is_dir())
    with static_server(tmp_path / "site") as url:
        for options, addresses in (
            ({"viewport": PHONE, "color_scheme": "dark"}, ["fr/", "about/"]),
            ({}, ["fr/about/", f"fr/papers/{paper}/"]),
        ):
            page = new_page(**options)
            faults = watch(page, url)
            for address in addresses:
                page.goto(url + address, wait_until="networkidle")
                assert violations(page) == [], address
            assert faults == []


def test_stock_mkdocs_builds_both_languages_from_the_tree(portal):
    run_cli("generate", "--out", "tree", "--strict", cwd=portal)
    run_module("mkdocs", "build", "--strict", cwd=portal / "tree")
    ours, stock = (contents_of(portal / folder) for folder in ("site", "tree/site"))
    assert {name for name in ours if not name.startswith(".")} - stock.keys() == set()
    for name in (f"fr/{PAPER}index.html", "fr/about/index.html"):
        assert "Liste de lecture" in stock[name].decode()
    assert "Résumé" in stock[f"fr/{PAPER}index.html"].decode()
    assert "Résumé" not in stock[f"{PAPER}index.html"].decode()
