"""Slots and events, from each kind of programme."""

import json
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.ledger.file import load_ledger
from paperportal.diagnostics import PortalError, Report
from paperportal.readers.listing import read_listings
from paperportal.readers.public_copy import PUBLIC_COPY
from paperportal.settings import ListingSettings
from paperportal.site.exports.json_export import catalog_json
from paperportal.text.dates import parse_span
from tests.programme.meeting import FERNS, MOTHS, SECRET
from tests.support import make_portal

PAPERS = f"""ID,Title,Authors,Decision
1,{MOTHS},Ida Noor; Kai Zhou,Accept
2,{FERNS},Lucia Prieto,Accept
3,{SECRET},Femke Berg,Reject
"""
TALK = ("Oral 1", "2026-07-07T13:30:00", "2026-07-07T14:00:00", "Great Hall", "")
POSTER = ("Posters", "2026-07-07T16:00:00", "2026-07-07T18:00:00", "Hall A", "101")
TWO_ROWS = f"""Title,Authors,Session,Date,Start time,End time,Room,Poster Board
{MOTHS},Ida Noor; Kai Zhou,Oral 1,2026-07-07,1:30,2:00 PM,Great Hall,
{MOTHS},Ida Noor; Kai Zhou,Posters,2026-07-07,4:00 PM,6:00 PM,Hall A,101
"""


class Reading:
    def __init__(self, folder, corrections="", **settings):
        report, file = Report(), folder.parent / f"{folder.name}.yml"
        file.write_text(corrections, "utf-8")
        listings = read_listings([folder], {"*": ListingSettings(**settings)}, None, report)
        edits, ledger = (
            load_corrections(file if corrections else None, "c.yml", report),
            load_ledger(None, ""),
        )
        self.catalog = assemble(listings, edits, ledger, report).catalog
        self.slots = {p.title: [astuple(slot) for slot in p.all_slots] for p in self.catalog.papers}
        self.events = [(e.kind, e.title, e.start[11:16], *e.speakers) for e in self.catalog.events]
        self.warnings = [(warning.code, warning.line) for warning in report.warnings]
        self.public = catalog_json(self.catalog, private=False)


@pytest.fixture
def read(tmp_path):
    def read_files(files, *corrections, **settings):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return Reading(tmp_path, *corrections, **settings)

    return read_files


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


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": TWO_ROWS},
        {
            "a.csv": "Title,Authors,Date,Oral session,Oral time,Oral room,"
            "Poster session,Poster time,Poster room,Board\n"
            f"{MOTHS},Ida Noor,2026-07-07,Oral 1,1:30-2:00 pm,Great Hall,Posters,4-6pm,Hall A,#101\n"
        },
        {
            "a.csv": PAPERS,
            "b.csv": "Paper ID,Session,Start,End,Room,Board\n1,Posters,2026-07-07 16:00,18:00,Hall A,101\n"
            "1,Oral 1,2026-07-07 13:30,14:00,Great Hall,\n",
        },
        {
            "a.csv": PAPERS,
            "b.csv": "Time,Title,Speaker,Session,Room,Board\nTuesday 7 July 2026,,,,,\n"
            f"13:30-14:00,{MOTHS.upper()},Kai Zhou,Oral 1,Great Hall,\n"
            f"16:00-18:00,{MOTHS.replace('rse', 'rce')},,Posters,Hall A,101\n",
        },
    ],
    ids=["two rows", "two sets of columns", "a sheet by id", "a sheet by title"],
)
def test_a_talk_and_a_poster_are_two_slots(read, files):
    reading = read(files)
    assert (reading.slots[MOTHS], reading.warnings) == ([TALK, POSTER], [])
    assert [astuple(p.own_slot) for p in reading.catalog.papers if p.title == MOTHS] == [TALK]
    assert [group.label for group in reading.catalog.groups["session"]] == ["Oral 1", "Posters"]


def test_a_paper_that_has_lost_its_title_is_no_event(read):
    reading = read({"a.csv": f"{TWO_ROWS},Li Na,Poster Session 2,2026-07-08,9:00,10:00,Loft,\n"})
    assert (reading.events, reading.warnings) == ([], [("no-title", 4)])


def test_slots_come_back_from_the_json_export(read, tmp_path):
    exported = read({"a.csv": TWO_ROWS}).public
    (tmp_path / "a.csv").unlink()
    assert read({"a.json": exported}).slots == {MOTHS: [TALK, POSTER]}


def test_a_correction_moves_one_slot_or_replaces_them_all(read):
    moved = read({"a.csv": TWO_ROWS}, f"- paper: {MOTHS}\n  room: Loft\n  board: '7'")
    assert moved.slots[MOTHS] == [(*TALK[:3], "Loft", ""), (*POSTER[:4], "7")]
    replaced = read({}, f"- paper: {MOTHS}\n  slots:\n    - {{session: Late, start: 2026-07-08 09:00}}")
    assert replaced.slots[MOTHS] == [("Late", "2026-07-08T09:00:00", "", "", "")]


