import csv
import io
import json

import pytest

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.ledger.file import load_ledger
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from paperportal.site.exports.formats import FORMATS
from tests.support import write_jsonl

TITLES = [
    "=SUM(1)",
    "@risk of Moss",
    "50% of R&D on #1 snake_case",
    "One { Unmatched Brace",
    "$k$-Means for Ferns",
]
AUTHORS = ["van der Berg, Femke", "Orr, Alan W., Jr."]


@pytest.fixture
def listing(tmp_path):
    records = [{"title": title, "authors": AUTHORS, "venue": "MOSS", "year": 2025} for title in TITLES]
    return write_jsonl(tmp_path / "papers.jsonl", records)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl"])
def test_awkward_titles_and_names_read_back(cli, listing, read_back, format):
    entries = read_back(format, cli("export", listing, "--format", format).stdout)
    assert sorted(entries) == [(title, ["Femke van der Berg", "Alan W. Orr Jr."]) for title in sorted(TITLES)]


def test_a_title_that_looks_like_a_formula_stays_text_in_a_spreadsheet(cli, listing):
    rows = csv.DictReader(io.StringIO(cli("export", listing, "--format", "csv").stdout))
    assert {row["title"] for row in rows} == {"'=SUM(1)", "'@risk of Moss", *TITLES[2:]}


def test_the_json_accounts_for_every_record_and_keeps_printed_names(cli, tmp_path):
    records = [
        {"id": "a", "title": "Counting Moss Twice", "authors": ["Ida B. Noor", "Mia Stone"], "year": 2025},
        {"id": "b", "title": "Counting moss twice", "authors": ["Noor, Ida", "Mia Stone"], "year": 2025},
        {"id": "c", "title": "Ferns", "authors": ["Kai Zhou"], "decision": "Reject"},
    ]
    write_jsonl(tmp_path / "a.jsonl", records)
    data = json.loads(cli("export", "a.jsonl", "--format", "json").stdout)
    [paper], [left_out] = data["papers"], data["left_out"]
    printed = {record["id"]: record["authors"][0] for record in paper["records"]}
    person = paper["authors"][0]["person"]
    assert data["format"] == 1
    assert printed == {
        "a": {"name": "Ida B. Noor", "person": person},
        "b": {"name": "Ida Noor", "person": person},
    }
    assert [left_out[key] for key in ("file", "index", "line", "id")] == ["a.jsonl", 2, 3, "c"]
    assert [someone["papers"] for someone in data["people"]] == [[paper["id"]]] * 2


def test_a_whole_conference_reads_back_and_passes_bibtex(data, read_back, run_bibtex):
    listings = read_listings([data / "scale" / "icml2026.jsonl.gz"], {}, None, Report())
    papers = assemble(listings, load_corrections(None, ""), load_ledger(None, ""), Report()).catalog.papers
    expected = [(paper.title, [author.name.full for author in paper.authors]) for paper in papers]
    files = {format: FORMATS[format].many(papers) for format in ("bibtex", "ris", "csl")}
    assert len(expected) == 5862
    for format, text in files.items():
        assert [
            pair for pair in zip(read_back(format, text), expected, strict=True) if pair[0] != pair[1]
        ] == []
    assert run_bibtex(files["bibtex"]).count("\\bibitem") == len(expected)
