"""The judge of decisions: what it accepts, where it finds a refusal, and what it leaves in peace."""

import json

import pytest
import yaml

from paperportal.diagnostics import PortalError, Report
from paperportal.readers.decisions.wording import verdict_of
from paperportal.readers.listing import read_listings
from paperportal.text.emails import scrub_emails
from tests.readers.test_refusals import table
from tests.readers.test_tables import LICHENS, MOTHS, POOLS


@pytest.fixture
def folder(tmp_path):
    """The titles that some files give together, and the codes of the warnings."""

    def read_all(**files):
        for name, text in files.items():
            path = tmp_path / f"{name.replace('__', '/')}.csv"
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
        report = Report()
        listings = read_listings([tmp_path], {}, tmp_path, report)
        titles = {record.title for listing in listings for record in listing.records}
        return titles, [warning.code for warning in report.warnings]

    return read_all


@pytest.mark.parametrize(
    "value",
    ["Never publish", "Can't accept", "Not selected for oral", "Too short", "Published elsewhere",
     "No poster", "Accept if shortened", "Accepted (in error)", "Accept - rescinded",
     "Accepted pending payment", "Oral?", "Accept (conditional)", "Accept with major revisions",
     "Accepted - pending revisions", "Poster (TBC)", "Accepted; registration cancelled",
     "Oral (talk cancelled)", "Accept (poster declined)", "❌ Oral", "Accepted - copyright violation",
     "Accepted (do not publish)", "Accepté sous réserve", "Weak accept", "Nicht veröffentlichen",
     "No aceptado", "Accepted at another venue", "Accept (pending)", "不接受",
     "Accepted - not for publication", "Long list",
     "To be accepted", "Accepted - payment bounced", "Accept (revisions needed)",
     "Poster - speaker backed out",  "Final version rejected", "Journal"],
)  # fmt: skip
def test_nothing_doubtful_is_an_acceptance(value):
    assert verdict_of(value) != "accepted"


@pytest.mark.parametrize(
    ("value", "form"),
    [("Accepted - invoice pending", ""), ("Accept (new version uploaded)", ""),
     ("Oral, prefers Tuesday", "Oral"), ("Accept as poster (not as talk)", "Poster"),
     ("Spotlight (oral refused)", "Spotlight"), ("Poster - moved from oral", "Poster"),
     ("Accepted (not yet registered)", ""), ("Accept with minor changes", ""),
     ("Accepté (inscription en attente)", ""), ("Angenommen als Poster", "Poster"),
     ("Accepted at LCLS 2026", "")],
)  # fmt: skip
def test_a_remark_on_paperwork_or_form_leaves_an_acceptance_standing(read, value, form):
    reading = read("a.csv", table("Decision", f'"{value}"', "Reject"))
    assert (reading.titles, reading.first.decision, reading.warnings) == ([MOTHS], form, [])


def test_one_message_gives_the_unknown_values_their_counts_and_a_setting_that_works(read):
    rows = ["Accept", "Encore", "Encore", 'Fast "track"', "Accept (on probation)"]
    papers = [{"title": f"Paper {n}", "authors": "Ida Noor", "decision": word} for n, word in enumerate(rows)]
    (warning,) = read("a.json", papers).report.warnings
    assert "'Encore' (2)" in warning.message
    setting = yaml.safe_load(warning.remedy[warning.remedy.index("listings:") :])["listings"]["a.json"]
    assert len(read("a.json", papers, **setting).records) == 5
    assert len(read("a.json", papers, accept=["Accept (on trial)"]).records) == 1


def test_an_unknown_word_stays_out_although_it_is_the_only_one(refusal):
    assert refusal("a.csv", table("Decision", "Binned", "Binned")).code == "nothing-accepted"


@pytest.mark.parametrize(
    ("header", "kept", "refused"),
    [("Type", "Talk", "Rejection"), ("Type", "Accepted", "Too long"), ("Track", "Birds", "Not accepted"),
     ("Session", "Birds", "Do not publish"), ("Session", "Birds", "Waiting list"),
     ("Format", "Talk", "Abgelehnt"), ("Venue", "LCLS 2026 Oral", "LCLS 2026 Submission"),
     ("Venue", "TMLR", "Under review for TMLR"), ("Venue", "TMLR", "Rejected by TMLR"),
     ("Desk rejected?", "no", "yes"), ("Do not publish", "", "x"), ("Embargoed", "FALSE", "TRUE"),
     ("Publish?", "yes", "no"), ("Include in proceedings", "Y", "N"), ("OK to publish", "yes", ""),
     ("Rejeté ?", "non", "oui"), ("PC decision", "Talk", "Binned"), ("Ergebnis", "Poster", "zu lang"),
     ("Zork", "Accept", "Binned"), ("", "Accept", "Binned"), ("Status", "Accepted", "Binned"),
     ("Decision,Status", "Accept,Paid", "Accept,Do not publish"), ("Published", "yes", "no"),
     ("Zork", "Poster", "Binned")],
)  # fmt: skip
def test_a_refusal_counts_in_any_column(read, header, kept, refused):
    assert read("a.csv", table(header, kept, refused, kept)).titles == [MOTHS, LICHENS]


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Session", ("Rejection Sampling", "Learning to Reject", "TBD")),
     ("Session", ("Oral 1", "Rejection", "Pending")),
     ("Track", ("Main", "Negative results", "Not so deep learning")),
     ("Type", ("Poster", "Submitted paper", "Opinion")), ("Selected for oral", ("yes", "no", "no")),
     ("Notes", ("accepted late", "needs a projector", "")),
     ("Decision,Status", ("Accept,Paid", "Accept,Submitted", "Accept,")), ("Terms", ("Accepted", "", "")),
     ("Preferred format", ("Oral", "Poster", "Either")),
     ("Journal,Status", ("Mycology,read", "Tides,to read", "Moss,")),
     ("Decision date", ("May 3", "May 4", "")),
     ("Journal,Status", ("Mycology,Accepted", "Tides,Open access", "Moss,")),
     ("Journal,Selected", ("Mycology,true", "Tides,false", "Moss,")),
     ("Round 1,Decision", ("Major revision,Accept", "Accept,Accept", "Borderline,Accept"))],
)  # fmt: skip
def test_honest_columns_lose_no_paper_and_ask_nothing(read, header, cells):
    reading = read("a.csv", table(header, *cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS, LICHENS], [])


