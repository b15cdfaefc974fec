"""What a programme says once for the rows below it: their day, and their session with its time and room."""

from __future__ import annotations

import datetime
import itertools
import re
from collections.abc import Sequence

from paperportal.diagnostics import Report, failure
from paperportal.model.reasons import Cause, Reason
from paperportal.readers.columns.questions import names_speakers
from paperportal.readers.entry import Entry
from paperportal.readers.programme.events import is_event_title, is_lecture, kind_in, names_session
from paperportal.readers.records.kinds import is_filler, other_event, types_of
from paperportal.readers.values import text_of
from paperportal.text import dates
from paperportal.text.folding import words
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME

_ANY_NAME = 0.6  # two capitalised words score 0.7
_DAY_NUMBER = re.compile(r"\b(?:day|jour) ?\d\b", re.IGNORECASE)
_DAYS_FROM_TO = re.compile(r"(?<![\d-])\d\d?(?:st|nd|rd|th)? ?(?:[-–—&]|to|and|au|et) ?\d\d?(?![\d-])")
_HOUR = r"\d\d?(?:[:h]\d\d ?(?:[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?|h\b)"
_OPENING_HOURS = re.compile(rf"\b{_HOUR} ?(?:[-–—à]|to) ?{_HOUR}", re.IGNORECASE)
_MAY_HOLD_TYPES = ("venue", "topic", "keywords")
_DATE_LABELS = ("date", "when")
_CHAIR = re.compile(
    r"\(?(?:(?:session )?(?:(?:co-)?chair|moderator)s?(?: ?:|$)|(?:chaired|moderated) by\b:?"
    r"|(?:pr[ée]sidente?|pr[ée]sidence) de s(?:[ée]ance|ession) ?:?) ?(.*)",
    re.IGNORECASE,
)
_WEEKDAYS = (
    "monday lundi",
    "tuesday mardi",
    "wednesday mercredi",
    "thursday jeudi",
    "friday vendredi",
    "saturday samedi",
    "sunday dimanche",
)


def day_in(heading: str) -> str:
    """The ISO day of "Day 2: 8 July 2026"; empty where it names none."""
    try:
        day = dates.parse_date(_DAY_NUMBER.sub("", heading))
    except dates.UnreadableDate:
        return ""
    return day.iso if day.day else ""


def day_in_caption(caption: str) -> str:
    """Above a header, a date may be that of the last change. So it needs a sign of being the day.

    That is its weekday, the day's hours, a label such as "Date:", or standing alone.
    """
    caption, has_hours = _OPENING_HOURS.subn(" ", caption)
    if _DAYS_FROM_TO.search(caption) or not (day := day_in(caption)):
        return ""
    said = [word for word in words(_DAY_NUMBER.sub("", caption)) if word.isalpha()]
    weekday = _WEEKDAYS[datetime.date.fromisoformat(day).weekday()].split()
    named = any(name.startswith(word) for name in weekday for word in said if len(word) > 2)
    is_alone = all(word in _DATE_LABELS or dates.month_number(word) for word in said)
    return day if named or has_hours or is_alone else ""


def take_heading(entry: Entry) -> None:
    """One that is typed where the times are, beside at most its chair and room."""
    text = text_of(entry.fields.get("start"))
    is_alone = {name for name, value in entry.fields.items() if value} <= {
        "start",
        "chairs",
        "room",
        "day_above",
    }
    if is_alone and not entry.left_out and is_event_title(text) and not dates.has_clock(text):
        entry.fields["title"] = entry.fields.pop("start")
        entry.left_out = Reason(Cause.NOT_A_PAPER, "a heading")


def take_types(entries: Sequence[Entry]) -> None:
    """A column such as "Event" or "Category" names no venue or topic where it says "Keynote" and "Lunch"."""
    if any("type" in entry.fields or entry.fields.get("abstract") for entry in entries):
        return
    column = next((name for name in _MAY_HOLD_TYPES if _holds_types(entries, name)), "")
    for entry in (entry for entry in entries if column in entry.fields):
        entry.fields["type"] = entry.fields.pop(column)
        entry.columns = {"type" if name == column else name: keys for name, keys in entry.columns.items()}


def _holds_types(entries: Sequence[Entry], column: str) -> bool:
    """Papers may have the topics "Tutorial" and "Poster", but hardly "Lunch"."""
    labels = {text_of(entry.fields.get(column)) for entry in entries if "start" in entry.fields}
    kinds = {kind_in(label) for label in labels if is_event_title(label)} - {"workshop"}
    return len(kinds) > 1 and (column == "venue" or "break" in kinds)


def is_timetable(entries: Sequence[Entry]) -> bool:
    """A list of papers with their times has no row for a break or a welcome."""
    return any("start" in entry.fields and is_event_title(_label(entry)) for entry in entries) and not any(
        entry.fields.get("abstract") for entry in entries
    )


def require_day(entries: Sequence[Entry], file: str) -> None:
    """Without one, the keynotes of a timetable that has no bylines would be published as papers."""
    timed = [entry for entry in entries if "start" in entry.fields]
    if not all(_is_bare_time(entry) for entry in timed):
        return
    bylines = (
        one.columns["authors"] for one in entries if one.fields.get("authors") and "authors" in one.columns
    )
    if all(map(names_speakers, bylines)):
        remedy = (
            "Write the day, as 2025-10-06, in a row above them or in a 'Date' column."
            " Or, in a portal that you already have, give this listing defaults: {date: 2025-10-06}."
        )
        raise failure("no-day", "this programme gives times, but no day", remedy, file, timed[0].line)


