"""The same three invented papers in every format, saved in every way, and the real samples."""

import bz2
import csv
import gzip
import lzma
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings

SAMPLES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "samples").iterdir())
}
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "Mac Roman": lambda text: text.replace("\n", "\r").encode("mac_roman"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace("Tide P", "Tide\xa0P").replace("van der", "van\xa0der"),
    "blank lines round it": lambda text: f"\n\n{text}\n\n",
    "code fence": lambda text: f"```\n{text}```\n",
    "UTF-8 once read as cp1252": lambda text: text.encode().decode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


def facts(reading):
    return [replace(record, source=None) for record in reading.records]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_papers(read, name):
    reading = read(name, SAMPLES[name])
    first = reading.first
    assert reading.titles == [
        "Counting Moths with Décor-Aware Cameras",
        "A Sparse Map of Tide Pools: Notes, Limits and Uses",
        "Why Lichens Ignore Our Priors",
    ]
    assert [(a.name.given, a.name.family) for a in first.authors] == [
        ("Zoé", "Marchetti"),
        ("Jürgen", "van der Berg"),
    ]
    assert first.abstract.startswith('We count moths at 50% of the usual cost, in "porch light" & rain.')
    assert (first.venue, first.year, first.pages) == ("Workshop on Small Things", 2025, "1-12")
    assert first.date.startswith("2025-10")
    assert first.doi == "10.5555/moths.11"
    assert [record.source.index for record in reading.records] == [0, 1, 2]
    assert not reading.report.diagnostics


@pytest.mark.parametrize("name", SAMPLES)
def test_a_record_knows_the_line_where_it_starts(read, name):
    lines = SAMPLES[name].split("\n")
    start = read(name, SAMPLES[name]).records[2].source.line - 1
    assert "Why Lichens" in "".join(lines[start : start + 3])
    assert "Why Lichens" not in "".join(lines[:start])


@pytest.mark.parametrize("name", SAMPLES)
def test_the_way_a_file_was_saved_changes_nothing(read, name):
    clean = facts(read(name, SAMPLES[name]))
    for way, save in SAVINGS.items():
        reading = read(name, save(SAMPLES[name]))
        assert facts(reading) == clean, way
        guessed = ["guessed-encoding"] if way in ("cp1252", "Mac Roman") else []
        assert [code for code, _ in reading.warnings] == guessed, way


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("misnamed", ["listing", "listing.txt", "listing.json", "listing.bib"])
def test_the_format_is_told_from_the_content(read, name, misnamed):
    assert facts(read(misnamed, SAMPLES[name])) == facts(read(name, SAMPLES[name]))


def test_a_format_that_belies_its_name_is_noted(read):
    assert read("papers.json", SAMPLES["papers.ris"]).notes == ["read as RIS, whatever its name says"]


@pytest.mark.parametrize(
    ("encoding", "title", "author"),
    [
        ("cp1250", "Żółte ćmy w świetle lamp", "Michał Wałęsa"),
        ("cp1251", "Подсчёт ночных бабочек при свете уличных фонарей в большом городе", "Ирина Соколова"),
    ],
)
def test_other_code_pages_are_guessed_or_can_be_set(read, encoding, title, author):
    content = f"title,authors\n{title},{author}\n".encode(encoding)
    guessed, chosen = read("a.csv", content), read("a.csv", content, encoding=encoding)
    assert (guessed.titles, guessed.names) == (chosen.titles, chosen.names) == ([title], [author])
    assert (guessed.warnings, chosen.warnings) == ([("guessed-encoding", 2)], [])


def test_one_stray_byte_does_not_spoil_the_other_accents(read):
    content = SAMPLES["papers.ris"].encode() + "TY  - JOUR\nTI  - Naïve Moths\nER  -\n".encode("cp1252")
    reading = read("a.ris", content)
    assert reading.titles == [*read("a.ris", SAMPLES["papers.ris"]).titles, "Naïve Moths"]
    assert [code for code, _ in reading.warnings] == ["guessed-encoding"]


@pytest.mark.parametrize(
    ("encoding", "author"), [("iso-8859-2", "Michał Wałęsa"), ("windows-1251", "Ирина Соколова")]
)
def test_a_declared_encoding_is_obeyed_without_a_warning(read, encoding, author):
    paper = f"<paper><title>Moths</title><author>{author}</author></paper>"
    reading = read("a.xml", f'<?xml version="1.0" encoding="{encoding}"?><a>{paper}</a>'.encode(encoding))
    assert (reading.names, reading.warnings) == ([author], [])


def test_a_first_accent_far_into_the_file_is_read(read):
    content = f"title,abstract\nMoths,{'We count moths. ' * 20_000}\nDécor of Cafés,We look.\n"
    for encoding in ("utf-8", "cp1252"):
        assert read("a.csv", content.encode(encoding)).titles == ["Moths", "Décor of Cafés"]


def test_greek_letters_once_read_as_cp1252_are_mended(read):
    title = "The β-Waves of Moths"
    assert read("a.csv", f"title\n{title}\n".encode().decode("cp1252")).titles == [title]


def test_every_real_sample_gives_its_count_first_title_and_first_authors(data):
    folder = data / "formats"
    with (folder / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    found, expected = {}, {}
    for row in rows:
        listings = read_listings([folder / row["file"]], {}, folder, Report())
        first = listings[0].records[0]
        count = sum(len(listing.records) + len(listing.left_out) for listing in listings)
        title = first.title.partition(": ")[0] if row["format"] == "biblatex" else first.title  # no subtitle
        found[row["file"]] = count, title, "|".join(author.name.full for author in first.authors)
        authors = unicodedata.normalize("NFC", row["first_authors"])
        expected[row["file"]] = int(row["records"]), row["first_title"], authors
    assert found == expected


def test_a_real_conference_is_read_whole_and_clean(data):
    report = Report()
    (listing,) = read_listings([data / "scale" / "icml2026.jsonl.gz"], {}, None, report)
    assert (len(listing.records), listing.left_out, report.diagnostics) == (5862, (), [])
    assert not any("<p>" in record.abstract or "&amp;" in record.abstract for record in listing.records)
    assert not any("&" in author.name.full for record in listing.records for author in record.authors)


def test_the_cut_abstracts_of_the_institute_page_are_flagged(data):
    (listing,) = read_listings([data / "listings" / "mila_publications.txt"], {}, None, Report())
    assert [record.abstract_cut for record in listing.records] == [False] * 10 + [True] * 2
