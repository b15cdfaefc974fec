"""Decisions in JSON and YAML that name their papers only by id."""

import pytest

from paperportal import Report, load_listings

PAPERS = "ID,Title,Authors\n1,Counting Moths,Ida Noor\n2,Ferns at Night,Kai Zhou\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [("b.json", '[{"id": 1, "decision": "accept"}, {"id": 2, "decision": "reject"}]'),
     ("b.jsonl", '{"paper_id": 1, "accepted": true}\n{"paper_id": 2, "accepted": false}'),
     ("b.json", '{"1": {"status": "accepted"}, "2": {"status": "withdrawn"}}'),
     ("b.json", '{"1": true, "2": false}'), ("b.yml", "1: accept\n2:\n"), ("b.yml", "accepted: [1]\n"),
     ("b.yml", "oral: [1]\nrejected:\n- id: 2\n"), ("b.yml", "rejected: [7]\nwithdrawn: 2\n")],
)  # fmt: skip
def test_they_decide_as_a_table_of_them_does(tmp_path, name, text):
    (tmp_path / "a.csv").write_text(PAPERS)
    (tmp_path / name).write_text(text)
    papers, _ = load_listings(tmp_path, report=(report := Report()))
    assert ([record.title for record in papers.records], report.warnings) == (["Counting Moths"], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", "[1, 2]"), ("a.json", '[{"id": 1}]'), ("a.yml", "- 1\n"), ("a.csv", "ID\n1\n")],
)
def test_bare_ids_are_told_how_to_give_a_decision(refusal, name, text):
    assert "accepted: [1, 2]" in refusal(name, text).remedy