def _is_bare_time(entry: Entry) -> bool:
    has_day = entry.fields.get("date") or entry.fields.get("day_above")
    return not has_day and not re.search(r"\d{4}|\d[-/]\d+[-/]\d", text_of(entry.fields["start"]))


def take_chairs(entries: Sequence[Entry]) -> list[Entry]:
    """Gives "Chair: Ida Noor", in a row of its own, to the last row with a time. Returns the other rows."""
    others, head = [], None
    for entry in entries:
        head = entry if "start" in entry.fields else head
        if head and head is not entry and (chairs := _chairs_in(entry)):
            head.fields.setdefault("chairs", chairs)
            entry.left_out = Reason(Cause.NOT_A_PAPER, "a session's chair")
        else:
            others.append(entry)
    return others


def _chairs_in(entry: Entry) -> str:
    """The names may stand in the speakers' column. "CHAIR: Counting Wrong Captions" is a paper."""
    if entry.left_out or not (label := _CHAIR.fullmatch(text_of(entry.fields.get("title")))):
        return ""
    names = label[1].removesuffix(")") if label[0].startswith("(") else label[1]
    names = names or text_of(entry.fields.get("authors"))
    return names if looks_like_names(names) >= _ANY_NAME else ""


def take_sessions(entries: Sequence[Entry]) -> None:
    """A time and a title without authors, above papers without a time, is their session."""
    head: dict[str, object] = {}
    for fields in (entry.fields for entry in entries):
        if "start" in fields or not fields.get("title"):
            is_bare = not any(map(fields.get, ("authors", "id", "session", "type")))
            head = fields if is_bare else {}
        elif fields.get("authors") and head.get("title") and not is_event_title(text_of(head["title"])):
            head["session"] = head.pop("title")


def report_unread_times(entries: Sequence[Entry], file: str, report: Report) -> None:
    """Without its times, a programme's events would pass for papers."""
    if any("start" in entry.fields or "abstract" in entry.fields for entry in entries):
        return
    titles = ((entry, text_of(entry.fields.get("title"))) for entry in entries if entry.unread)
    breaks = [entry for entry, title in titles if is_filler(title) and kind_in(title) == "break"]
    if len(breaks) > 1:
        message = "this has breaks as a programme does, but no times were read, so its events count as papers"
        remedy = "Head the column of its times 'Time', or 'Start' and 'End'."
        report.warn("no-times", message, remedy, file, breaks[0].line)


def carry_sessions_down(entries: Sequence[Entry]) -> None:
    """In a timetable that repeats a session for each of its papers, an empty cell means none."""
    papers = [entry.fields for entry in entries if "title" in entry.fields or "id" in entry.fields]
    sessions = [text_of(fields.get("session")) for fields in papers]
    if any(one and one == other for one, other in itertools.pairwise(sessions)):
        return
    above: dict[str, object] = {}
    for entry in entries:
        fields, label = entry.fields, _label(entry)
        if fields.get("session") or entry.left_out or _is_label(entry):
            name = text_of(fields.get("session")) or label
            holds_papers = not is_event_title(name) or names_session(name)
            shared = {key: value for key, value in fields.items() if key in ("start", "end", "room")}
            if entry.left_out:
                holds_papers = entry.left_out.cause is Cause.NOT_A_PAPER and names_session(name)
            above = {"session": name, **shared} if holds_papers else {}
        elif "start" not in fields:
            entry.fields = above | fields
        elif above and (fields.get("authors") or fields.get("id")):
            fields["session"] = above["session"]
            above = {key: value for key, value in above.items() if key not in ("start", "end")}
        else:
            above = {}


def join_lines(entry: Entry) -> None:
    """Of a cell that has a label, a title and names on lines of their own. An event takes its speakers."""
    title = entry.fields.get("title")
    lines = [line.strip() for line in title.splitlines() if line.strip()] if isinstance(title, str) else []
    if len(lines) < 2 or entry.fields.get("authors"):
        return
    is_event, names = is_event_title(lines[0]), ""
    # Straight under a label, two capitalised words may as well be its title.
    likeness = max(map(looks_like_names, (lines[-1], lines[-1].partition(",")[0])))  # or a name and a place
    if likeness >= (KNOWN_NAME if is_event and len(lines) == 2 else _ANY_NAME):
        names = lines.pop()
    if is_event and len(lines) > 1:
        lines[0] = lines[0] + " –" if ":" in lines[0].rstrip(":") else lines[0].rstrip(":") + ":"
    if names and (is_lecture(lines[0]) or other_event(types_of(entry.fields))):
        entry.fields["authors"] = names
    elif names:
        lines += ["–", names]
    entry.fields["title"] = " ".join(lines)


def _label(entry: Entry) -> str:
    return text_of(entry.fields.get("title") or entry.fields.get("session") or entry.fields.get("type"))


def _is_label(entry: Entry) -> bool:
    typed = kind_in(text_of(entry.fields.get("type"))) not in (None, "session")
    return "start" in entry.fields and (typed or is_event_title(_label(entry)))
