import datetime

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.dates import AmbiguousDate, UnreadableDate, parse_date, parse_times


@pytest.mark.parametrize(
    "text",
    ["2025-10-06", "2025/10/6", "2025/10/06/", "20251006", "2025-10-06T23:30:00Z", "6.10.2025", "6-Oct-25",
     "45936", "October 6th, 2025", "Mon, 06 Oct 2025 09:00:00 GMT", "lundi 6 octobre 2025",
     "6. Oktober 2025", "2025 Oct 6", "6 de octubre de 2025", "2025年10月6日", "1759752000000",
     "October 6-9, 2025", "２０２５-10-06"],
)  # fmt: skip
def test_one_day_in_many_spellings(text):
    assert parse_date(text).iso == "2025-10-06"


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2025", ""),
        ("2025///", ""),
        ("Spring 2025", ""),
        ("2025/2026", ""),
        ("août 2025", "2025-08"),
        ("8/2025", "2025-08"),
    ],
)
def test_a_date_is_no_more_exact_than_its_source(text, iso):
    assert (parse_date(text).year, parse_date(text).iso) == (2025, iso)


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDate):
        parse_date("03/04/2025")
    assert (parse_date("03/04/2025", "dmy").iso, parse_date("4/25/25").iso) == ("2025-04-03", "2025-04-25")


@pytest.mark.parametrize("text", ["soon", "2025-02-30", "12", "October 6", "99/99/9999"])
def test_what_is_no_date_is_not_made_one(text):
    with pytest.raises(UnreadableDate):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2026-07-08T01:00:00-07:00", "2026-07-08T01:00:00-07:00", ""),
        ("2026-07-08T01:00-07:00", "2026-07-08T01:00:00-07:00", ""),
        ("2026-07-08T11:00:00.000Z", "2026-07-08T11:00:00+00:00", ""),
        ("8 juillet 2026 14h30", "2026-07-08T14:30:00", ""),
        ("Jul 8, 2026, 11:00 AM - 1 PM CEST", "2026-07-08T11:00:00+02:00", "2026-07-08T13:00:00+02:00"),
        ("10:00-11:00", "2026-07-09T10:00:00", "2026-07-09T11:00:00"),
        ("10:00:00-11:00:00", "2026-07-09T10:00:00", "2026-07-09T11:00:00"),
        ("9.30", "2026-07-09T09:30:00", ""),
        ("14 July 2026", "2026-07-14", ""),
    ],
)
def test_times_and_ranges(text, start, end):
    assert parse_times(text, on="2026-07-09") == (start, end)


@given(
    st.dates(datetime.date(1950, 1, 1), datetime.date(2060, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "fr", "de", "es", "it", "pt", "nl", "pl", "ru"]),
    st.sampled_from(["medium", "long", "full"]),
)
def test_a_date_as_any_locale_prints_it_reads_back(day, locale, length):
    assert parse_date(format_date(day, length, locale), "dmy").iso == day.isoformat()


@given(st.text("0123456789-/.: TZ+hapmoct", max_size=25))
def test_a_jumble_of_digits_is_read_or_refused(text):
    try:
        start, _ = parse_times(text, on="2026-07-09")
    except UnreadableDate:
        return
    assert datetime.datetime.fromisoformat(start).year > 1000
