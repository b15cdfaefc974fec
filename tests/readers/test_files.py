"""Finding listings, their settings, and refusing what is none."""

import gzip
import json
import random

import pytest

from paperportal.diagnostics import PortalError, Report
from paperportal.readers import limits
from paperportal.readers.listing import read_listings
from paperportal.settings import ListingSettings

TABLE = "Heading,Who,Venue\nCounting Moths,Ida Noor,\nTide Pools,Kai Zhou,Reef Days\n"


@pytest.fixture
def folder(tmp_path):
    def read_folder(files, settings=None):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        report = Report()
        chosen = {pattern: ListingSettings(**values) for pattern, values in (settings or {}).items()}
        return read_listings([tmp_path], chosen, tmp_path, report), report

    return read_folder


def test_a_folder_is_read_in_name_order_without_its_litter(folder):
    litter = dict.fromkeys([".DS_Store", "~$a.xlsx", "README.md", "Thumbs.db", ".git/x", "a.csv~"], "\x00")
    listings, _ = folder({"b/z.csv": "title\nPools", "a.csv": "title\nMoths", **litter})
    assert [listing.file for listing in listings] == ["a.csv", "b/z.csv"]


def test_every_unreadable_file_of_a_folder_is_named(folder):
    with pytest.raises(PortalError) as raised:
        folder({"a.csv": "title\nMoths", "b.rtf": "{\\rtf1", "c.bib": ""})
    assert [(error.file, error.code) for error in raised.value.diagnostics] == [
        ("b.rtf", "binary-listing"),
        ("c.bib", "empty-listing"),
    ]


def test_settings_apply_by_name_pattern_and_folder(folder):
    files = dict.fromkeys(["old/a.csv", "old/b.csv", "c.csv"], "title\nMoths")
    settings = {
        "b.csv": {"defaults": {"year": "2020"}},
        "*.csv": {"defaults": {"venue": "Small", "year": "2025"}},
        "old": {"priority": 2},
        "d.csv": {"priority": 1},
    }
    listings, report = folder(files, settings)
    found = [(r.venue, r.year, r.priority) for listing in listings for r in listing.records]
    assert found == [("Small", 2025, 0), ("Small", 2025, 2), ("Small", 2020, 2)]
    assert [warning.message for warning in report.warnings] == ["the settings for 'd.csv' match no listing"]


@pytest.mark.parametrize(
    "columns", [{"title": "heading", "authors": ["Who"]}, {"title": "A", "authors": "2"}]
)
def test_columns_go_by_name_letter_or_number_and_defaults_fill_gaps(read, columns):
    reading = read("a.csv", TABLE, columns=columns, defaults={"venue": "Small"})
    assert (reading.titles, reading.names) == (["Counting Moths", "Tide Pools"], ["Ida Noor"])
    assert [record.venue for record in reading.records] == ["Small", "Reef Days"]


def test_a_column_may_be_a_path_or_be_switched_off(read):
    document = [{"x": {"y": "Counting Moths"}, "abstract": "Private.", "authors": ["Ida Noor"]}]
    first = read("a.json", document, columns={"title": "x.y", "abstract": []}).first
    assert (first.title, first.abstract) == ("Counting Moths", "")


@pytest.mark.parametrize(
    ("settings", "code", "hint"),
    [
        ({"format": "bibtx"}, "unknown-format", "bibtex"),
        ({"columns": {"titel": "Heading"}}, "unknown-field", "title"),
        ({"defaults": {"venu": "Small"}}, "unknown-field", "venue"),
        ({"columns": {"title": "Haeding"}}, "unknown-column", "Heading"),
        ({"encoding": "utf-9"}, "unknown-encoding", "utf-8"),
    ],
)
def test_a_slip_in_the_settings_is_an_error_with_a_hint(refusal, settings, code, hint):
    error = refusal("a.csv", TABLE, **settings)
    assert (error.code, hint in error.remedy) == (code, True)


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.csv", "a.bib"])
@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty-listing"),
        (b"\xef\xbb\xbf \r\n", "empty-listing"),
        (random.Random(1).randbytes(2000), "binary-listing"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary-listing"),
        (gzip.compress(b"title\nMoths" * 50)[:-9], "damaged-listing"),
        (b"404: Not Found", "error-page"),
        (
            b"<html><head><title>502 Bad Gateway</title></head><body><h1>502 Bad Gateway</h1></body>",
            "error-page",
        ),
        (b"<!DOCTYPE html><title>Just a moment...</title><p>Enable JavaScript to continue</p>", "error-page"),
        (b'{"name": "NotFoundError", "message": "No such note", "status": 404}', "error-page"),
        (b'{"title": "Not Found", "status": 404, "detail": "No such page"}', "error-page"),
        (b"[]", "no-papers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_listing_is_one_clear_error(refusal, name, content, code):
    assert refusal(name, content).code == code


def test_the_command_line_exits_with_1_and_strict_counts_a_broken_record(cli, tmp_path):
    assert "no such file" in cli("export", "gone.bib", "--format", "json", status=1).stderr
    (tmp_path / "a.jsonl").write_text('{"title": "Moths"}\n{"title": \n', encoding="utf-8")
    assert "a.jsonl:2" in cli("build", "a.jsonl", "--strict", status=1).stderr


def doubling(first, step):
    return first + "".join(step.format(n=n + 1, p=n) for n in range(40))


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.json", "[" * 5000 + "]" * 5000, "limit-nesting"),
        ("a.jsonl", '{"title": "A"}\n{"a":' + "[" * 101 + "]" * 101 + "}", "limit-nesting"),
        ("a.yml", "title: " + "[" * 5000, "limit-nesting"),
        ("a.xml", "<a>" * 150 + "</a>" * 150, "limit-nesting"),
        ("a.xml", "<a>" * 5000 + "</a>" * 5000, "limit-nesting"),
        ("a.yml", doubling("a0: &a0 [x]\n", "a{n}: &a{n} [*a{p}, *a{p}]\n"), "limit-expansion"),
        ("a.bib", doubling("@string{a0 = {x}}\n", "@string{{a{n} = a{p} # a{p}}}\n"), "limit-expansion"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>', "limit-expansion"),
        ("a.json", json.dumps([{"title": "A", "authors": ["Ida Noor"] * 10_001}]), "limit-authors"),
        ("a.csv", "title,authors\nA," + "Ida Noor; " * 10_001, "limit-authors"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_the_stated_limits_are_refused(refusal, name, content, code):
    assert refusal(name, content).code == code


def test_size_is_counted_after_decompression(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    assert refusal("a.csv.gz", gzip.compress(b"title\n" + b"Moths\n" * 2000)).code == "limit-size"


@pytest.mark.parametrize(
    ("name", "head", "item"),
    [
        ("a.jsonl", "", '{"title": "A"}\n'),
        ("a.csv", "title\n", "A\n"),
        ("a.ris", "", "TY  - JOUR\nTI  - A\n"),
    ],
)
def test_records_are_counted_against_the_limit(read, refusal, monkeypatch, name, head, item):
    monkeypatch.setattr(limits, "MAX_RECORDS", 5)
    assert len(read(name, head + item * 5).records) == 5
    assert refusal(name, head + item * 6).code == "limit-records"
