"""Sheets that say a day, a session or its chair once, for the rows below."""

import pytest

from paperportal.diagnostics import PortalError
from tests.programme.meeting import FERNS, MOTHS
from tests.programme.reading import BYLINES, Reading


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


@pytest.mark.parametrize(
    "caption", ["Schedule: 8:30am - 5pm on Jul. 7th, 2026", "7 July 2026, 8:30 - 17:00", "Date: 7 July 2026"]
)
def test_a_caption_with_hours_or_a_label_gives_the_day(read, caption):
    reading = read({"a.csv": BYLINES, "b.csv": f'"{caption}",\nTime,Title\n9:00,Welcome\n9:10,{MOTHS}\n'})
    assert reading.slots[MOTHS][0][1] == "2026-07-07T09:10:00"


@pytest.mark.parametrize("title", ["Paper Session #1", "Project Showcase"])
@pytest.mark.parametrize(
    "chair", ["Session Chair: Dr. Sven Ueda,", "Chair,Sven Ueda", "(Chaired by Sven Ueda),"]
)
def test_a_row_that_names_a_chair_is_no_paper(read, title, chair):
    rows = f"9:00-10:00,{title},\n,{chair}\n,{MOTHS},\n,{FERNS},Lucia Prieto; Li Na\n"
    rows += ",CHAIR: A Measure of Wrong Captions,Rosa Quill; Omar Abara\n10:00-11:00,Lunch,\n"
    reading = read({"a.csv": BYLINES, "b.csv": f"7 July 2026,,\nTime,Title,Authors\n{rows}"})
    assert [[slot[0] for slot in slots] for slots in reading.slots.values()] == [[title]] * 3
    assert [head.chairs for head in reading.catalog.session_heads] == [("Sven Ueda",)]


@pytest.mark.parametrize(
    ("second", "speakers"),
    [("AWS AI", []), ("Lantern AI", []), ("NASA JPL", []), ("Qi AI", ["Qi Ai"]), ("KAI ZHOU", ["Kai Zhou"])],
)
def test_a_speakers_firm_is_no_second_speaker(read, second, speakers):
    sheet = f'Start,Title,Speaker\n2026-07-07 09:00,Keynote: Fog,"Rosa Quill, {second}"\n'
    assert list(read({"a.csv": BYLINES, "b.csv": sheet}).events[0][3:]) == ["Rosa Quill", *speakers]


@pytest.mark.parametrize(
    "rows",
    [
        "Time,Title,Speaker\n9:00,Intro (10 mins),Organizers\n9:10,Plenary 1,Rosa Quill\n12:00,Lunch,",
        "Time,Categories,Title\n9:00,Welcome Note,\n9:10,Invited Talk:,Rosa Quill\n12:00,Lunch,",
    ],
)
def test_a_sheet_of_events_alone_adds_no_paper(read, rows):
    reading = read({"a.csv": BYLINES, "b.csv": f"7 July 2026,,\n{rows}\n"})
    assert (set(reading.slots), len(reading.events), reading.warnings) == ({MOTHS, FERNS}, 3, [])


def test_talks_that_share_a_time_keep_the_sheets_order(cli, tmp_path):
    rows = f"9:00-10:00,Oral 1,\n,Zebra Finches,Rosa Quill; Omar Abara\n,{FERNS},\n,{MOTHS},\n10:00,Lunch,\n"
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    (tmp_path / "b.csv").write_text(f"7 July 2026,,\nTime,Title,Authors\n{rows}", "utf-8")
    cli("generate", "a.csv", "b.csv", "--out", "out")
    page = next((tmp_path / "out/docs").glob("sessions/oral-1*")) / "index.md"
    titles = ["Zebra Finches", FERNS, MOTHS]
    assert sorted(titles, key=page.read_text("utf-8").index) == titles


@pytest.mark.parametrize(
    ("kind", "papers", "warnings"), [("", 0, [("unknown-slot", 4)]), ("Paper", 1, []), ("Event", 0, [])]
)
def test_a_row_that_only_the_programme_has_is_a_paper_only_if_typed_so(tmp_path, kind, papers, warnings):
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    rows = f"9:00,Welcome,,\n9:10,{MOTHS},Ida Noor,\n9:30,What Lamps Want,Sven Ueda,{kind}"
    dated = "\n".join(f"2026-07-07 {row}" for row in rows.splitlines())
    (tmp_path / "b.csv").write_text(f"Time,Title,Authors,Type\n{dated}\n", "utf-8")
    reading = Reading(tmp_path)
    assert (int("What Lamps Want" in reading.slots), reading.warnings) == (papers, warnings)
