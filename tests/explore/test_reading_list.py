import json
from datetime import UTC, date, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from icalendar import Calendar
from playwright.sync_api import expect
from pybtex.database import parse_string

from tests.support import SUB_PATH

KEY = f"paperportal:{SUB_PATH}:saved"
TITLES = '[data-part="papers"] .pp-reading__title'


def store(page, conference, value):
    page.goto(f"{conference.url}statistics/")
    text = value if isinstance(value, str) else json.dumps({"format": 1, "papers": value})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def stored(page):
    return page.evaluate("(key) => localStorage.getItem(key)", KEY)


def save(page, conference, number):
    page.goto(f"{conference.url}papers/{conference.ids[number]}/")
    page.get_by_role("button", name="Save", pressed=False).and_(page.locator("[aria-pressed]")).press("Enter")
    expect(page.get_by_role("button", name="Save")).to_have_attribute("aria-pressed", "true")


def fetch(page, button):
    with page.expect_download() as pending:
        page.get_by_role("button", name=button).click()
    return pending.value.path().read_bytes()


def test_a_saved_paper_is_listed_with_more_like_it_and_can_be_taken_off(page, conference):
    page.goto(f"{conference.url}saved/")
    expect(page.get_by_text("Your programme is empty")).to_be_visible()
    save(page, conference, 1)
    page.goto(f"{conference.url}saved/")
    expect(page.locator(TITLES)).to_have_text([conference.papers[1]["title"]])
    expect(page.locator('[data-part="suggestions"] a')).to_contain_text(["Steam engines"] * 5)
    page.locator('[data-part="suggestions"] button').first.press("Enter")
    expect(page.locator(TITLES)).to_have_count(2)
    page.keyboard.press("Enter")
    expect(page.locator('[data-part="count"]')).to_have_text("1 paper")
    assert json.loads(stored(page)) == {"format": 1, "papers": [conference.ids[1]]}


def test_two_tabs_keep_each_others_papers(page, conference):
    page.goto(f"{conference.url}saved/")
    other = page.context.new_page()
    save(other, conference, 0)
    expect(page.locator(TITLES)).to_have_count(1)
    save(page, conference, 1)
    assert json.loads(stored(other))["papers"] == conference.ids[:2]


def test_a_shared_link_shows_its_papers_and_leaves_the_readers_list_alone(new_page, conference):
    sender, reader = new_page(), new_page()
    store(sender, conference, conference.ids[:2])
    sender.goto(f"{conference.url}saved/")
    sender.get_by_role("button", name="Share as a link").click()
    store(reader, conference, [conference.ids[5]])
    reader.goto(sender.get_by_label("Link to this list").input_value())
    expect(reader.locator(TITLES)).to_have_text([paper["title"] for paper in conference.papers[:2]])
    assert json.loads(stored(reader))["papers"] == [conference.ids[5]]
    reader.get_by_role("button", name="Add all to my list").click()
    reader.get_by_role("link", name="Show my list").click()
    expect(reader.locator(TITLES)).to_have_count(3)


@pytest.mark.parametrize("foreign", ['{"format": 2, "papers": ["a"]}', '{"format": 1, "pap', "null"])
def test_a_newer_or_damaged_list_is_never_overwritten(page, conference, foreign):
    store(page, conference, foreign)
    save(page, conference, 0)
    page.goto(f"{conference.url}saved/")
    expect(page.locator(TITLES)).to_have_count(1)
    expect(page.get_by_text("that this site cannot read")).to_be_visible()
    assert stored(page) == foreign


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_a_browser_that_refuses_storage_gets_a_warning(page, conference, refusal):
    page.add_init_script(refusal)
    save(page, conference, 0)
    expect(page.get_by_role("alert")).to_contain_text("does not let the site store")


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Kathmandu"])
def test_a_session_at_11_in_vienna_in_july_is_at_9_utc_in_the_calendar(new_page, conference, zone):
    page = new_page(timezone_id=zone)
    store(page, conference, [conference.ids[3], conference.ids[-1]])
    page.goto(f"{conference.url}saved/")
    content = fetch(page, "Add to calendar")
    (event,) = Calendar.from_ical(content).walk("VEVENT")
    assert event.start == datetime(2026, 7, 14, 9, tzinfo=UTC)
    assert event.end == datetime(2026, 7, 14, 10, 30, tzinfo=UTC)
    assert (event["SUMMARY"], event["LOCATION"]) == (conference.papers[3]["title"], "Hall A, level 2")
    assert event["UID"] and event["DTSTAMP"]
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in content.split(b"\r\n"))
    expect(page.get_by_text("1 paper has no time")).to_be_visible()


def test_a_calendar_invents_no_zone_and_no_hour(page, conference):
    page.goto(conference.url)
    papers = [
        {"id": "a", "uid": "a", "text": "Line\r\nEND:VEVENT", "start": "2026-07-14T11:00:00"},
        {"id": "b", "uid": "b", "text": "B", "start": "2026-07-14", "status": "withdrawn"},
    ]
    text = page.evaluate(
        "async (p) => (await import('./assets/portal/reading/calendar.js')).calendar(p)", papers
    )
    floating, whole_day = Calendar.from_ical(text).walk("VEVENT")
    assert (floating.start, floating["SUMMARY"]) == (datetime(2026, 7, 14, 11), "Line\nEND:VEVENT")
    assert (whole_day.start, whole_day["STATUS"]) == (date(2026, 7, 14), "CANCELLED")


def test_the_list_exports_as_bibtex_without_working_titles(page, conference):
    store(page, conference, [conference.ids[3], conference.ids[-1]])
    page.goto(f"{conference.url}saved/")
    assert len(parse_string(fetch(page, "Download BibTeX").decode(), "bibtex").entries) == 1
    expect(page.get_by_text("1 paper was left out")).to_be_visible()
    expect(page.locator(TITLES).first).to_have_text(conference.papers[3]["title"])


def test_a_list_that_fails_to_load_is_kept_and_can_be_tried_again(page, conference):
    store(page, conference, conference.ids[:2])
    page.route("**/data/**", lambda route: route.abort())
    page.goto(f"{conference.url}saved/")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.unroute("**/data/**")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(TITLES)).to_have_count(2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_filled_list_is_accessible_and_fits_a_phone(new_page, conference, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 375, "height": 740})
    store(page, conference, [conference.ids[3]])
    page.goto(f"{conference.url}saved/#papers={conference.ids[3]},{conference.ids[-1]},never-was")
    expect(page.locator(TITLES)).to_have_count(3)
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