def test_the_programme_is_trusted_over_an_older_time_in_the_listing(read):
    files = {"a.csv": TWO_ROWS, "b.csv": f"Title,Session,Start\n{MOTHS},Oral 1,2026-07-08 09:00\n"}
    assert read(files).slots[MOTHS] == [POSTER, ("Oral 1", "2026-07-08T09:00:00", "", "Great Hall", "")]


def test_rows_that_are_no_papers_are_events_and_days_may_be_numbered(read):
    sheet = f"""Day,Time,Type,Title,Speaker
1,9:00,Keynote,Why Lamps Matter,Rosa Quill
,10:00,Break,,
,10:30,,{MOTHS},
2,9:00,,Invited talk: Fog,Sven Ueda
,11:00,,A walk by the river,
"""
    reading = read({"a.csv": PAPERS, "b.csv": sheet}, defaults={"date": "2026-07-07"})
    assert reading.events == [
        ("keynote", "Why Lamps Matter", "09:00", "Rosa Quill"),
        ("break", "Break", "10:00"),
        ("keynote", "Invited talk: Fog", "09:00", "Sven Ueda"),
        ("other", "A walk by the river", "11:00"),
    ]
    assert [event.start[:10] for event in reading.catalog.events] == ["2026-07-07"] * 2 + ["2026-07-08"] * 2
    assert set(reading.slots) == {MOTHS, FERNS}


def test_a_list_of_titles_and_times_alone_is_still_a_list_of_papers(read):
    reading = read(
        {"a.csv": "Title,Start\nPanel Data Models,2026-07-07 09:00\nSolar Panel: A Study,2026-07-07 10:00\n"}
    )
    assert (len(reading.slots), reading.events) == (2, [])


@pytest.mark.parametrize("decision", ["Reject", "Accept"])
def test_a_refused_or_hidden_paper_is_no_event_and_is_not_in_the_public_copy(cli, tmp_path, decision):
    sheet = f"""ID,Title,Type,Start
1,,,2026-07-07 09:00
3,,,2026-07-07 10:00
,{SECRET},,2026-07-07 11:00
,{SECRET.replace("ei", "ie")},Keynote,2026-07-07 12:00
,Panel: {SECRET},,2026-07-07 13:00
"""
    listings = make_portal(tmp_path, []) / "content/listings"
    (listings / "papers.jsonl").unlink()
    (listings / "a.csv").write_text(PAPERS.replace("Reject", decision), "utf-8")
    (listings / "b.csv").write_text(sheet, "utf-8")
    if decision == "Accept":
        (tmp_path / "content/corrections.yml").write_text(f"- paper: {SECRET}\n  hide: true", "utf-8")
    assert "[unknown-slot]" in cli("share").stderr
    assert "Shadows" not in (listings / PUBLIC_COPY).read_text("utf-8")
    for name in ("a.csv", "b.csv"):
        (listings / name).unlink()
    exported = json.loads(cli("export", "--format", "json").stdout)
    assert (exported["events"], [len(paper["slots"]) for paper in exported["papers"]]) == ([], [1, 0])


def test_a_workbook_may_hold_its_programme_in_a_second_sheet(read, tmp_path):
    book = Workbook()
    for row in PAPERS.splitlines():
        book.active.append(row.split(","))
    sheet = book.create_sheet("Schedule")
    sheet.append(["Title", "Speaker", "Session", "Start", "End", "Room"])
    sheet.append([MOTHS, "Kai Zhou", *TALK[:4]])
    sheet.append(["Lunch", None, None, "2026-07-07 12:00"])
    book.save(tmp_path / "a.xlsx")
    reading = read({})
    assert (reading.slots, reading.events) == ({MOTHS: [TALK], FERNS: []}, [("break", "Lunch", "12:00")])


def test_a_refused_workshop_is_no_event(read):
    rows = (
        f"{MOTHS},Ida Noor,Poster,Accept\nFog Days,Li Na,Workshop,Reject\nLamp Days,Li Na,Workshop,Accept\n"
    )
    assert read({"a.csv": f"Title,Authors,Type,Decision\n{rows}"}).events == [
        ("workshop", "Lamp Days", "", "Li Na")
    ]


def test_a_private_rename_reaches_speakers_and_chairs(read):
    sheet = "Title,Type,Speaker,Chair,Start\nKai Zhou on lamps,Keynote,Kai Zhou,Kai Zhou,2026-07-07 09:00\n"
    reading = read(
        {"a.csv": PAPERS, "b.csv": sheet}, "- person: Kai Zhou\n  name: Kim Aldous\n  private: true"
    )
    assert "Zhou" not in reading.public
    assert reading.events == [("keynote", "Kim Aldous on lamps", "09:00", "Kim Aldous")]


