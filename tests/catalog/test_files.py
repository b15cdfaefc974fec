"""The two files: what is accepted, and what is said about the rest."""

import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.catalog.corrections.loading import load_corrections, parse_corrections
from paperportal.catalog.corrections.schema import KINDS
from paperportal.catalog.ledger.file import Ledger, LedgerEntry, dump_ledger, parse_ledger
from paperportal.catalog.review.changes import Changes, changes, guard
from paperportal.diagnostics import PortalError, Report
from paperportal.model.entities import PAPER, PERSON
from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, WRENS, listing, record
from tests.support import ROOT


@pytest.mark.parametrize(
    "head", ["", "# a comment\n", "format: 1\n", "---\nformat: 1  # ours\n", "format: 1\r\n---\r\n"]
)
def test_the_format_line_is_optional_and_shifts_no_line_number(head):
    assert parse_corrections(head, "c.yml").entries == ()
    [(line, _)] = parse_corrections(head + "- same_papers: [a, b]", "c.yml").entries
    assert line == head.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format: 3", 1, "upgrade"),
        ("paper: x\ntitle: y", 1, "with a dash"),
        ("- paper: x\n  titel: y", 2, "Did you mean 'title'"),
        ("- same_paper: [a, b]", 1, "Did you mean 'same_papers'"),
        ("- paper: x", 1, "changes nothing"),
        ("- person: x", 1, "'name: …'"),
        ("- paper: x\n  withdrawn: true", 2, "Did you mean 'status: withdrawn'"),
        ("- paper: x\n  title: BERT: a study", 2, "quotes"),
        ("- paper: x\n  title: a\n  paper: y", 3, "twice"),
        ("- paper: x\n  title:", 2, "cannot be empty"),
        ("- paper: x\n  date: 2025-02-30", 2, "real date"),
        ("- paper: x\n  notice: Sorry", 1, "status: withdrawn"),
        ("- paper: x\n  id: ../up", 2, "small letters"),
        ("- paper: x\n  links:\n    pdf: javascript:alert(1)", 3, "https://"),
        ("- paper: x\n  abstract: Write to ida@example.org", 2, "e-mail"),
        ("- paper: x\n  authors:\n    - Ida Noor\n    - Jo Ek <jo@example.org>", 4, "e-mail"),
        ("- person: x\n  homepage: mailto:ida@example.org", 2, "e-mail"),
        ("- person: x\n  orcid: 0000-0002-1825-0098", 2, "last digit"),
        ("- person: x\n  private: true", 1, "new 'name'"),
        ("- same_people: [a]", 1, "at least 2"),
        ("- author: Wei Li\n  of: x", 1, "is: "),
        ("- &loop [*loop]", 1, "too deeply"),
    ],
)
def test_a_fault_in_the_corrections_is_named_with_its_line(text, line, words):
    with pytest.raises(PortalError) as error:
        parse_corrections(text, "c.yml")
    assert str(error.value).startswith(f"c.yml:{line}: error")
    assert words in str(error.value)


def test_all_faults_are_reported_at_once():
    with pytest.raises(PortalError) as error:
        parse_corrections("- {paper: x, year: soon}\n- {paper: y, award: Best}\n- nonsense", "c.yml")
    assert [item.line for item in error.value.diagnostics] == [1, 3]


def test_corrections_that_are_not_utf8_are_read_with_a_warning(tmp_path):
    (tmp_path / "c.yml").write_bytes("\n- {person: x, name: Léa Roy}".encode("cp1252"))
    report = Report()
    assert "Léa Roy" in repr(load_corrections(tmp_path / "c.yml", "c.yml", report))
    assert [(item.code, item.line) for item in report.warnings] == [("guessed-encoding", 2)]


@given(
    st.lists(
        st.sampled_from([*KINDS, "- ", ": ", "\n", "  ", "[", "]", "{", "}", ",", "x", "name", "~", "é"])
    )
)
def test_any_text_gives_corrections_or_a_diagnostic(pieces):
    with contextlib.suppress(PortalError):
        assert parse_corrections("".join(pieces), "c.yml").file == "c.yml"


def test_the_examples_in_the_starter_and_the_manual_are_valid():
    starter = (ROOT / "site_templates/starter/corrections.yml").read_text(encoding="utf-8")
    assert parse_corrections(starter, "c.yml").entries == ()
    uncommented = "\n".join(re.findall(r"^# ((?:- |  ).*)", starter, re.MULTILINE))
    assert {type(entry) for _, entry in parse_corrections(uncommented, "c.yml").entries} == set(
        KINDS.values()
    )
    manual = (ROOT / "docs/corrections.md").read_text(encoding="utf-8")
    for example in re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL):
        assert parse_corrections(example, "c.yml").entries


