"""What a field of BibTeX or RIS, or a cell's range, means beyond its name."""

import io
import zipfile

import openpyxl
import pytest

from paperportal import load_catalog
from paperportal.site.exports.formats import FORMATS


def entry(kind="article", **fields):
    fields = {"title": "Counting Reeds", "author": "Oke, Tamsin", **fields}
    return (
        f"@{kind}{{key,\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"
    )


def exported(tmp_path, name, text, format):
    (tmp_path / name).write_text(text, "utf-8")
    [paper] = load_catalog(tmp_path / name).papers
    return FORMATS[format].one(paper)


def test_subtitles_are_kept(read):
    first = read(
        "a.bib", entry("incollection", subtitle="By Ear", booktitle="Ponds?", booksubtitle="Yes")
    ).first
    assert (first.title, first.venue) == ("Counting Reeds: By Ear", "Ponds? Yes")


def test_only_a_publication_state_that_follows_acceptance_is_published(read):
    states = ("inpress", "submitted", "forthcoming", "inpreparation", "prepublished", "sent to a friend")
    reading = read("a.bib", "".join(entry(title=state, pubstate=state) for state in states) + entry())
    assert reading.titles == ["inpress", "forthcoming", "prepublished", "Counting Reeds"]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        (entry("thesis", type="mathesis"), "@mastersthesis"),
        (entry("mastersthesis"), "@mastersthesis"),
        (entry("thesis", type="Habilitation"), "type = {Habilitation}"),
        (entry("thesis", type="phdthesis"), "@phdthesis"),
    ],
)
def test_a_thesis_is_cited_as_its_own_kind(tmp_path, text, cited):
    assert cited in exported(tmp_path, "a.bib", text, "bibtex")


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        (r"Tamsin Oke and Piet Lomax \& Nora Vale", ["Tamsin Oke", "Piet Lomax", "Nora Vale"]),
        (r"Oke, Tamsin, & Vale, Nora", ["Tamsin Oke", "Nora Vale"]),
        (r"{Reed Growers \& Pond Keepers} and Nora Vale", ["Reed Growers & Pond Keepers", "Nora Vale"]),
    ],
)
def test_an_ampersand_parts_people(read, authors, names):
    assert read("a.bib", entry(author=authors)).names == names


def test_a_line_of_a_field_may_start_with_an_at_sign(read):
    reading = read(
        "a.bib", entry(abstract="We wrap it in\n@retry(3) and\n@app{x} too.") + entry(title="Tides")
    )
    assert (reading.titles, reading.warnings) == (["Counting Reeds", "Tides"], [])
    assert reading.first.abstract.startswith("We wrap it in @retry(3) and @app")


def test_an_entry_that_never_closes_does_not_swallow_the_next(read):
    reading = read("a.bib", entry(abstract="{unclosed") + entry(title="Tides") + entry(title="Frost"))
    assert (reading.titles, reading.warnings) == (["Tides", "Frost"], [("broken-record", 1)])


def test_links_in_a_note(read):
    note = r"\href{https://example.org/a\_b.mp4}{\textbf{Video}}, \url{https://github.com/oke/reeds}"
    assert [(link.kind, link.url) for link in read("a.bib", entry(note=note)).first.links] == [
        ("video", "https://example.org/a_b.mp4"),
        ("code", "https://github.com/oke/reeds"),
    ]


def ris(kind, **tags):
    lines = {"TY": kind, "TI": "Counting Reeds", "AU": "Oke, Tamsin", **tags, "ER": ""}
    return "".join(f"{tag}  - {value}\n" for tag, value in lines.items())


def test_a_meeting_and_its_proceedings_are_read_and_written(tmp_path):
    written = exported(tmp_path, "a.ris", ris("CONF", C3="Advances in Ponds", T2="Pond Days"), "ris")
    assert "T2  - Pond Days\nC3  - Advances in Ponds\n" in written


def test_a_ris_tag_means_what_the_type_says(read):
    book, edited, article = read(
        "a.ris",
        ris("BOOK", T2="Wetland Guides", SP="312", A2="Vale, Nora")
        + ris("EDBOOK")
        + ris("JOUR", JA="Ponds", C3="PUBMED 1", DB="APA PsycInfo", A2="Cited, A."),
    ).records
    assert (book.series, book.venue, book.pages, book.editors) == ("Wetland Guides", "", "", ())
    assert (edited.authors, [name.full for name in edited.editors]) == ((), ["Tamsin Oke"])
    assert (article.venue, article.editors) == ("Ponds", ())


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        (
            "Tamsin Oke, Nora Vale (Marsh Institute); Piet Lomax (Heron College)",
            [
                ("Tamsin Oke", "Marsh Institute"),
                ("Nora Vale", "Marsh Institute"),
                ("Piet Lomax", "Heron College"),
            ],
        ),
        (
            "Tamsin Oke, Nora Vale (Marsh Institute)",
            [("Tamsin Oke", "Marsh Institute"), ("Nora Vale", "Marsh Institute")],
        ),
        (
            "Tamsin Oke, Nora Vale (unaffiliated); Piet Lomax (MIT)",
            [("Tamsin Oke",), ("Nora Vale",), ("Piet Lomax", "MIT")],
        ),
        (
            "Oke, Tamsin (MIT); Prieto Vega, Ana Lucia (ETH)",
            [("Tamsin Oke", "MIT"), ("Ana Lucia Prieto Vega", "ETH")],
        ),
    ],
)
def test_authors_grouped_by_affiliation(record, byline, authors):
    assert [(one.name.full, *one.affiliations) for one in record(authors=byline).authors] == authors


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Ana Maric´", "Ana Marić"),
        ("Jos´e Garc´ıa", "José García"),
        ("Jo¨rg M¨uller", "Jörg Müller"),
        ("Jan Dvoˇrak", "Jan Dvořak"),
        ("Ada D´Amico", "Ada D'Amico"),
    ],
)
def test_a_loose_accent_joins_its_letter(record, printed, name):
    assert record(authors=[printed]).authors[0].name.full == name


def test_a_range_down_a_whole_sheet_reaches_only_the_rows_that_exist(read):
    book = openpyxl.Workbook()
    for row in (["Title", "Session"], ["Counting Reeds", "Wetlands"], ["Tide Pools"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(data := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"B2:B3", b"B2:XFD1048576"))
    assert [record.session for record in read("a.xlsx", data.getvalue()).records] == ["Wetlands"] * 2
