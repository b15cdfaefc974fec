"""Reads dates and times as people and programs spell them, and never guesses between day and month."""

from __future__ import annotations

import datetime
import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from paperportal.text.folding import fold

Order = Literal["dmy", "mdy"]

_ENGLISH = "january february march april may june july august september october november december"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LANGUAGES = ("fr", "de", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "cs", "tr", "ca", "ro", "ru", "el")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. 年년] ?(\d\d?)?(?:[-/. 月월] ?(\d\d?)?)?)?(?!\d)(?! ?[a-z]{3})")
_YEAR_LAST = re.compile(r"(?<![\d:])(?<!\d[-/.])(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|2[01]\d\d)(?!\d)")
_SMALL_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d)")
_WORD = re.compile(r"[^\W\d_]{3,}")
_NUMBER = re.compile(r"\d{5,13}(?:\.\d+)?")
_CLOCK = re.compile(
    r"(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?| ?h ?(\d\d)?(?![a-z])|(?:\.(\d\d))?(?= ?[ap]\.?m\b))"
    r"(?: ?([ap])\.?m\b\.?)?"
)
_DOTTED_CLOCK = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])")
_DOTTED_FIRST = re.compile(r"(?<![\d.])\d\d?\.\d\d ?[-–—] ?\d\d?\.\d\d(?![\d.])")  # "1.30-2.00 pm"
_BARE_FIRST_HOUR = re.compile(r"(?<![\d:./-])(\d\d?)(?= ?(?:[-–—]|to) ?\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b)")
_NOON = re.compile(r"\b(?:12(?::00)? ?)?(?:noon|midi)\b")
_HALF_DAY = datetime.timedelta(hours=12)
_EITHER_HALF = range(1, 8)  # hours that nobody would take for the morning, and 7, which may be either
_OFFSET = re.compile(r"(?:(?:utc|gmt) ?([+-])|(\+)|(?<=:\d\d:\d\d) ?(-))(\d\d?)(?::?(\d\d))?$")
# Abbreviations with one meaning only: CST, IST and BST each have several.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "kst": 9, "sgt": 8}
_ZONES |= {"edt": -4, "cdt": -5, "mdt": -6, "mst": -7, "pdt": -7, "hst": -10}
# People write these in summer too, and mean the clocks of the place.
_ALL_YEAR = {"est": "America/New_York", "pst": "America/Los_Angeles", "cet": "Europe/Paris"}
_ZONE_NAMES = "|".join([*_ZONES, *_ALL_YEAR])
_ZONE = re.compile(rf"(?<![a-z])({_ZONE_NAMES})\)?$")
_HOUR = r"(?:\d\d?(?:[:.]\d\d(?::\d\d)?|h(?:\d\d)?)?(?:\s?[ap]\.?m\b\.?|\s?noon)?|noon)(?![\d/]|\.\d)"
_IN_ZONE = rf"(?:\s?\(?(?:(?:utc|gmt) ?[+-]\d\d?(?::\d\d)?|{_ZONE_NAMES})\b\)?|\+\d\d:?\d\d)?"
_OPENING_HOURS = re.compile(rf"{_HOUR}(?:\s*(?:[-‐‑–—−~à]+|to)\s*{_HOUR})?{_IN_ZONE}", re.IGNORECASE)
_SPREADSHEET_EPOCH = datetime.datetime(1899, 12, 30)
_SPREADSHEET_DAYS = range(20_000, 80_000)  # 1954 to 2119
_CENTURY_PIVOT = 69  # as strptime has it
_LONGEST = 100


class UnreadableDate(ValueError):
    """The text is no date. `year` is the year that it names, if any."""

    def __init__(self, year: int | None = None) -> None:
        self.year = year


class AmbiguousDate(UnreadableDate):
    """Day and month could stand either way round."""


@dataclass(frozen=True, slots=True)
class Day:
    """A date, as exact as its source."""

    year: int
    month: int = 0
    day: int = 0

    @property
    def iso(self) -> str:
        """ "2025-10-06" or "2025-10"; empty for a bare year."""
        if not self.month:
            return ""
        return f"{self.year:04}-{self.month:02}" + (f"-{self.day:02}" if self.day else "")


