"""Corrections from a spreadsheet."""

import datetime

import openpyxl
import pytest

from tests.support import run_cli
from tests.volumes.series import exported, make_series, write_files

FORM = """\
Timestamp,Email address,Paper ID,Field,New value,Approved
2025-08-01,ida@example.org,counting-moss,Title,"Counting Moss, Again",yes
2025-08-02,ida@example.org,counting-moss,abstract,(none),x
2025-08-03,kai@example.org,Ferns under Shade,title,Spam,
2025-08-04,kai@example.org,3,Links code,https://example.org/code,TRUE
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_forms_answers_count_once_approved(tmp_path, encoding):
    (make_series(tmp_path) / "content/corrections.csv").write_text(FORM, encoding)
    papers = exported(cwd=tmp_path)["papers"]
    assert (papers["counting-moss"]["title"], papers["counting-moss"]["abstract"]) == (
        "Counting Moss, Again",
        "",
    )
    assert papers["ferns-under-shade"]["title"] == "Ferns under Shade"
    assert [link["kind"] for link in papers["lichens-on-walls"]["links"]] == ["code"]


def test_a_workbook_corrects_papers_and_people_after_the_yaml(tmp_path):
    make_series(tmp_path, {"corrections.yml": "- {paper: counting-moss, pages: 1-2, award: Best}\n"})
    book = openpyxl.Workbook()
    book.active.append(["Paper", "Pages", "Date", "Status", "Award"])
    book.active.append(["counting-moss", "3-4", datetime.date(2025, 7, 1), "Retracted", None])
    people = book.create_sheet()
    people.append(["Person", "Name"])
    people.append(["Kai Zhou", "Kai L. Zhou"])
    book.save(tmp_path / "content/corrections.xlsx")
    paper = exported(cwd=tmp_path)["papers"]["counting-moss"]
    assert [paper[key] for key in ("pages", "date", "status", "award")] == [
        "3-4",
        "2025-07-01",
        "retracted",
        "Best",
    ]
    assert paper["authors"][1]["name"] == "Kai L. Zhou"


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("paper,hdie\n1,yes\n", 1, "corrections.csv:1: error: unknown column 'hdie'"),
        ("paper,year\n1,2025\n2,soon\n", 1, "corrections.csv:3: error: year"),
        ("paper,title\n1,Moss, Again\n", 1, "corrections.csv:2: error: the row has more cells"),
        ("paper,remove versions\n1,2\n", 1, "corrections.csv:2: error: this paper has no version 2"),
        ("title,year\nMoss,2025\n", 1, "no column says what a row corrects"),
        ("paper,year\n\nno-such-paper,2025\n", 0, "corrections.csv:3: warning: no paper matches"),
    ],
)
def test_a_fault_is_named_with_its_row(tmp_path, text, status, words):
    assert (
        words in run_cli("export", cwd=make_series(tmp_path, {"corrections.csv": text}), status=status).stderr
    )


def test_a_sheet_that_would_not_be_read_stops_the_build(tmp_path):
    write_files(make_series(tmp_path), {"corrections.csv": "paper,hide\n1,yes\n"})
    assert "would not be read" in run_cli("export", cwd=tmp_path, status=1).stderr
