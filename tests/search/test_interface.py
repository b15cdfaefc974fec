"""The results page and the header's box, as a reader uses them."""

import csv
import json
import re
import subprocess
import sys

import bibtexparser
import rispy
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import make_portal, static_server, write_jsonl

BOX, HEADER_BOX, COUNT = ".pp-results input[name=q]", ".pp-search input:visible", ".pp-results__count"


def hits(page):
    page.wait_for_selector("#results[aria-busy=false]", state="attached")
    return page.locator("#results a").all_text_contents()


def choice(page, name):
    return page.locator(".pp-filter label", has_text=name)


def test_filters_count_live_and_survive_back_and_reload(page, url):
    page.goto(url + "search/")
    expect(page.locator(COUNT)).to_have_text("107 papers")
    choice(page, "NeurIPS").click()
    expect(page.locator(COUNT)).to_have_text("23 papers")
    expect(choice(page, "NeurIPS").locator("input")).to_be_focused()
    expect(choice(page, "Oral")).to_have_text("Oral 2")
    expect(choice(page, "ICML")).to_have_text("ICML 67")
    choice(page, "Theory").click()
    expect(page.locator(COUNT)).to_have_text("15 papers")
    choice(page, "Games").click()
    expect(page.locator(COUNT)).to_have_text("7 papers")
    page.reload()
    expect(page.locator(COUNT)).to_have_text("7 papers")
    page.go_back()
    expect(page.locator(COUNT)).to_have_text("15 papers")
    page.get_by_label("Remove the filter NeurIPS").click()
    expect(page.locator(COUNT)).to_have_text("60 papers")
    page.fill(BOX, "tides")
    expect(page.locator(COUNT)).to_have_text("No results with these filters.")
    page.go_back()
    expect(page.locator(BOX)).to_have_value("")


def test_sorts_and_the_shuffle_are_in_the_address(page, url):
    page.goto(url + "search/?q=-study&sort=title")
    assert hits(page)[:2] == ["A Borrow Checker for C++", "A General Theory of Tides"]
    page.goto(url + "search/?q=kernel&sort=date")
    hits(page)
    assert all("2025" in where for where in page.locator(".pp-hit__where").all_text_contents())
    page.select_option("select", "shuffle")
    first = hits(page)
    page.reload()
    assert hits(page) == first
    page.get_by_text("Shuffle again").click()
    assert hits(page) != first