def test_each_aclpub2_folder_places_its_own_papers(read):
    program = """
- {title: Coffee Break, start_time: 2026-07-07 10:00:00, end_time: 2026-07-07 10:30:00}
- title: Afternoon
  location: Great Hall
  subsessions:
    - {title: Oral 1, chair: Li Na, start_time: 2026-07-07 13:30:00, end_time: 2026-07-07 14:00:00,
       papers: [{id: 1}, {id: 9}]}
"""
    reading = read(
        {
            "a/papers.yml": f"- {{id: 1, title: {MOTHS}, authors: [{{first_name: Ida, last_name: Noor}}]}}",
            "a/program.yml": program,
            "a/invited_talks.yml": "- {title: Fog, speaker_name: Rosa Quill, date: 2026-07-07 09:00:00}",
            "a/program_committee.yml": "- {role: Chairs, entries: [{first_name: Li, last_name: Na}]}",
            "b/papers.yml": f"- {{id: 1, title: {FERNS}, authors: [{{first_name: Li, last_name: Na}}]}}",
        }
    )
    assert reading.slots == {MOTHS: [TALK], FERNS: []}
    assert reading.events == [("keynote", "Fog", "09:00", "Rosa Quill"), ("break", "Coffee Break", "10:00")]
    assert reading.warnings == [("unknown-slot", 7)]
    assert [head.chairs for head in reading.catalog.session_heads] == [("Li Na",)]


def test_a_miniconf_calendar_gives_the_sessions_their_times(read):
    calendar = [
        {
            "title": f"Day {day}",
            "start": f"2026-07-0{day}T09:00:00+00:00",
            "link": f"papers.html?session=P+{day}",
        }
        for day in (1, 2, 3)
    ]
    reading = read(
        {
            "papers.csv": f"UID,title,authors,sessions\nx,{MOTHS},Ida Noor|Kai Zhou,P 2|P 1\n",
            "main_calendar.json": json.dumps(calendar),
            "speakers.csv": "UID,title,speaker,abstract\n1,Fog,Rosa Quill,On fog.\n",
            "sponsors.csv": "UID,name,description\n1,Lamp Works,We make lamps.\n",
            "zoom.yml": "password: moth",
            "papers.csv_old": f"UID,title,authors\ny,{FERNS},Li Na\n",
        }
    )
    assert [(slot[0], slot[1][:10]) for slot in reading.slots[MOTHS]] == [
        ("P 1", "2026-07-01"),
        ("P 2", "2026-07-02"),
    ]
    assert reading.events == [("other", "Day 3", "09:00"), ("keynote", "Fog", "", "Rosa Quill")]
    assert (len(reading.slots), reading.warnings) == (1, [("unread-files", None)])


@pytest.mark.parametrize(
    ("folder", "papers", "timed", "event"),
    [
        ("aclpub2_sigturk", 20, 20, "Coffee Break"),
        ("aclpub2_sigdial", 41, 41, "Invited 1"),
        ("miniconf", 200, 1, "ICLR Town"),
    ],
)
def test_a_real_folder_is_read_as_it_is(cli, data, tmp_path, folder, papers, timed, event):
    said = cli("generate", data / "programme" / folder, "--out", "out").stderr
    assert [line.split()[-1] for line in said.splitlines() if "warning: " in line] == ["[no-timezone]"]
    text = next(tmp_path.rglob("papers.json")).read_text("utf-8")
    found = json.loads(text)
    assert (len(found["papers"]), sum(bool(paper["slots"]) for paper in found["papers"])) == (papers, timed)
    assert event in [one["title"] for one in found["events"]]
    assert "@example" not in text


def test_check_finds_what_is_booked_twice_and_papers_with_no_slot(cli, tmp_path):
    def paper(title, author, start="", end="", **more):
        times = {"start": f"2026-07-07T{start}", "end": f"2026-07-07T{end}"} if start else {}
        return {"title": title, "authors": [author], "year": 2026, **times, **more}

    papers = [
        paper(MOTHS, "Ida Noor", "09:00", "09:30", session="A", room="Loft"),
        paper("Tide Pruning", "Li Na", "09:00", "09:30", session="A", room="Loft"),
        paper(FERNS, "Ida Noor", "09:15", "09:45", session="B", room="Cellar"),
        paper(SECRET, "Femke Berg", "09:30", "10:00", session="C", room="Cellar"),
        paper("Orchard Ranking", "Omar Abara", "09:00", "11:00", board="7"),
        paper("Glacier Tracing", "Omar Abara", "09:00", "11:00", board="7"),
        paper("Harbour Weaving", "Rosa Quill"),
        paper("Lantern Sorting", "Rosa Quill", year=2019),
    ]
    make_portal(tmp_path, papers, "{timezone: Europe/Vienna}")
    result = cli("check")
    lines = [
        line
        for line in (result.stdout + result.stderr).splitlines()
        if "booked twice" in line or "no-slot" in line
    ]
    assert sorted((line.split()[-1], line.split(":")[1]) for line in lines) == [
        ("[double-booked-board]", "5"),
        ("[double-booked-room]", "4"),
        ("[double-booked-speaker]", "3"),
        ("[no-slot]", "7"),
    ]