def find_year(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[1]) if match else None


def month_number(word: str) -> int:
    """1 to 12 for a month's name or abbreviation in a European language, else 0."""
    word = fold(word).strip(". ")
    for language in ("en", *_LANGUAGES):
        if word in _months(language):
            return _months(language)[word]
    return 0


def weekday_number(word: str) -> int:
    """1 for Monday to 7, for a folded name or abbreviation in English or French, else 0."""
    return _weekdays("en").get(word) or _weekdays("fr").get(word, 0)


@functools.cache
def _weekdays(language: str) -> dict[str, int]:
    names = dict(enumerate(WEEKDAYS))
    if language != "en":
        from babel.dates import get_day_names

        names = dict(get_day_names("wide", "format", language))
    return {fold(name)[:end]: day + 1 for day, name in names.items() for end in range(3, len(name) + 1)}


def months_in(text: str) -> list[str]:
    """The words that name one."""
    return [word for word in _WORD.findall(text) if month_number(word)]


@functools.cache
def _months(language: str) -> dict[str, int]:
    names: list[tuple[int, str]] = list(enumerate(_ENGLISH.split(), 1))
    if language != "en":
        from babel.dates import get_month_names

        names = [*get_month_names("wide", "format", language).items()]
        names += get_month_names("wide", "stand-alone", language).items()
        names += get_month_names("abbreviated", "format", language).items()
    meanings: dict[str, set[int]] = {}
    for number, name in names:
        word = fold(name).split()[-1].strip(".")
        for length in range(3, len(word) + 1):
            meanings.setdefault(word[:length], set()).add(number)
    return {start: min(numbers) for start, numbers in meanings.items() if len(numbers) == 1}


def evident_order(texts: Iterable[str]) -> Order | None:
    """The order that dates such as 25/03/2025 prove for a whole file; None if none does, or they disagree."""
    orders: set[Order] = set()
    for text in texts:
        if match := _YEAR_LAST.search(text[:_LONGEST]):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                orders.add("dmy" if first > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


@functools.lru_cache(maxsize=4096)
def parse_date(text: str, order: Order | None = None) -> Day:
    """The date in `text`. Raises `UnreadableDate` or `AmbiguousDate`."""
    if len(text) > _LONGEST:
        raise UnreadableDate
    text = fold(text).strip(" '")
    if _NUMBER.fullmatch(text):
        moment = _from_number(text)
        return Day(moment.year, moment.month, moment.day)
    if match := _YEAR_LAST.search(text):
        return _numeric(match, order)
    if match := _MONTH_YEAR.fullmatch(text):
        return _checked(int(match[2]), int(match[1]), 0)
    year = _YEAR.search(text)
    if year and (match := _YEAR_FIRST.match(text, year.start())) and match[3]:
        return _checked(int(match[1]), int(match[2] or 0), int(match[3]))
    text = _CLOCK.sub(" ", text)
    if day := _with_month_name(text):
        return day
    if match := _YEAR_FIRST.match(text):
        month = int(match[2] or 0)
        return _checked(int(match[1]), month if month <= 12 else 0, 0)  # "2019-20" is two years
    if year and not _SMALL_NUMBER.search(text):
        return Day(int(year[1]))  # "Spring 2024"
    raise UnreadableDate(find_year(text))


def _numeric(match: re.Match[str], order: Order | None) -> Day:
    first, second, year = int(match[1]), int(match[3]), _full_year(int(match[4]))
    if first > 12 or second > 12 or first == second:
        order = "dmy" if first > 12 else "mdy"
    elif order is None and match[2] == ".":  # no country puts the month first with dots
        order = "dmy"
    elif order is None:
        raise AmbiguousDate(year)
    return _checked(year, second, first) if order == "dmy" else _checked(year, first, second)


def _with_month_name(text: str) -> Day | None:
    words = _WORD.findall(text)
    # A weekday may be spelled like a month ("mar. 7 oct."), and then comes first.
    english = [word for word in words[::-1] if word in _months("en")]
    candidates = english if english and english != ["mar"] else words[::-1]
    month = next(filter(None, map(month_number, candidates)), 0)
    if not month:
        return None
    year, numbers = find_year(text), [int(number) for number in _SMALL_NUMBER.findall(text)]
    if year is None and len(numbers) == 2 and not re.search(r"\d ?[-–] ?\d", text):  # 6-Oct-25
        year = _full_year(numbers.pop())
    if year is None:
        raise UnreadableDate
    return _checked(year, month, numbers[0] if numbers else 0)


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= _CENTURY_PIVOT else 2000)


