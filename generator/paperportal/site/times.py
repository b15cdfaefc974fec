"""When a paper is presented: in the venue's zone for pages, in UTC for calendars."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from html import escape
from zoneinfo import ZoneInfo

from paperportal.model.slots import time_order


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """A stretch of the programme on the venue's clock. It has no zone when nothing names one."""

    start: datetime
    end: datetime | None
    all_day: bool = False  # the listing gave a date and no hour

    @property
    def zoned(self) -> bool:
        return self.start.tzinfo is not None

    @property
    def bounds(self) -> tuple[datetime, datetime]:
        """Start and end for comparing: in UTC where they have a zone. One without an end lasts a minute."""
        end = self.end or self.start + timedelta(minutes=24 * 60 if self.all_day else 1)
        return time_order(self.start.isoformat()), time_order(end.isoformat())

    def overlaps(self, other: TimeSpan) -> bool:
        return self.bounds[0] < other.bounds[1] and other.bounds[0] < self.bounds[1]

    def holds(self, other: TimeSpan) -> bool:
        return not self.all_day and self.bounds[0] <= other.bounds[0] and other.bounds[1] <= self.bounds[1]


@functools.lru_cache(maxsize=4096)
def read_span(start: str, end: str, timezone: str | None) -> TimeSpan | None:
    """A paper's `start` and `end` in `timezone`, or else at the listing's offset. None without a start."""
    first = _moment(start, timezone)
    if first is None:
        return None
    if len(start) <= len("2026-07-06"):
        return TimeSpan(first.replace(tzinfo=None), None, all_day=True)
    last = _moment(end, timezone)
    if last is None:
        return TimeSpan(first, None)
    if first.tzinfo and last.tzinfo:
        last = last.astimezone(first.tzinfo)
    else:
        last = last.replace(tzinfo=first.tzinfo)
    return TimeSpan(first, last if instant(last) > instant(first) else None)


def _moment(text: str, timezone: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
        if timezone:
            zone = ZoneInfo(timezone)
            moment = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
        instant(moment)
    except (ValueError, OverflowError):
        return None
    return moment


def instant(moment: datetime) -> str:
    """ISO 8601 in UTC. A time without a zone stays as it is, which a calendar reads as local everywhere."""
    if moment.tzinfo is None:
        return moment.isoformat(timespec="seconds")
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def machine_times(span: TimeSpan) -> tuple[str, str]:
    """Start and end as scripts and calendars read them; the end may be empty."""
    if span.all_day:
        return span.start.date().isoformat(), ""
    return instant(span.start), instant(span.end) if span.end else ""


def zone_label(moment: datetime) -> str:
    """As "UTC+2" or "UTC−3:30", which unlike "CST" or "IST" means one thing. Empty without a zone."""
    offset = moment.utcoffset()
    if offset is None:
        return ""
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "−" if offset < timedelta(0) else "+"
    return "UTC" + (f"{sign}{hours}" if offset else "") + (f":{minutes:02}" if minutes else "")


def zone_name(spans: Iterable[TimeSpan], timezone: str | None) -> str:
    """As "Europe/Vienna, UTC+2", with each offset that the times have. Empty if none has a zone."""
    offsets = [zone_label(span.start) for span in spans if span.zoned]
    named = [timezone.replace("_", " ")] if timezone and offsets else []
    return ", ".join(dict.fromkeys(named + offsets))


def hours_text(span: TimeSpan) -> str:
    """As "11:00–12:30", with "(+1)" when the end is on the next day."""
    if span.all_day:
        return ""
    if span.end is None:
        return f"{span.start:%H:%M}"
    days = (span.end.date() - span.start.date()).days
    return f"{span.start:%H:%M}–{span.end:%H:%M}" + (f" (+{days})" if days else "")


@functools.lru_cache(maxsize=1024)
def day_text(day: date, language: str) -> str:
    """The day with its weekday, in the site's language."""
    from babel import Locale, UnknownLocaleError
    from babel.dates import format_date

    try:
        return format_date(day, "full", Locale.parse(language.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        return day.isoformat()


@functools.lru_cache(maxsize=4096)
def time_span_html(start: str, end: str, timezone: str | None, language: str) -> str:
    """A <time> on the venue's clock, which zone.js converts for a reader who chose theirs. May be empty."""
    span = read_span(start, end, timezone)
    return span_html(span, language) if span else ""


def span_html(span: TimeSpan, language: str) -> str:
    return _time_html(span, span_text(span, language), ' data-module="zone"')


def hours_html(span: TimeSpan) -> str:
    """A <time> with only the hours, for under a day's heading."""
    return _time_html(span, hours_text(span), " data-hours")


def _time_html(span: TimeSpan, text: str, if_zoned: str) -> str:
    first, last = machine_times(span)
    convertible = f' data-end="{last}"{if_zoned}' if span.zoned else ""
    return f'<time datetime="{first}"{convertible}>{escape(text)}</time>'


def span_text(span: TimeSpan, language: str) -> str:
    """Day, hours and zone in words."""
    hours = f"{hours_text(span)} {zone_label(span.start)}".strip()
    day = day_text(span.start.date(), language)
    return f"{day}, {hours}" if hours else day