BYLINES = f"""Title,Authors,Abstract
{MOTHS},Ida Noor; Kai Zhou; Inés Díaz,We count moths.
{FERNS},Lucia Prieto; Li Na,We shade ferns.
"""


@pytest.mark.parametrize(
    "rows",
    [
        f"9:00-10:00,Oral 1,{MOTHS},Ines Diaz\n,,{FERNS},Li Na",
        f"9:00-10:00,Oral 1,,\n,,Talk 1: {MOTHS},Ida Noor\n,,[Spotlight] {FERNS} (remote),",
        f"9:00-10:00,Oral 1,{MOTHS},Ida Noor and Kai Zhou\n9:00-10:00,,{FERNS},Li Na",
        f"9:00-10:00,Oral 1,{MOTHS},Rosa Quill\n9:00-10:00,Oral 1,{FERNS},Li Na",
    ],
    ids=["written once", "under a heading, with labels", "two speakers", "a stand-in"],
)
def test_a_typed_programme_gives_slots_and_leaves_titles_and_bylines_alone(read, rows):
    sheet = f"""Moss Days,,,\n"Day 2: Tuesday, July 7, 2026",,,\nTime,Session,Title,Speaker\n{rows}
10:00,Coffee break,,\n10:30,Keynote I,Panel Data for Lamps,Dr. Sven Ueda\n"""
    reading = read({"a.csv": BYLINES, "b.csv": sheet})
    slot = ("Oral 1", "2026-07-07T09:00:00", "2026-07-07T10:00:00", "", "")
    assert (reading.slots, reading.warnings) == ({MOTHS: [slot], FERNS: [slot]}, [])
    assert sorted(len(paper.authors) for paper in reading.catalog.papers) == [2, 3]
    assert reading.events[1] == ("keynote", "Panel Data for Lamps", "10:30", "Sven Ueda")


@pytest.mark.parametrize("above", ["9:00,Oral 1,Lamps at Dusk\n9:20,Oral 1,Lamps at Dawn", "9:00,Lunch,"])
def test_a_paper_without_a_time_gets_none_from_a_break_or_a_repeated_session(read, above):
    sheet = f"7 July 2026,,\nTime,Session,Title\n8:00,Welcome,\n{above}\n,,{MOTHS}\n"
    assert read({"a.csv": sheet}).slots[MOTHS] == []


def test_a_row_that_resembles_a_paper_is_asked_about(read):
    sheet = f"Start,Title\n2026-07-07 09:00,{MOTHS}\n2026-07-07 10:00,Talk: {FERNS} in May\n"
    reading = read({"a.csv": BYLINES, "b.csv": sheet})
    assert (reading.slots[FERNS], reading.warnings) == ([], [("unknown-slot", 3)])
    spoken = sheet.replace("Title", "Title,Speaker").replace("May", "May,Li Na")
    assert set(read({"b.csv": spoken}).slots) == {MOTHS, FERNS}


@pytest.mark.parametrize("caption", ["Moss Days", "Updated 3 March 2026", "7-8 July 2026"])
def test_a_programme_without_a_day_is_refused_once(read, caption):
    with pytest.raises(PortalError, match=r"b.csv:3: error: this programme gives times, but no day"):
        read({"a.csv": BYLINES, "b.csv": f"{caption},\nTime,Title\n9:00,Welcome\n9:10,Keynote: Fog\n"})


@pytest.mark.parametrize(
    "column", ["Title", "Event", "Session", "Activity", "Session,Speaker", "Event,Speaker"]
)
def test_papers_and_breaks_may_share_one_column(read, column):
    sheet = (
        f"7 July 2026,\nTime,{column}\n9:00,Opening remarks\n9:10,Oral: {MOTHS}\n9:30,{FERNS}\n12:00,Lunch\n"
    )
    reading = read({"a.csv": BYLINES, "b.csv": sheet})
    assert {title: slots[0][1][11:16] for title, slots in reading.slots.items()} == {
        MOTHS: "09:10",
        FERNS: "09:30",
    }
    assert [event[1] for event in reading.events] == ["Opening remarks", "Lunch"]