def _checked(year: int, month: int, day: int) -> Day:
    if not _YEAR.fullmatch(str(year)):
        raise UnreadableDate
    try:
        datetime.date(year, month or 1, day or 1)
    except ValueError:
        raise UnreadableDate(year) from None
    return Day(year, month, day if month else 0)


def _from_number(text: str) -> datetime.datetime:
    """A date without separators, a spreadsheet's count of days, or Unix time."""
    number = float(text)
    if len(text) == 8 and text.isdigit():
        day = _checked(int(text[:4]), int(text[4:6]), int(text[6:]))
        return datetime.datetime(day.year, day.month or 1, day.day or 1)
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + datetime.timedelta(minutes=round(number * 24 * 60))
    seconds = number / 1000 if number > 1e11 else number
    if 1e8 < seconds < 5e9:
        return datetime.datetime.fromtimestamp(int(seconds), datetime.UTC)
    raise UnreadableDate


@functools.lru_cache(maxsize=4096)
def parse_times(text: str, order: Order | None = None, on: str = "") -> tuple[str, str]:
    """The start in `text`, and its end if it is a range, in ISO 8601. A bare time is on the ISO day `on`."""
    if len(text) > _LONGEST:
        raise UnreadableDate
    if _NUMBER.fullmatch(text) and len(text) != 8:
        return _from_number(text).isoformat(), ""
    text, zone = _split_zone(fold(text))
    text = _with_colons(text)
    clocks = list(_CLOCK.finditer(text))[:2]
    rest = _CLOCK.sub(" ", text).strip()
    day = parse_date(rest if re.search(r"\d", rest) or not clocks else on, order)
    if not day.day:
        raise UnreadableDate(day.year)
    if not clocks:  # all day
        return day.iso, ""
    times = [_time(clock, clock[6]) for clock in clocks]
    if clocks[-1][6] and not clocks[0][6]:  # "2:00-3:30 pm", but "11:00-1:00 pm"
        shared = _time(clocks[0], clocks[-1][6])
        times[0] = shared if shared <= times[-1] else times[0]
    date = datetime.date(day.year, day.month, day.day)
    moments = [datetime.datetime.combine(date, time, zone).isoformat() for time in times]
    return moments[0], moments[1] if len(moments) > 1 else ""


def _split_zone(text: str) -> tuple[str, datetime.tzinfo | None]:
    # In "2025-07-08T10:00-07:00" the tail is an offset; in "10:00-11:00" it is the end.
    text = re.sub(r"(\dt\d\d:\d\d)(-\d\d:\d\d)$", r"\1:00\2", re.sub(r"(?<=:\d\d)\.\d+", "", text))
    if (match := _OFFSET.search(text)) and int(match[4]) <= 14:
        offset = datetime.timedelta(hours=int(match[4]), minutes=int(match[5] or 0))
        return text[: match.start()], datetime.timezone(-offset if "-" in match.groups() else offset)
    if (match := _ZONE.search(text)) and match[1] in _ALL_YEAR:
        return text[: match.start()], ZoneInfo(_ALL_YEAR[match[1]])
    if match:
        return text[: match.start()], datetime.timezone(datetime.timedelta(hours=_ZONES[match[1]]))
    return text, None


