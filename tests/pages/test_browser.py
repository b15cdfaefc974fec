"""Every kind of page in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import copy_example, run_cli, static_server, write_jsonl

PHONE = {"width": 375, "height": 720}
CROWDED = "papers/crowded-sums/"
FORMULA = " + ".join(rf"\frac{{\alpha_{{{n}}}}}{{\beta^{{{n}}}}}" for n in range(25))
KINDS = [
    "", "about/", "papers/", "browse/papers/2/", CROWDED, "authors/", "authors/ida-aa-noor/", "topics/",
    "years/", "years/2026/", "sessions/", "sessions/last-words/", "search/?q=learning", "schedule/", "map/",
    "statistics/", "saved/", "404.html", "institutions/reef-university/", "volumes/",
    "volumes/sums/", "team/", "authors/ida-bb-noor/",
]  # fmt: skip
MEMBERS = """
- {name: Ida Bb Noor, role: Director, groups: Sums, about: Adds things up., github: ida}
- {name: Rosa Quill, role: Student, years: 2019-2023}
"""
VOLUME = "{id: sums, title: Book of Sums, editors: [Rosa Quill], place: Oslo, listings: crowded.jsonl}"
SCRIPTED = {CROWDED, "authors/ida-aa-noor/", "search/?q=learning", "schedule/", "map/", "saved/"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The example in pale colours that must be darkened to be read, with a paper that strains layouts."""
    portal = copy_example(tmp_path_factory.mktemp("strained"))
    config = portal / "mkdocs.yml"
    options = 'map: true\n      page_size: 5\n      color: "#7fd0ff"\n      accent: "#fc0"'
    options += "\n      members: members.yml"
    (portal / "members.yml").write_text(MEMBERS, "utf-8")
    (portal / "content/listings/volumes.yml").write_text(VOLUME, "utf-8")
    config.write_text(config.read_text("utf-8").replace("map: true", options), "utf-8")
    letters = "abcdefgh"
    crowded = {
        "title": "Crowded Sums",
        "authors": [f"Ida {letters[n // 8].upper()}{letters[n % 8]} Noor" for n in range(59)],
        "abstract": f"Inline ${FORMULA}$, on display $${FORMULA}$$ and at https://example.org/{'long' * 40}.",
        "keywords": ["incomprehensibilities" * 4],
        "session": "Last Words",
        "award": "Honourable Mention for the Most Patient Co-authors of the Year",
        "year": 2026,
        "institutions": ["Reef University"],
    }
    write_jsonl(portal / "content/listings/crowded.jsonl", [crowded])
    run_cli("build", "--site-url", "https://example.org/conf/", cwd=portal)
    with static_server(portal / "site") as address:
        yield address


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_is_accessible_fits_a_phone_and_calls_no_third_party(url, new_page, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    asked, missing, faults = set(), set(), {}
    page.on("request", lambda request: asked.add(request.url))
    page.on("response", lambda response: response.status >= 400 and missing.add(response.url))
    for kind in KINDS:
        page.goto(url + kind, wait_until="networkidle" if kind in SCRIPTED else "load")
        # The page clips what overflows, so look for the overflow itself.
        width = page.evaluate(
            "Math.max(...[...document.querySelectorAll('html, .md-container')].map(e => e.scrollWidth))"
        )
        found = [
            (violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
        ]
        if found or width > PHONE["width"]:
            faults[kind] = width, found
    assert faults == {}
    assert missing == set()
    assert {address for address in asked if not address.startswith(url)} == set()


def test_a_citation_is_chosen_copied_and_downloaded_by_keyboard(url, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(url + CROWDED)
    page.get_by_role("button", name="Cite").press("Enter")
    expect(page.get_by_role("button", name="BibTeX")).to_be_focused()
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#cite [role=status]")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("TY  - ")
    assert "Crowded Sums" in copied
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename.endswith(".ris")
    assert download.value.path().read_text("utf-8") == copied + "\n"


def test_without_javascript_all_citations_show_and_no_dead_button_does(url, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(url + CROWDED)
    expect(page.locator("#cite pre:visible")).to_have_count(4)
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_scheme_follows_the_system_until_the_reader_chooses(url, new_page):
    page = new_page(color_scheme="dark")
    page.goto(url)
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto(url + "papers/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_print_is_dark_on_white_without_the_controls(url, new_page):
    page = new_page(color_scheme="dark")
    page.goto(url + CROWDED)
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(27, 31, 38)")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_phone_shows_the_way_to_the_reading_list_without_scrolling(url, new_page):
    page = new_page(viewport=PHONE)
    page.goto(url + CROWDED)
    link = page.get_by_role("link", name="My programme")
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    expect(page).to_have_url(url + "saved/")


def test_a_long_label_on_the_save_button_covers_no_text_of_a_hit(url, new_page):
    page = new_page(viewport={"width": 1100, "height": 800})
    page.goto(url + "search/?q=crowded")
    button = page.locator(".pp-hit__save:visible").first
    button.evaluate("button => button.append(' this paper for later')")
    snippet = page.locator(".pp-hits--papers .pp-hit__snippet").first.bounding_box()
    assert snippet["x"] + snippet["width"] <= button.bounding_box()["x"]
