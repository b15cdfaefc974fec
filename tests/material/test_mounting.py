"""A portal inside a Material site that was there before it."""

import json
import re
import shutil

import pytest
import yaml
from playwright.sync_api import expect

from paperportal import loading, pipeline
from paperportal.publish.mounting import with_plugin
from paperportal.site import context
from paperportal.site.render import frames
from paperportal.site.render.config import open_portal
from tests.material.sites import PALETTES, PAPER, TEAL, watch, write
from tests.support import contents_of, invented_papers, run_cli, run_module, static_server, write_jsonl

HOST = {
    "mkdocs.yml": f"""# The institute's site
site_name: Harbour Institute
site_url: !ENV [SITE, "https://example.org/conf/"]
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.footer, search.suggest]
{PALETTES}
nav: [index.md, People: [team.md]]
""",
    "docs/index.md": "# Welcome\n\nOur [report](pdfs/report.pdf).\n\n<div markdown>*as typed*</div>",
    "docs/team.md": "# Team\n\nWe study estuaries.",
    "docs/pdfs/report.pdf": "%PDF",
    "docs/tides.csv": "hour,height",
}
ENTRY = re.compile(rb'<li class="md-nav__item"><a href="[^"]*publications/".*?</li>')
PORTAL = "publications/"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Built into before/ as it was, and into site/ after `init`."""
    folder = write(tmp_path_factory.mktemp("host"), HOST)
    run_module("mkdocs", "build", "--site-dir", "before", cwd=folder)
    listing = write_jsonl(tmp_path_factory.mktemp("listing") / "papers.jsonl", invented_papers(3))
    run_cli("init", ".", listing, cwd=folder)
    run_module("mkdocs", "build", "--strict", cwd=folder)
    return folder


@pytest.fixture
def copy(host, tmp_path):
    shutil.copytree(host / "docs", tmp_path / "docs")
    shutil.copy(host / "mkdocs.yml", tmp_path)
    return tmp_path


def squeezed(html):
    return re.sub(rb">\s+<", b"><", re.sub(rb"\s+", b" ", html))


def test_the_hosts_files_are_as_before_but_for_the_entry_that_leads_to_the_portal(host):
    assert (host / "mkdocs.yml").read_text("utf-8").startswith(HOST["mkdocs.yml"])
    before, after = contents_of(host / "before"), contents_of(host / "site")
    assert {name for name in after.keys() - before.keys() if not name.startswith(PORTAL)} == {
        ".paperportal.json"
    }
    for name in before.keys() - {"sitemap.xml", "sitemap.xml.gz", "search/search_index.json"}:
        if name.endswith(".html"):
            assert ENTRY.subn(b"", squeezed(after[name])) == (squeezed(before[name]), 1), name
        else:
            assert after[name] == before[name], name
    old, new = (json.loads(files["search/search_index.json"])["docs"] for files in (before, after))
    assert [entry for entry in new if not entry["location"].startswith(PORTAL)] == old
    old, new = (set(re.findall(rb"<loc>(.*?)<", files["sitemap.xml"])) for files in (before, after))
    assert new == {*old, b"https://example.org/conf/publications/"}
    address = f"https://example.org/conf/{PORTAL}{PAPER}".encode()
    assert address in after[f"{PORTAL}sitemap.xml"]
    assert b'rel="canonical" href="%s"' % address in after[f"{PORTAL}{PAPER}index.html"]


@pytest.mark.parametrize(
    "limit",
    [None, (frames, "MOST_REPEATED"), (context, "MOST_PAPERS_IN_FULL")],
    ids=["whole", "lean", "compact"],
)
def test_a_reader_goes_from_the_hosts_search_to_a_paper_and_back(copy, new_page, monkeypatch, limit):
    if large := bool(limit):
        monkeypatch.setattr(*limit, 0)
    write(copy, {"docs/team.md": "# Team\n\nWe study estuaries.\n\n```papers\nauthor: ida-noor\n```"})
    page = new_page()
    with static_server(copy / "site") as url:
        pipeline.build(open_portal(copy).with_options(url=url), loading.Run(strict=True))
        assert ("md-header" in (copy / "site" / PORTAL / PAPER / "index.html").read_text("utf-8")) != large
        faults = watch(page, url)
        page.goto(url + "team/", wait_until="networkidle")
        expect(page.locator(".pp-block li")).to_have_css("list-style-type", "none")
        expect(page.locator("h1")).to_have_css("font-weight", "300")  # as Material has it
        page.get_by_title("Go dark").click()
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        page.locator("[name=query]").press_sequentially("publications")
        page.locator(".md-search-result__link").first.click()
        page.locator(".pp-hero [name=q]").fill("tide")
        page.get_by_role("option", name="Tide Pruning").click()
        expect(page).to_have_url(url + PORTAL + PAPER)
        expect(page.locator(".md-header")).to_have_css("background-color", TEAL)
        expect(page.locator("[data-md-component=header-topic]")).to_have_text("Tide Pruning with Kernels")
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        page.locator("[name=query]").press_sequentially("estuaries")
        expect(page.locator(".md-search-result__list")).to_contain_text("Team")
        page.locator("[name=query]").fill("orchard")
        page.get_by_role("link", name="Search the papers for “orchard”").click()
        expect(page.locator("#results")).to_contain_text("Orchard Ranking")
        expect(page.locator("#__search")).not_to_be_checked()  # the host's search takes ?q= for its own
        expect(page).to_have_url(f"{url}{PORTAL}search/?q=orchard")
        assert faults == []

        page = new_page(java_script_enabled=False)
        page.goto(url + PORTAL + PAPER)
        page.locator(".pp-nav a").first.click()
        page.locator(".pp-nav").get_by_role("link", name="Authors").click()
        expect(page).to_have_url(f"{url}{PORTAL}authors/")


def test_check_passes_and_stock_mkdocs_builds_the_tree(cli, copy):
    write(copy, {"docs/team.md": f"# Team\n\n[One]({PORTAL}{PAPER}index.md)\n\n```papers\nlimit: 1\n```"})
    write(copy, {"docs/pdfs/refused.pdf": "%PDF"})
    found = json.loads(cli("check", "--json").stdout)
    assert repr(found).count("pdf-unmatched") == 1 and "report.pdf" not in repr(found)
    cli("generate", "--out", "tree")
    run_module("mkdocs", "build", "--strict", cwd=copy / "tree")
    site = contents_of(copy / "tree/site")
    assert [name for name in site if name.startswith("pdfs/")] == ["pdfs/report.pdf"]
    assert b"pp-submenu" in site[f"{PORTAL}{PAPER}index.html"]
    assert b"pp-block" in site["team/index.html"]
    assert b"portal" not in site["index.html"]


@pytest.mark.parametrize(
    "text",
    [
        "plugins: [search]\n",
        "plugins: []",
        "plugins:\n- search\nextra: {}\n",
        "plugins:  # ours\r\n    # finds pages\r\n    - search:\r\n        lang: fr\r\n",
        "plugins:\n  search: {}\n",
        "plugins: {search: {}}\n",
    ],
)
def test_the_plugin_joins_the_others_however_they_are_written(text):
    before, after = yaml.safe_load(text), yaml.safe_load(with_plugin(text, "papers", "mkdocs.yml"))
    ours, theirs = {"paperportal": {"mount": "papers"}}, before["plugins"]
    assert after == {**before, "plugins": [ours, *theirs] if isinstance(theirs, list) else ours | theirs}


@pytest.mark.parametrize("mount", ["../up", "/", "a b", "https://example.org/"])
def test_a_mount_that_is_no_folder_is_refused(cli, tmp_path, mount):
    write(
        tmp_path,
        {"mkdocs.yml": f"site_name: A\ntheme: material\nplugins:\n- paperportal: {{mount: '{mount}'}}"},
    )
    assert "mkdocs.yml:4: error: mount: this is no folder" in cli("build", status=1).stderr


def test_a_site_with_a_list_a_dead_link_and_plugins_of_its_own_can_update_weekly(tmp_path):
    files = {
        "mkdocs.yml": "site_name: Lab\ntheme: {name: material}\nplugins: [search, tags, lamps]\n",
        "docs/index.md": '<img src="gone.png">',
        "docs/fr/publications.md": "# Liste",
        "lab.bib": r"@article{a, title={Dim Stars}, author={Ida Noor}, journal={\mnras}, year=2025}"
        r"@article{b, title={Bright Moons}, author={Ida Noor}, journal={\moons}, year=2025}",
    }
    said = run_cli("init", ".", "lab.bib", "--weekly", cwd=write(tmp_path, files)).stderr
    assert "the portal is at papers/, since" in said and "lack your site's plugins: lamps [" in said
    config = tmp_path / "mkdocs.yml"
    config.write_text(config.read_text("utf-8").replace(", lamps", ""), "utf-8")
    checked = run_cli("check", cwd=tmp_path).stdout
    assert "warning: the link to gone.png" in checked and r"the TeX macro \moons for a venue" in checked
    run_cli("build", cwd=tmp_path)
    page = (tmp_path / "site/papers/papers/dim-stars/index.html").read_text("utf-8")
    assert "Monthly Notices of the Royal" in page and ">Overview</a>" in page