def test_more_hits_come_on_request_and_the_download_has_them_all(page, url):
    page.goto(url + "search/?venue=icml")
    assert len(hits(page)) == 10
    page.get_by_text("Show more papers").click()
    expect(page.locator("#results a").nth(10)).to_be_focused()
    page.reload()
    assert len(hits(page)) == 30
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_label("Download these papers as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == 67


def test_hits_download_in_each_format_with_their_abstracts_if_wanted(page, url):
    def fetched(label):
        with page.expect_download() as download:
            page.get_by_label(f"Download these papers as {label}").click()
        return download.value.path().read_text("utf-8-sig")

    abstract = "RL works; 50% of {them} obey."
    page.goto(url + "search/?q=crows+OR+owls&sort=title")
    page.get_by_text("Download", exact=True).click()
    assert [entry.get("abstract") for entry in rispy.loads(fetched("RIS"))] == [None, None]
    page.get_by_label("With abstracts").check()
    assert [entry.get("abstract") for entry in rispy.loads(fetched("RIS"))] == [None, abstract]
    assert [row["abstract"] for row in csv.DictReader(fetched("CSV").splitlines())] == ["", abstract]
    _, crows = bibtexparser.parse_string(fetched("BibTeX")).entries
    assert crows["abstract"] == r"RL works; 50\% of \textbraceleft{}them\textbraceright{} obey."


def test_a_reading_is_shown_can_be_undone_and_stays_in_the_address(page, url):
    page.goto(url + "search/?q=HIT")
    expect(page.locator(".pp-reading")).to_contain_text("Papers from HIT")
    page.get_by_label("Undo: take “hit” as typed").click()
    expect(page.locator(".pp-hits--papers a")).to_have_text(["Collapse of a Model Village"])
    page.reload()
    expect(page.locator(".pp-hits--papers a")).to_have_text(["Collapse of a Model Village"])
    page.get_by_text("Interpret it again").click()
    expect(page.locator(COUNT)).to_have_text("2 papers")
    page.click(".pp-hits--institutions a")
    expect(page.locator("h1")).to_contain_text("HIT")


def test_the_count_is_of_papers_with_every_word_until_the_reader_widens_it(page, conference, url):
    papers = map(json.loads, (conference / "papers.jsonl").read_text("utf-8").splitlines())
    found = [
        {"kernel", "graph"} & set(f"{paper['title']} {paper.get('abstract')}".split()) for paper in papers
    ]
    page.goto(url + "search/?q=kernel+graph")
    expect(page.locator(COUNT)).to_have_text(f"{sum(len(words) == 2 for words in found)} papers")
    page.get_by_text("Include any word").click()
    expect(page.locator(COUNT)).to_have_text(f"{sum(map(bool, found))} papers")


def test_namesakes_stand_side_by_side_and_their_pages_link_to_each_other(cli, tmp_path, page):
    papers = [
        {"title": "Tidal Kernels", "authors": ["Yang Li", "Yang Li"], "institutions": ["Quillon University"]},
        {"title": "Lunar Orchards", "authors": ["Yang Chen", "Na Li"]},
    ]
    cli("build", write_jsonl(tmp_path / "papers.jsonl", papers), "--site-dir", "site")
    with static_server(tmp_path / "site") as url:
        page.goto(url + "search/?q=yang+li")
        assert hits(page) == ["Yang Li", "Yang Li", "Tidal Kernels"]
        card = page.locator(".pp-hits--authors li").first
        expect(card).to_contain_text("Institutions on the papers: Quillon University")
        card.click()
        page.wait_for_url("**/authors/**")
        first = page.url
        page.click(".pp-namesakes li")
        expect(page).not_to_have_url(first)
        page.click(".pp-namesakes li")
        expect(page).to_have_url(first)


def test_a_large_filter_is_fetched_when_opened_and_can_be_narrowed_by_name(page, url):
    # As the build would write it for a portal with thousands of institutions.
    def without_groups(route):
        facets = route.fetch().json()
        [facet] = (each for each in facets if each["key"] == "institution")
        groups.extend([*facet.pop("groups"), *([f"n{n}", f"Number {n}", "", [n, 1]] for n in range(60))])
        route.fulfill(json=facets)

    groups = []
    page.route("**/facets.json*", without_groups)
    page.route("**/facet-institution.json*", lambda route: route.fulfill(json=groups))
    page.goto(url + "search/")
    page.get_by_text("Show the list").click()
    page.get_by_placeholder("Find by name").fill("quill")
    choice(page, "Quillon").click()
    expect(page.locator(COUNT)).to_have_text("2 papers")


def test_the_owners_pages_are_found_beside_the_papers(cli, tmp_path, page):
    make_portal(tmp_path, [{"title": "Ferry Timetables", "authors": ["Ida Noor"]}])
    (tmp_path / "content" / "travel.md").write_text(
        "# Getting here\n\nTake the ferry from the pier.", "utf-8"
    )
    cli("build")
    with static_server(tmp_path / "site") as url:
        page.goto(url + "search/?q=ferries")
        assert hits(page) == ["Ferry Timetables", "Getting here"]
        page.get_by_text("Getting here").last.click()
        expect(page).to_have_url(url + "travel/")


def test_the_header_box_is_driven_by_the_keyboard(page, url):
    page.set_viewport_size({"width": 800, "height": 250})  # so that the list scrolls
    page.goto(url)
    page.keyboard.press("/")
    page.keyboard.type("lantern rou")
    options = page.get_by_role("option")
    expect(options).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator(HEADER_BOX)).to_have_attribute("aria-expanded", "false")
    expect(page.locator(HEADER_BOX)).to_have_value("lantern rou")
    page.keyboard.press("ArrowDown")
    expect(options).to_have_count(3)
    for key in ("ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    expect(options.nth(1)).to_have_attribute("aria-selected", "true")
    assert Axe().run(page, ".pp-search").violations_count == 0
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Lantern Routing")
    page.fill(HEADER_BOX, "tides")
    page.keyboard.press("Enter")
    assert hits(page) == ["A General Theory of Tides"]


def test_the_page_is_accessible_and_fits_a_phone(new_page, url):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto(url + "search/?q=kernle&topic=theory")
    assert hits(page)
    for summary in page.locator(".pp-results summary").all():
        summary.click()
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_failed_request_is_reported_and_can_be_retried(page, url):
    for pattern in ("**/manifest.json", "**/terms-*"):
        page.route(pattern, lambda route: route.fulfill(status=503))
        page.goto(url + "search/?q=tides")
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        page.unroute(pattern)
        page.get_by_text("Try again").click()
        assert hits(page) == ["A General Theory of Tides"]

    page.route("**/papers-*.json*", lambda route: route.abort())
    page.goto(url)
    page.fill(HEADER_BOX, "tides")
    expect(page.get_by_role("option")).to_have_text("Try again")
    page.unroute("**/papers-*.json*")
    page.get_by_role("option").click()
    expect(page.get_by_role("option").first).to_contain_text("Tides")


def test_a_lost_script_leaves_a_way_to_try_again(browser, url):
    with browser.new_context() as context:  # not `page`, since the failed import is an error
        page = context.new_page()
        page.route("**/lunr.js", lambda route: route.abort())
        page.goto(url + "search/?q=tides")
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        page.unroute("**/lunr.js")
        page.get_by_role("link", name="Try again").click()
        assert hits(page) == ["A General Theory of Tides"]


def test_a_slow_reply_is_announced_and_never_overwrites_a_newer_one(page, url):
    page.goto(url + "search/?q=tides")
    hits(page)
    held = []
    page.route("**/terms-*", lambda route: held.append(route))
    page.fill(BOX, "beekeepers")
    expect(page.locator(COUNT)).to_have_text("Searching…")
    page.fill(BOX, "tides")
    expect(page.locator(COUNT)).to_have_text("1 paper")
    assert held
    page.unroute("**/terms-*")
    # The same query, asked later, ends after the one that was held up.
    script = "import('../assets/portal/search/engine.js').then((engine) => engine.matchingIds('beekeepers'))"
    assert page.evaluate(script)
    assert hits(page) == ["A General Theory of Tides"]


def test_an_open_page_moves_wholly_to_a_new_deploy(cli, conference, tmp_path, page):
    papers = [json.loads(line) for line in (conference / "papers.jsonl").read_text("utf-8").splitlines()]
    cli("build", conference / "papers.jsonl", "--site-dir", "site")
    with static_server(tmp_path / "site") as url:
        page.goto(url + "search/?q=tides")
        hits(page)
        newer = [{"title": "Beekeepers Anew", "authors": ["Zed Quill"], "year": 2026}, *papers[1:]]
        cli("build", write_jsonl(tmp_path / "newer.jsonl", newer), "--site-dir", "site")
        page.fill(BOX, "beekeepers")
        expect(page.locator("#results a")).to_have_text(["Beekeepers Anew"])


def test_a_portals_settings_and_corrections_reach_the_hits(cli, tmp_path, page):
    papers = [
        {"title": "Tidal Kernels", "authors": ["Ida Noor", "Mia Stone"], "year": 2025},
        {"title": "Lunar Kernels", "authors": ["Ida Noor"], "year": 2025},
        {"abstract": "We weigh marmalade jars with a borrowed scale. The jars are heavy."},
    ]
    cli("init", "portal", write_jsonl(tmp_path / "papers.jsonl", papers))
    portal = tmp_path / "portal"
    config = (portal / "mkdocs.yml").read_text("utf-8")
    config = re.sub(r"(?m)^( *)- paperportal:", r"\1- paperportal:\n\1    author_page_min_papers: 2", config)
    (portal / "mkdocs.yml").write_text(config, "utf-8")
    (portal / "content" / "corrections.yml").write_text(
        "- {paper: Lunar Kernels, status: withdrawn}", "utf-8"
    )
    cli("build", cwd=portal)
    with static_server(portal / "site") as url:
        page.goto(url + "search/?q=mia+stone")
        assert hits(page) == ["Tidal Kernels"]
        for query, mark in (("lunar", "Withdrawn"), ("marmalade", "Working title")):
            page.fill(BOX, query)
            expect(page.locator("#results .pp-badge")).to_have_text([mark])


def test_search_works_in_the_generated_tree_built_by_stock_mkdocs(cli, tmp_path, page):
    listing = write_jsonl(tmp_path / "papers.jsonl", [{"title": "Tidal Kernels", "authors": ["Ida Noor"]}])
    cli("generate", listing, "--out", "tree")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path / "tree", check=True)
    with static_server(tmp_path / "tree" / "site") as url:
        page.goto(url + "search/?q=tidal")
        page.click("#results a")
        expect(page.locator("h1")).to_have_text("Tidal Kernels")


def test_back_from_a_paper_returns_to_the_same_place_in_the_hits(page, url):
    page.goto(url + "search/?q=study&show=30")
    last = page.locator("#results a").nth(29)
    last.click()
    expect(page.locator("#cite")).to_be_attached()
    page.go_back()
    expect(last).to_be_in_viewport()


def test_a_stray_space_before_a_hyphen_does_not_exclude_a_pasted_title(find):
    assert find("BERT: Pre -training for Beekeepers") == ["BERT: Pre-training for Beekeepers"]
    assert find("Beekeepers -training") == []
