"""Times as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.dates import parse_span
from tests.programme.meeting import FERNS, MOTHS


@pytest.mark.parametrize(
    ("start", "end", "hours", "guessed"),
    [
        ("1:30", "2:00 PM", "13:30 14:00", False),
        ("11:30", "1:00 pm", "11:30 13:00", False),
        ("11:30", "1:00", "11:30 13:00", False),
        ("4:00 PM", "6:00", "16:00 18:00", False),
        ("1:30", "2:00 am", "01:30 02:00", False),
        ("9-10am", "", "09:00 10:00", False),
        ("1.30-2.15 p.m.", "", "13:30 14:15", False),
        ("noon", "1:15", "12:00 13:15", False),
        ("14h", "15h30", "14:00 15:30", False),
        ("01:30", "02:00", "01:30 02:00", False),
        ("1:30", "2:00", "13:30 14:00", True),
        ("7:00", "8:00", "07:00 08:00", True),
    ],
)
def test_times_are_read_as_people_type_them(start, end, hours, guessed):
    span = parse_span(start, end, None, "2026-07-07")
    assert (f"{span.start[11:16]} {span.end[11:16]}", span.guessed) == (hours, guessed)


def test_a_party_ends_on_the_next_day():
    assert parse_span("22:00", "01:00", None, "2026-07-07").end == "2026-07-08T01:00:00"


@given(st.integers(60, 22 * 60), st.integers(1, 119))
def test_an_end_with_its_half_of_the_day_settles_the_start(start, length):
    def typed(minutes):
        return f"{(minutes // 60 - 1) % 12 + 1}:{minutes % 60:02}"

    end = start + length
    span = parse_span(typed(start), f"{typed(end)} {'am' if end < 720 else 'pm'}", None, "2026-07-07")
    assert span.start[11:16] == f"{start // 60:02}:{start % 60:02}"


@pytest.mark.parametrize(
    ("other", "hour", "warnings"), [("9:00", "14", [("ambiguous-time", 2)]), ("15:00", "02", [])]
)
def test_a_time_in_either_half_of_the_day_is_asked_about_unless_its_file_tells(read, other, hour, warnings):
    reading = read(
        {"a.csv": f"Title,Authors,Date,Start\n{MOTHS},Ida Noor,2026-07-07,2:00\n{FERNS},Li Na,,{other}\n"}
    )
    assert (reading.slots[MOTHS][0][1], reading.warnings) == (f"2026-07-07T{hour}:00:00", warnings)


def test_est_in_summer_means_the_clocks_of_new_york():
    assert parse_span("9-10am EST", "", None, "2026-07-07").start == "2026-07-07T09:00:00-04:00"
