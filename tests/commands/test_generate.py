"""The Markdown tree is complete without the plugin."""

from pathlib import Path
from urllib.parse import urljoin

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.support import copy_example, invented_papers, make_portal, run_cli, run_module, static_server


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    portal = copy_example(tmp_path_factory.mktemp("portal"))
    run_cli("generate", "--out", "tree", "--site-url", "https://example.org/conf/", cwd=portal)
    return portal / "tree"


def what_readers_get(site, name):
    page = lxml.html.fromstring((site / name).read_bytes())
    links = [link for link in page.xpath("//a/@href") if not link.startswith("#")]
    body = page.body
    for script in body.iter("script"):
        script.text = ""
    # MkDocs alone knows a generated page's headings. It lists them in a hidden table, and skips to the first.
    for part in [
        one for kind in ("md-nav--secondary", "md-skip", "pp-skip") for one in body.find_class(kind)
    ]:
        part.drop_tree()
    for label in body.xpath("//label[@for='__toc']"):
        label.drop_tree()
    return {
        "title": page.findtext(".//title"),
        "tags": [dict(tag.attrib) for tag in page.iter("meta")],
        "text": "".join(body.text_content().split()),
        "links": [urljoin(f"/conf/{name.as_posix()}", link) for link in links],
        "current": [link.text for link in body.xpath("//*[@aria-current]")],
    }


def test_stock_mkdocs_builds_the_same_text_and_links_as_the_plugin(tree, example_site, tmp_path):
    assert "paperportal:" not in (tree / "mkdocs.yml").read_text("utf-8")
    run_module("mkdocs", "build", "--strict", "--site-dir", tmp_path / "stock", cwd=tree)
    ours, stock = (
        sorted(path.relative_to(site) for path in site.rglob("*.html"))
        for site in (example_site, tmp_path / "stock")
    )
    assert ours == stock
    assert len(ours) > 100
    for name in ours:
        assert what_readers_get(tmp_path / "stock", name) == what_readers_get(example_site, name), name


def test_zensical_builds_a_working_site_with_search(tree, page):
    run_module("zensical", "build", cwd=tree)
    with static_server(tree / "site") as url:
        page.goto(url + "papers/")
        link = page.locator(".pp-papers strong a").first
        title = link.inner_text()
        link.click()
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator("meta[name=citation_title]")).to_have_count(1)
        paper = page.url
        page.get_by_role("searchbox").fill(title)
        page.keyboard.press("Enter")
        page.locator("#results a").first.click()
        expect(page).to_have_url(paper)


def test_the_owners_pages_and_settings_carry_over_but_not_the_listings(cli, tmp_path):
    tagged = "markdown_extensions: [toc: {slugify: !!python/name:markdown.extensions.toc.slugify_unicode }]"
    make_portal(tmp_path, invented_papers(2), more=tagged)
    (tmp_path / "content/committee.md").write_text("# Comité\n", "utf-8")
    cli("generate", "--out", "tree")
    run_module("mkdocs", "build", "--strict", cwd=tmp_path / "tree")
    assert 'id="comité"' in (tmp_path / "tree/site/committee/index.html").read_text("utf-8")
    assert not list((tmp_path / "tree").rglob("*.jsonl"))
    markdown = (tmp_path / "tree/docs/papers/tide-pruning-with-kernels/index.md").read_text("utf-8")
    assert "\n# Tide Pruning with Kernels\n" in markdown
    assert "[Ida Noor](../../authors/ida-noor/index.md)" in markdown


def test_the_owners_sections_drafts_links_and_regional_language_come_out_alike_both_ways(cli, tmp_path):
    more = "theme: {name: material, language: fr-CA}\nexclude_docs: draft.md\n"
    make_portal(tmp_path, invented_papers(2), more=more)
    pdf = "papers/tide-pruning-with-kernels/tide-pruning-with-kernels.pdf"
    for name, text in {
        "draft.md": "# Draft",
        "authors.md": "# Guide",
        "on-site/travel.md": f"# Travel\n[a](../downloads/papers.bib) [b](../feed.xml) [c](../{pdf})",
        "on-site/food.md": "# Food",
        "pdfs/tide-pruning-with-kernels.pdf": "%PDF",
    }.items():
        (tmp_path / "content" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "content" / name).write_text(text, "utf-8")
    cli("build", "--strict")
    cli("generate", "--out", "tree")
    run_module("mkdocs", "build", "--strict", cwd=tmp_path / "tree")
    for name in map(Path, ("index.html", "on-site/travel/index.html")):
        ours, stock = (what_readers_get(tmp_path / site, name) for site in ("site", "tree/site"))
        assert (ours["text"], ours["links"]) == (stock["text"], stock["links"])
        assert "/conf/authors/" in ours["links"]
        assert "Listedelecture" in ours["text"]
    assert {f"/conf/{pdf}", "/conf/downloads/papers.bib"} <= set(ours["links"])
