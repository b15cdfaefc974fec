"""A paper's slots, the events beside them, and what is booked twice."""

import json
from dataclasses import astuple

import pytest
from openpyxl import Workbook

from paperportal.readers.public_copy import PUBLIC_COPY
from tests.programme.meeting import FERNS, MOTHS, SECRET
from tests.programme.reading import PAPERS, POSTER, TALK, TWO_ROWS
from tests.support import make_portal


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