@pytest.mark.parametrize(
    "nest",
    [lambda word: {"meta_review": {"final": {"decision": word}}},
     lambda word: {"decision": {"result": word}}, lambda word: {"history": [{"verdict": word}]},
     lambda word: {"flags": {"rejected": word != "Accept"}}],
)  # fmt: skip
def test_a_refusal_counts_under_a_nested_key(read, nest):
    papers = [{"title": MOTHS, "authors": "Ida Noor", **nest("Accept")}, {"title": POOLS, **nest("Binned")}]
    assert read("a.json", papers).titles == [MOTHS]


ALL = f"ID,Title,Authors\n1,{MOTHS},Ida Noor\n2,{POOLS},Kai Zhou\n"
OTHER = f"Title,Authors\n{LICHENS},Ada Lim\n"


@pytest.mark.parametrize("name", ["lcls26-rejected", "Not accepted", "refusés", "withdrawn__may", "waitlist"])
def test_the_name_of_a_file_or_its_folder_refuses_its_papers(folder, name):
    assert folder(papers=ALL, **{name: OTHER}) == ({MOTHS, POOLS}, [])


@pytest.mark.parametrize("name", ["rejection-sampling", "without_rejected", "submissions", "final draft"])
def test_other_names_do_not(folder, name):
    assert folder(**{name: OTHER}) == ({LICHENS}, [])


@pytest.mark.parametrize(
    "other",
    [{"results": "ID,Decision\n1,Accept\n2,Reject\n"},
     {"results": f"Title,Status\n{POOLS.upper()},Withdrawn\n"},
     {"results": f"ID,Title,Decision\n1,{MOTHS},Accept\n2,An Older Name,Reject\n"},
     {"results": "ID,Decision\n1,Accept\n3,Reject\n"}, {"rejected": f"Title,Authors\n{POOLS},Kai Zhou\n"}],
)  # fmt: skip
def test_another_file_may_turn_a_paper_down(folder, other):
    assert folder(papers=ALL, **other) == ({MOTHS}, [])


def test_a_paper_that_was_refused_once_may_appear_later(folder):
    later = f"Title,Authors,Venue,Year\n{POOLS},Kai Zhou,Tides,2026\n"
    earlier = f"Title,Authors,Venue,Year,Decision\n{POOLS},Kai Zhou,LCLS,2025,Reject\n"
    earlier += f"{MOTHS},Ida Noor,LCLS,2025,Accept\n"
    assert folder(later=later, earlier=earlier) == ({MOTHS, POOLS}, [])


def test_decisions_that_match_no_paper_stop_the_build(folder):
    with pytest.raises(PortalError, match="unjoined-decisions"):
        folder(papers=ALL, results="ID,Decision\nS-1,Accept\nS-2,Reject\n")


@pytest.mark.parametrize("beside", ["Referee A", "Avg. score", "Decision"])
def test_a_summary_beside_reviews_needs_the_owners_word(read, beside):
    text = table(f"Summary,{beside}", "Dull and wrong.,Accept")
    reading = read("a.csv", text)
    assert (reading.first.abstract, reading.warnings) == ("", [("maybe-reviews", None)])
    assert read("a.csv", text, columns={"abstract": "Summary"}).first.abstract == "Dull and wrong."
    assert read("a.csv", text, columns={"abstract": []}).warnings == []


@pytest.mark.parametrize("stage", ["Second_Round", "Proposal"])
def test_an_openreview_stage_of_any_name_is_not_an_acceptance(read, stage):
    def note(key, title, venue_id):
        content = {"title": title, "authors": ["Ida Noor"], "venue": "WST 2026", "venueid": venue_id}
        return {
            "id": key, "forum": key, "domain": "WST.cc/2026", "invitations": [f"WST.cc/2026/-/{stage}"],
            "content": {name: {"value": value} for name, value in content.items()},
        }  # fmt: skip

    notes = [note("a" * 10, MOTHS, "WST.cc/2026"), note("b" * 10, POOLS, f"WST.cc/2026/{stage}")]
    assert read("a.json", json.dumps({"notes": notes})).titles == [MOTHS]


@pytest.mark.parametrize(
    "address",
    ["(ada|bo)@reef.example.org", "[ada, bo.chen]@reef.example.org", "<ada; bo>@reef.example.no",
     "ada@Reef.No", "ada|bo@reef.example.org", "Ada.Lim@UIO.No", "ada@uio.no"],
)  # fmt: skip
def test_every_shape_of_address_goes(address):
    assert scrub_emails(f"Ask {address} for it.").split() == ["Ask", "for", "it."]


@pytest.mark.parametrize(
    "text",
    ["We report AP@IoU.Our model wins.", "It has Fe3O4@C.We burn it.", "MOF-5@PANI.This holds.",
     "Recall@10.In all", "See https://hub.example/moth/net@v2.stable now.",
     "See https://unpkg.example/moth@1.2.3/moth.min.js now."],
)  # fmt: skip
def test_other_uses_of_the_at_sign_stay(text):
    assert scrub_emails(text) == text
