"""A session's name must not give away a paper that is not published."""

import pytest

from paperportal.readers.public_copy import PUBLIC_COPY
from tests.programme.meeting import FERNS, MOTHS, SECRET
from tests.programme.reading import PAPERS
from tests.support import contents_of, make_portal


def paper(title, **fields):
    return {"title": title, "authors": "Ida Noor", "decision": "Accept", **fields}


@pytest.mark.parametrize("decision", ["Reject", "Accept"])
def test_a_session_that_is_named_after_one_loses_its_name(cli, tmp_path, decision):
    papers = [
        paper(MOTHS, session=f"Replies to {SECRET}", start="2026-07-07 09:00", room="Cellar"),
        paper(FERNS, id=2),
        paper(SECRET, decision=decision),
    ]
    listings = make_portal(tmp_path, papers) / "content/listings"
    (listings / "slots.csv").write_text(f"ID,Session,Start\n2,{SECRET},2026-07-07 10:00\n", "utf-8")
    if decision == "Accept":  # it is hidden once the sessions have their addresses
        cli("share")
        (tmp_path / "content/corrections.yml").write_text(f"- paper: {SECRET}\n  hide: true", "utf-8")
    assert cli("share").stderr.count("names a paper that is not published") == 2
    cli("generate", "--out", "tree")
    records = (listings / PUBLIC_COPY).read_bytes().partition(b"\n")[2]  # its header has the hidden ids
    public = contents_of(tmp_path / "tree") | {"copy": records}
    assert [name for name, data in public.items() if b"shadows" in (name.encode() + data).lower()] == []
    assert b"Cellar" in public["copy"]


def test_a_subject_that_a_published_paper_speaks_of_may_name_a_session(cli, tmp_path):
    subject = "Population Ecology"
    papers = [paper(f"{MOTHS} for {subject}", session=f"{subject} 2"), paper(subject, decision="Reject")]
    make_portal(tmp_path, papers)
    assert f"{subject} 2" in cli("export", "--format", "csv").stdout


def test_a_reworded_title_in_a_timetable_is_left_out_too(read):
    rows = f"9:00-10:00,Session 1\n,{MOTHS}\n,Weighing Big Clouds by the Shadow\n10:00,Lunch"
    reading = read({"a.csv": PAPERS, "b.csv": f"7 July 2026\nTime,Title\n{rows}\n"})
    assert ("Clouds" in reading.public, reading.warnings) == (False, [("unknown-slot", 5)])