def test_the_ledger_is_sorted_and_a_new_paper_only_adds_lines(portal):
    before = dump_ledger(portal.build(SPARSE, WRENS).ledger).splitlines()
    after = dump_ledger(portal.build(BIRDS, WRENS, SPARSE).ledger).splitlines()
    assert [line for line in after if line in before][:3] == before[:3]
    assert after[1:4] == sorted(after[1:4]) and after[4:] == sorted(after[4:])


@pytest.mark.parametrize(
    ("damage", "line", "code"),
    [
        (lambda lines: [*lines[:2], "<<<<<<< HEAD", *lines[2:]], 3, "ledger-conflict"),
        (lambda lines: [*lines[:-1], lines[-1][:20]], 4, "ledger-damaged"),
        (lambda lines: [*lines, lines[1]], 5, "ledger-damaged"),
        (lambda lines: lines[1:], 1, "ledger-damaged"),
        (lambda lines: [], 1, "ledger-damaged"),
        (lambda lines: [*lines, '{"paper":"../up"}'], 5, "ledger-damaged"),
        (lambda lines: [*lines, '{"author":"a","name":7,"marks":""}'], 5, "ledger-damaged"),
        (lambda lines: [*lines, '{"paper":"a","state":"moved","to":"a"}'], 5, "ledger-damaged"),
        (lambda lines: [*lines, '{"paper":"a","state":"moved","to":"b"}'], 5, "ledger-damaged"),
        (lambda lines: ['{"format":3}', "anything"], 1, "ledger-too-new"),
    ],
)
def test_a_damaged_ledger_is_refused_with_the_line(portal, damage, line, code):
    lines = dump_ledger(
        portal.build(record(SPARSE.title, "Ida Noorvik; Wei Li", venue="", year=None)).ledger
    ).splitlines()
    with pytest.raises(PortalError) as error:
        parse_ledger("\n".join(damage(lines)).encode(), "ledger.jsonl")
    [fault] = error.value.diagnostics
    assert (fault.file, fault.line, fault.code) == ("ledger.jsonl", line, code)


@given(st.lists(st.sampled_from(['},{"paper":', "},{", '"', "\\", "\n", "\u2028", "é", "x"]), min_size=1))
def test_any_title_stays_on_its_own_line_of_the_ledger(pieces):
    papers = {name: LedgerEntry(name, "".join(pieces), "0") for name in "ab"}
    ledger = Ledger({**Ledger().sections, PAPER: papers, PERSON: {"c": LedgerEntry("c", "},{", "0")}})
    assert parse_ledger(dump_ledger(ledger).encode(), "ledger.jsonl") == ledger


def test_a_ledger_that_windows_saved_reads_the_same(portal):
    text = dump_ledger(portal.build(SPARSE).ledger)
    assert parse_ledger(text.replace("\n", "\r\n").encode("utf-8-sig"), "ledger.jsonl") == portal.ledger


def test_changes_lists_what_was_added_changed_merged_and_is_gone(portal):
    quiet = [record(one.title) for one in (SPARSE, BIRDS, WRENS, GLACIER)]
    portal.build(*quiet).build(*reversed(quiet))
    assert changes(portal.previous, portal.ledger) == Changes()
    portal.corrections = (
        f"- same_papers: [{BIRDS.title}, {WRENS.title}]\n- {{paper: {SPARSE.title}, room: B}}"
    )
    portal.build(*quiet[:3], record("New", "Wei Li"))
    found = changes(portal.previous, portal.ledger)
    assert found.added == ("authors/wei-li/", "papers/new/")
    assert "papers/sparse-nets-for-small-devices/" in found.changed
    assert found.merged == (
        ("papers/listening-for-wrens-with-tiny-computers/", "papers/birdsong-on-one-milliwatt/"),
    )
    assert found.gone == ("papers/counting-glaciers-from-orbit/",)


def test_the_guard_stops_at_more_than_a_tenth_and_names_the_listing_that_shrank(portal):
    papers = [record(f"Report {n}", year=2000 + n) for n in range(20)]
    steady = listing("a.bib", papers[:12])
    published = portal.build(steady, listing("b.csv", papers[12:])).ledger
    guard(published, portal.build(steady, listing("b.csv", papers[14:])).assembly)
    portal.ledger = published
    with pytest.raises(
        PortalError, match=r"(?s)drop 3 of 20 .* b\.csv lost 3 of its 8.*build --allow-removals"
    ):
        guard(published, portal.build(steady, listing("b.csv", papers[15:])).assembly)


def test_the_guard_lets_pass_what_the_owner_merged_hid_or_withdrew_and_a_renamed_file(portal):
    published = portal.build(SPARSE, BIRDS, WRENS, GLACIER).ledger
    portal.corrections = f"""
- same_papers: [{BIRDS.title}, {WRENS.title}]
- {{paper: {SPARSE.title}, hide: true}}
- {{paper: {GLACIER.title}, status: withdrawn}}
"""
    guard(published, portal.build(listing("renamed.jsonl", [BIRDS, WRENS])).assembly)
    assert len(portal.papers) == 1
