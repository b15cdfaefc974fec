"""Remarks, headers and neighbouring files that no table lists."""

import pytest

from paperportal import Report, load_catalog
from paperportal.readers.decisions.wording import verdict_of

MOTHS, POOLS = "Counting Moths with Sparse Kernels", "Tide Pruning for Small Devices"
OTTERS = "Secret Otters and Their Bad Ideas"
HARMLESS = """Accept (late)| accept as LBR| Accept as case study| Accept - Session 3B| Accepted on 3 May 2026
Accept (invited to special issue)| Accept (Doctoral Consortium)| Accept (Robotics)| Accept (fast track)
Accepted for the Blue Sky track| Accept (new author added)| Angenommen (Kurzvortrag)
Accepté (présentation à distance)| Aceptado (comunicación oral)"""
DOUBTFUL = """Accept (TBC)| Accept as backup| Accept as Alternate| Accepted for review| Accepted in principle
Accept (Revoked)| Accept (Mistake)| Accept (Duplicate)| ACCEPT (SCRAP)| Accept (changed to R)
Accept (talk off)| Accept (Ethics Review)| Accept (page limit violation)| Accept (scrap)
Accept (may change)| Accept (Under Embargo)| Accept (Not Final)| Accept (Veto)| Accept (Rollback)
Accept as second choice| Accept (wrong paper)| Accept (cancelled talk)| Accept (backup talk)
Accept (Conditional)| Accept (Other Venue)| Angenommen (Storno)| Accept (poster if room)"""


def wordings(text):
    return text.replace("\n", "| ").split("| ")


def test_a_remark_passes_unless_it_casts_doubt():
    assert [text for text in wordings(HARMLESS) if verdict_of(text) != "accepted"] == []
    assert [text for text in wordings(DOUBTFUL) if verdict_of(text) == "accepted"] == []


def column(header, good, bad):
    rows = (f"1,{MOTHS},Ida Noor,{good}", f"2,{POOLS},Kai Zhou,{good}", f"3,{OTTERS},Rex Vole,{bad}")
    return "\n".join((f"ID,Title,Authors,{header}", *rows))


@pytest.mark.parametrize(
    "cells",
    [
        ("Avis du comité", "Favorable", "Défavorable"),
        ("Situação", "Aprovado", "Reprovado"),
        ("录用结果", "录用", "拒稿"),
        ("PC vote", "👍", "👎"),
        ("In programme", "TRUE", "FALSE"),
        ("Dropped", "", "x"),
        ("Consent to publish", "I agree", "I do not agree"),
    ],
)
def test_other_columns_that_decide(read, cells):
    reading = read("a.csv", column(*cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS], [])


def test_results_in_unknown_words_publish_nothing_until_the_owner_chooses(read, refusal):
    assert refusal("a.csv", column("Result", "Green", "Red")).code == "nothing-accepted"
    assert read("a.csv", column("Result", "Green", "Red"), accept=["Green"]).titles == [MOTHS, POOLS]
    assert len(read("a.csv", column("State", "OH", "IN")).titles) == 3


@pytest.fixture
def catalog(tmp_path):
    def load(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        report = Report()
        return load_catalog(tmp_path, report=report), [warning.code for warning in report.warnings]

    return load


@pytest.mark.parametrize(
    "choice",
    [
        {"decisions.csv": "ID,Decision\n1,Accept\n2,Accept\n"},
        {"accepted.csv": f"Title,Authors\n{MOTHS},Ida Noor\n{POOLS},Kai Zhou\n"},
    ],
)
def test_a_submission_that_the_list_of_acceptances_lacks_is_out(catalog, choice):
    found, _ = catalog({"all_submissions.csv": column("Track", "Main", "Main"), **choice})
    assert sorted(paper.title for paper in found.papers) == [MOTHS, POOLS]


@pytest.mark.parametrize(
    "row",
    [
        ",Secret Otters & Their Bad Idea,Rex Vole,10:20,",
        f",{OTTERS}: A Study,Rex Vole,10:20,",
        "3,What Otters Get Wrong,Rex Vole,10:20,",
        f"T8,{OTTERS},Rex Vole,10:20,confirmed",
    ],
)
def test_a_programme_does_not_bring_a_refused_paper_back(catalog, row):
    programme = f"ID,Title,Authors,Start,Status\n1,{MOTHS},Ida Noor,10:00,\n{row}\n"
    programme = programme.replace(",10:", ",2026-07-07 10:")
    found, warnings = catalog({"a.csv": column("Decision", "Accept", "Reject"), "b.csv": programme})
    assert sorted(paper.title for paper in found.papers) == [MOTHS, POOLS]
    assert "decision-conflict" in warnings


def test_a_sequel_to_a_refused_paper_stays(catalog):
    sequel = f"Title,Authors\n{OTTERS} II,Rex Vole\n"
    found, _ = catalog({"a.csv": column("Decision", "Accept", "Reject"), "b.csv": sequel})
    assert len(found.papers) == 3


def test_an_event_may_not_quote_a_refused_paper(catalog):
    events = f"Title,Type,Start,Abstract\nLast round,Panel,2026-07-07 10:00,With {OTTERS} and more.\n"
    found, warnings = catalog({"a.csv": column("Decision", "Accept", "Reject"), "b.csv": events})
    assert (found.events, warnings) == ((), ["unknown-slot"])


def test_a_summary_after_reviews_may_be_theirs_in_any_language(read):
    row = f"\n{MOTHS},Ida Noor,Wir zählen Motten.,Wir zählen Motten."
    assert read("a.csv", "Titel,Autoren,Zusammenfassung,Gutachter" + row).first.abstract
    assert not read("a.csv", "Titel,Autoren,Gutachter,Zusammenfassung" + row).first.abstract
