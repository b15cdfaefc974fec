"""The schedule, a session, a paper and the reader's own programme, in a browser with a fixed clock."""

import re
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from icalendar import Calendar
from playwright.sync_api import expect

from paperportal.site.pages.media import media_of
from tests.programme.meeting import FERNS, MOTHS, at, save

SHOWN_HOURS = ".pp-slot__time time:visible"


def calendar_of(page):
    with page.expect_download() as pending:
        page.get_by_role("button", name="Add to calendar").click()
    return Calendar.from_ical(pending.value.path().read_bytes()).walk("VEVENT")


@pytest.mark.parametrize(
    ("zone", "days", "hours"),
    [
        (
            "America/New_York",
            ["Saturday, October 24, 2026 UTC−4", "Sunday, October 25, 2026 UTC−4"],
            ["04:00–04:30", "15:00–18:00"],
        ),
        (
            "Asia/Tokyo",
            [
                f"{day}, 2026 UTC+9"
                for day in ("Saturday, October 24", "Sunday, October 25", "Monday, October 26")
            ],
            ["17:00–17:30"],
        ),
    ],
)
def test_one_switch_changes_the_clock_across_a_change_of_daylight_saving_time(
    new_page, meeting, zone, days, hours
):
    page = at(new_page(timezone_id=zone), "2026-10-25T07:00")
    page.goto(f"{meeting.url}schedule/")
    expect(page.locator(SHOWN_HOURS)).to_have_text(["09:00–09:30", "20:00–23:00"])  # it opens on today
    headings = page.locator(".pp-day__name")
    expect(headings).to_have_text(["Saturday, October 24, 2026 UTC+2", "Sunday, October 25, 2026 UTC+1"])
    page.get_by_label("My time").check()
    expect(headings).to_have_text(days)
    expect(page.locator(SHOWN_HOURS)).to_have_text(hours)
    page.goto(f"{meeting.url}papers/{meeting.secret}/")
    expect(page.locator("time")).to_contain_text(hours[0])
    page.get_by_label("Venue time").check()
    expect(page.locator("time")).to_contain_text("09:00–09:30 UTC+1")


def test_now_and_next_follow_the_clock_and_parallel_rooms_stand_side_by_side(page, meeting):
    page.clock.install(time=datetime(2026, 10, 24, 11, 50, tzinfo=UTC))
    page.goto(f"{meeting.url}schedule/")
    expect(page.locator('[data-part="now"] strong')).to_have_text(["Oral 1", "Oral 2"])
    expect(page.locator('[data-part="next"] strong')).to_have_text(["Posters"])
    page.clock.fast_forward("12:00")
    expect(page.locator('[data-part="now"] strong')).to_have_text(["Oral 2"])

    def boxes():
        return [page.locator(f'[id="session:oral-{number}"]').bounding_box() for number in (1, 2)]

    left, right = boxes()
    assert left["x"] + left["width"] < right["x"] and right["y"] < left["y"] + left["height"]
    page.set_viewport_size({"width": 375, "height": 600})
    upper, lower = boxes()
    assert upper["x"] == lower["x"] and upper["y"] + upper["height"] < lower["y"]
    page.get_by_role("group", name="Jump to").get_by_role("button", name="16:00").click()
    expect(page.get_by_role("heading", name="Posters")).to_be_in_viewport()
    page.get_by_role("link", name="Oct 25").click()
    expect(page.get_by_role("heading", name="Farewell dinner")).to_be_visible()
    expect(page.get_by_role("heading", name="Posters")).to_be_hidden()


def test_a_poster_session_is_listed_by_board_and_searched_over_all_its_pages(page, meeting):
    save(page, meeting.url, meeting.boards["B15"])
    page.goto(f"{meeting.url}sessions/posters/")
    boards = page.locator(".pp-boards .pp-board")
    expect(boards).to_have_text([f"Board B{number}" for number in range(1, 6)])
    page.get_by_label("Search this session").fill("zhou moth")
    expect(boards).to_have_text(["Board B10"])
    page.get_by_label("Search this session").fill("")
    page.get_by_label("Topic").select_option("Even")
    expect(boards).to_have_text([f"Board B{number}" for number in (2, 4, 6, 8, 11, 13, 15)])
    page.get_by_label("Saved only").check()
    expect(boards).to_have_text(["Board B15"])
    page.reload()
    expect(page.get_by_text("1 of 15 papers")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_talks_clash_and_posters_are_a_round_and_each_slot_is_in_the_calendar(new_page, meeting, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 375, "height": 740}, timezone_id="America/Lima")
    at(page, "2026-10-24T11:50")
    save(page, meeting.url, meeting.moths, meeting.ferns, meeting.boards["B9"])
    page.goto(f"{meeting.url}schedule/")
    for key in ("event:why-lamps-matter", "session:oral-1"):
        page.locator(f'[data-paper="{key}"]').click()
    assert Axe().run(page).response["violations"] == []
    page.goto(f"{meeting.url}saved/")
    expect(page.locator('[data-part="count"]')).to_have_text("5 saved · 2 clashes")
    expect(page.locator('[data-kind="posters"] .pp-board')).to_have_text(["B9", "B10"])
    expect(page.locator('[data-kind="talk"]').first).to_contain_text(f"Clashes with {FERNS} (13:45–14:15)")
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    events = calendar_of(page)
    assert [(e.start, e["LOCATION"]) for e in events if e["SUMMARY"] == MOTHS] == [
        (datetime(2026, 10, 24, 11, 30, tzinfo=UTC), "Great Hall"),
        (datetime(2026, 10, 24, 14, tzinfo=UTC), "Hall A, Board B10"),
    ]
    assert len({event["UID"] for event in events}) == len(events) == 6
    page.locator(f'[data-part="papers"] [data-paper="{meeting.ferns}"]').click()
    expect(page.locator(".pp-clash")).to_have_count(0)


def test_another_host_is_contacted_only_after_a_click(page, meeting):
    asked = []

    def stand_in(route):
        asked.append(route.request.url)
        route.fulfill(content_type="image/svg+xml", body='<svg xmlns="http://www.w3.org/2000/svg"/>')

    page.context.route(re.compile(r"^https://"), stand_in)
    page.goto(f"{meeting.url}papers/{meeting.moths}/", wait_until="networkidle")
    page.evaluate("(url) => import(url).then(() => {})", f"{meeting.url}assets/portal/media.js")
    assert asked == []
    for name in ("Play the video", "Show the poster"):
        with page.expect_response(re.compile(r"^https://")):
            page.get_by_role("link", name=name).click()
    expect(page.locator(".pp-media :is(iframe[title=Video], img[alt=Poster])")).to_have_count(2)
    assert asked == [
        "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1",
        "https://media.example.org/moths.svg",
    ]


@pytest.mark.parametrize(
    ("url", "source"),
    [
        (
            "https://www.youtube.com/watch?t=3&v=abcdefghijk",
            "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1",
        ),
        ("http://vimeo.com/123", "https://player.vimeo.com/video/123?dnt=1"),
        ("https://slideslive.com/389/moths", "https://slideslive.com/embed/presentation/389"),
        ("https://example.org/talk.MP4?x=1", "https://example.org/talk.MP4?x=1"),
        ("https://example.org/youtu.be/abcdefghijk", None),
        ("https://github.com/a/b/blob/main/talk.mp4", None),
    ],
)
def test_only_a_known_player_or_a_file_is_shown_in_place(url, source):
    assert [medium.source for medium in media_of([("video", url)])] == ([source] if source else [])
