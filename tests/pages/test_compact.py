"""A compact site has the addresses of a full one, and with scripts it shows and gives the same."""

import pytest
from playwright.sync_api import expect

import paperportal
from paperportal.site import context
from tests.programme.test_offline import hall, open_list
from tests.support import contents_of, invented_papers, make_portal, run_cli, static_server

PAPER = "papers/tide-pruning-with-kernels/"
MORE = "site_url: https://example.org/conf/\n"
LOOK = """() => [...document.querySelectorAll("header, h1, .pp-abstract p, footer")].map((element) => {
  const { color, font, backgroundColor } = getComputedStyle(element);
  return [element.tagName, element.offsetWidth, color, font, backgroundColor];
})"""


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folders = {}
    for name, options in {"full": "{}", "compact": "{compact: true}"}.items():
        portal = make_portal(tmp_path_factory.mktemp(name), invented_papers(30), options, MORE)
        run_cli("build", "--strict", cwd=portal)
        folders[name] = portal / "site"
    return folders


def test_it_has_every_page_and_download_and_passes_the_check(sites):
    full, compact = (contents_of(folder) for folder in sites.values())
    lasting = [name for name in full if name.endswith(".html") or name.startswith("downloads/")]
    assert set(lasting) <= compact.keys()
    assert all(full[name] == compact[name] for name in lasting if name.startswith("downloads/"))
    assert sum(len(compact[name]) for name in lasting) < 0.7 * sum(len(full[name]) for name in lasting)
    for tag in ("citation_title", "citation_author", "citation_publication_date"):
        assert f'name="{tag}"'.encode() in compact[f"{PAPER}index.html"]
    run_cli("check", "--strict", cwd=sites["compact"].parent)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_paper_looks_and_is_cited_alike(sites, new_page, scheme):
    seen = []
    for folder in sites.values():
        page = new_page(color_scheme=scheme)
        with static_server(folder) as url:
            page.goto(url + PAPER)
            citations = []
            for label in ("CSL-JSON", "RIS", "Text", "BibTeX"):
                page.get_by_role("button", name=label, exact=True).click()
                expect(shown := page.locator("#cite pre:visible")).to_contain_text("Noor")
                citations.append(shown.inner_text())
            abstract = page.locator("meta[name=citation_abstract]").get_attribute("content")
            seen.append((citations, abstract, page.evaluate(LOOK)))
    assert seen[0] == seen[1]


def test_without_scripts_a_paper_has_its_styles_and_its_bibtex(sites, new_page):
    fonts = []
    for folder in sites.values():
        page = new_page(java_script_enabled=False)
        with static_server(folder) as url:
            page.goto(url + PAPER)
            expect(page.locator("#cite")).to_contain_text("@inproceedings{noor2026tide")
            fonts.append(page.locator("h1").evaluate("(heading) => getComputedStyle(heading).font"))
    assert fonts[0] == fonts[1]


def test_search_and_the_reading_list_work_with_no_network(sites, new_page):
    page = new_page(service_workers="allow")
    with hall(sites["compact"]) as network:
        page.goto(network.url + PAPER)
        page.get_by_role("button", name="Save").click()
        open_list(page, network.url)
        page.get_by_label("Keep search too").check()
        expect(page.locator(".pp-offline:not([aria-busy])")).to_contain_text("open without a network")
        network.state = "down"
        page.goto(f"{network.url}search/?q=tide pruning kernels")
        page.locator("#results a").first.click()
        expect(page.locator(".pp-abstract")).to_contain_text("tide pruning by means of kernels")
        expect(page.locator("header")).to_be_visible()


def test_a_portal_that_grows_past_the_limit_becomes_compact_unless_told(tmp_path, monkeypatch):
    monkeypatch.setattr(context, "MOST_PAPERS_IN_FULL", 3)
    found = []
    for count, options in ((3, "{}"), (4, "{}"), (4, "{compact: false}")):
        paperportal.build(portal=make_portal(tmp_path, invented_papers(count), options))
        found.append("application/ld+json" in (tmp_path / "site" / PAPER / "index.html").read_text("utf-8"))
    assert found == [True, False, True]
