import re

import pytest
from playwright.sync_api import expect

from paperportal.site.pages import schedule
from paperportal.site.times import hours_text, machine_times, read_span, time_span_html
from tests.explore.samples import paper, site

VIENNA = "Europe/Vienna"


@pytest.mark.parametrize(
    ("start", "end", "zone", "hours", "machine"),
    [
        ("2026-07-14T11:00", "", VIENNA, "11:00", ("2026-07-14T09:00:00Z", "")),
        ("2026-01-14T11:00", "", VIENNA, "11:00", ("2026-01-14T10:00:00Z", "")),
        ("2026-07-06T18:30:00-07:00", "", "Asia/Seoul", "10:30", ("2026-07-07T01:30:00Z", "")),
        ("2026-07-06T18:30:00-07:00", "", None, "18:30", ("2026-07-07T01:30:00Z", "")),
        ("2026-07-14T11:00", "", None, "11:00", ("2026-07-14T11:00:00", "")),
        ("2026-07-14T11:00", "2026-07-14T10:00", None, "11:00", ("2026-07-14T11:00:00", "")),
        ("2026-07-14", "", VIENNA, "", ("2026-07-14", "")),
        (
            "2026-07-14T23:00+02:00",
            "2026-07-15T00:30",
            None,
            "23:00–00:30 (+1)",
            ("2026-07-14T21:00:00Z", "2026-07-14T22:30:00Z"),
        ),
    ],
)
def test_a_time_is_shown_on_the_venues_clock_and_stored_in_utc(start, end, zone, hours, machine):
    span = read_span(start, end, zone)
    assert (hours_text(span), machine_times(span)) == (hours, machine)


@pytest.mark.parametrize("start", ["", "soon", "0001-01-01T00:00+05:00"])
def test_what_is_no_time_gives_no_element_and_no_schedule(start):
    portal = site([paper("a", start=start)])
    assert time_span_html(start, "", None, "en") == ""
    assert list(schedule.routes(portal)) == []


def test_the_day_is_named_in_the_sites_language():
    html = time_span_html("2026-07-14T11:00", "", "Asia/Kolkata", "fr")
    assert ">mardi 14 juillet 2026, 11:00 UTC+5:30<" in html


def talk(key, start, end, **fields):
    return paper(key, key, start=f"2026-07-14T{start}", end=f"2026-07-14T{end}", **fields)


def test_talks_in_a_row_are_one_sitting_and_a_session_can_sit_twice():
    talks = [
        talk("c", "15:00", "15:20", session="Oral 2"),
        talk("b", "09:20", "09:40", session="Oral 2"),
        talk("a", "09:00", "09:20", session="Oral 2"),
        talk("d", "09:00", "09:20", session="Oral 10"),
    ]
    found = [
        (s.session.label, hours_text(s.span), [t.paper.id for t in s.talks])
        for s in site(talks).timetable.sittings
    ]
    assert found == [
        ("Oral 2", "09:00–09:40", ["a", "b"]),
        ("Oral 10", "09:00–09:20", ["d"]),
        ("Oral 2", "15:00–15:20", ["c"]),
    ]


def test_times_with_and_without_an_offset_can_share_a_session():
    talks = [talk("a", "09:00+02:00", "09:20+02:00", session="S"), talk("b", "09:20", "09:40", session="S")]
    assert [hours_text(slot.span) for slot in site(talks).timetable.sittings] == [
        "09:00–09:20",
        "09:20–09:40",
    ]


def pages_of(count, **fields):
    portal = site([talk(f"p{number}", "09:00", "10:00", **fields) for number in range(count)])
    return {address: make().markdown for address, make in schedule.routes(portal)}


def test_a_large_session_is_only_linked():
    (page,) = pages_of(500, session="Posters").values()
    assert 'href="../sessions/posters/"' in page
    assert "papers/" not in page


def test_papers_in_no_session_are_all_listed_on_pages_of_bounded_length():
    pages = pages_of(900)
    listed = [re.findall(r"papers/(p\d+)/", page) for page in pages.values()]
    assert list(pages) == ["schedule/", "schedule/2/", "schedule/3/"]
    assert max(map(len, listed)) <= schedule.LINES_PER_PAGE
    assert sorted(key for keys in listed for key in keys) == sorted(f"p{number}" for number in range(900))


def test_without_javascript_the_schedule_is_in_venue_time(new_page, conference):
    page = new_page(java_script_enabled=False, timezone_id="Asia/Tokyo")
    page.goto(f"{conference.url}schedule/")
    expect(page.locator(".pp-slot__time")).to_have_text(["11:00–12:30", "15:00–16:30", "19:00–20:30"])
    expect(page.get_by_text("Europe/Vienna, UTC+2").first).to_be_visible()
    expect(page.get_by_text("1 paper has no time")).to_be_visible()
    page.get_by_role("link", name="Steam engines", exact=True).click()
    expect(page.locator("h1")).to_contain_text("Steam engines")


def test_the_readers_zone_moves_sessions_to_their_day_and_holds_on_other_pages(new_page, conference):
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(f"{conference.url}schedule/")
    hours, days = page.locator(".pp-slot__time"), page.locator(".pp-schedule h2")
    page.get_by_label("My time").check()
    expect(hours).to_have_text(["18:00–19:30", "22:00–23:30", "02:00–03:30"])
    expect(days).to_have_text(["Tuesday, July 14, 2026 UTC+9", "Thursday, July 16, 2026 UTC+9"])
    page.goto(f"{conference.url}papers/{conference.ids[2]}/")
    expect(page.locator("time[data-end]")).to_have_text("Thursday, July 16, 2026, 02:00–03:30 UTC+9")
    page.goto(f"{conference.url}schedule/")
    expect(page.get_by_label("My time")).to_be_checked()
    page.get_by_label("Venue time").check()
    expect(hours).to_have_text(["11:00–12:30", "15:00–16:30", "19:00–20:30"])
    expect(days).to_have_text(["Tuesday, July 14, 2026 UTC+2", "Wednesday, July 15, 2026 UTC+2"])
