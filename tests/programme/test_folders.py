"""The programmes in the folders of aclpub2 and MiniConf."""

import json

import pytest

from tests.programme.meeting import FERNS, MOTHS
from tests.programme.reading import TALK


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