def _time(clock: re.Match[str], half: str | None) -> datetime.time:
    hour = int(clock[1])
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    try:
        return datetime.time(hour, int(clock[2] or clock[4] or clock[5] or 0), int(clock[3] or 0))
    except ValueError:
        raise UnreadableDate from None


def has_clock(text: str) -> bool:
    return bool(_clocks(text))


def opening_hours(text: str) -> tuple[str, str]:
    """The time or times that a text opens with, and its rest: "9:00-9:05am" and "(5 min)".

    Both are empty if there are none, or if the rest is their day.
    """
    match = _OPENING_HOURS.match(text.strip())
    if not match or not has_clock(fold(match[0])) or _YEAR_LAST.match(text.strip()):
        return "", ""
    rest = text.strip()[match.end() :]
    if find_year(rest) and len(rest.split()) < 6 and (months_in(rest) or not _WORD.search(rest)):
        return "", ""
    return " ".join(match[0].split()), rest.strip(" \n:|,–—-")


def uses_24_hours(texts: Iterable[str]) -> bool:
    """Whether a file's times, such as 14:00, prove that its 2:00 is at night."""
    clocks = (clock for text in texts for clock in _clocks(fold(text[:_LONGEST])))
    return any(int(clock[1]) > 12 for clock in clocks)


def _clocks(text: str) -> list[re.Match[str]]:
    return list(_CLOCK.finditer(_with_colons(_split_zone(text)[0])))


def _with_colons(text: str) -> str:
    """ "noon", "9.30" and the 9 of "9-10am" as clocks."""
    text = _BARE_FIRST_HOUR.sub(r"\1:00", _NOON.sub("12:00 pm", text))
    return (
        text if _CLOCK.search(text) and not _DOTTED_FIRST.search(text) else _DOTTED_CLOCK.sub(r"\1:\2", text)
    )


class Span(NamedTuple):
    """Times in ISO 8601. `guessed` says that nothing tells which half of the day was meant."""

    start: str
    end: str = ""
    guessed: bool = False


@functools.lru_cache(maxsize=4096)
def parse_span(start: str, end: str, order: Order | None, on: str, hours_24: bool = False) -> Span:
    """A start and an end that are read together, so that "1:30" before "2:00 PM" is in the afternoon."""
    first, last = parse_times(start, order, on)
    if end:
        last = parse_times(end, order, first[:10])[0]
        last += first[19:] if len(last) == 19 else ""  # a bare time is in the start's zone
    clocks = _clocks(fold(start))[:2]
    if not clocks or "T" not in first:
        return Span(first, last)
    closing = next(iter(_clocks(fold(end)) if end else clocks[1:]), None)
    begins = datetime.datetime.fromisoformat(first)
    ends = datetime.datetime.fromisoformat(last) if closing and last else None
    if ends and bool(ends.tzinfo) != bool(begins.tzinfo):
        begins = begins.replace(tzinfo=begins.tzinfo or ends.tzinfo)
    guessed = False
    if _is_open(clocks[0]) and begins.hour < 12:
        if ends and closing and closing[6]:
            begins += _HALF_DAY * (begins + _HALF_DAY <= ends and begins.date() == ends.date())
        elif not hours_24 and begins.hour in _EITHER_HALF:
            guessed = True
            begins += _HALF_DAY * (begins.hour < _EITHER_HALF[-1])
    if ends and closing and ends < begins and not find_year(end):
        if _is_open(closing) and ends + _HALF_DAY > begins:
            ends += _HALF_DAY
        elif begins - ends > _HALF_DAY:  # 22:00 to 01:00
            ends += 2 * _HALF_DAY
    return Span(begins.isoformat(), ends.isoformat() if ends else last, guessed)


def _is_open(clock: re.Match[str]) -> bool:
    """Whether it could be on a twelve-hour clock: "1:30", but not "01:30", "1h30" or "1:30 am"."""
    return not (clock[6] or clock[1].startswith("0") or "h" in clock[0]) and int(clock[1]) <= 12
