import datetime
import io

import openpyxl
import pytest

MOTHS, POOLS, LICHENS = (
    "Counting Moths at Night",
    "A Sparse Map of Tide Pools",
    "Why Lichens Ignore Our Priors",
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "header", ["Title,Authors", "PAPER TITLE,Author(s)", "Titre,Auteur·e·s", "titel,autoren"]
)
def test_any_separator_and_header_will_do(read, separator, header):
    text = f"Accepted papers,\n,\n{header}\n{MOTHS},Ida Noor\n\n{header}\n{POOLS},Kai Zhou\n"
    reading = read("a.csv", text.replace(",", separator))
    assert (reading.titles, reading.names, reading.reasons) == ([MOTHS, POOLS], ["Ida Noor"], [])
    assert [record.source.line for record in reading.records] == [4, 7]


def test_a_markdown_table_is_a_table(read):
    reading = read(
        "a.md", f"# Papers\n\n| Title | Authors |\n| --- | :---: |\n| {MOTHS} | Ida Noor, Kai Zhou |\n"
    )
    assert (reading.titles, reading.names) == ([MOTHS], ["Ida Noor", "Kai Zhou"])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Author 1,Author 2,Author 3", "Ida Noor,Kai Zhou,"),
        ("Author,Author,Author", "Ida Noor,Kai Zhou,"),
        ("First author,Co-authors", "Ida Noor,Kai Zhou"),
        ("Presenter,Author 1,Author 2", "Kai Zhou,Ida Noor,Kai Zhou"),
        ("1: First Name,1: Last Name,2: First Name,2: Last Name", "Ida,Noor,Kai,Zhou"),
        ("Prénom auteur 1,Nom auteur 1,Prénom auteur 2,Nom auteur 2", "Ida,Noor,Kai,Zhou"),
        ("First Author,Authors", "Ida Noor,Ida Noor and Kai Zhou"),
        ("Contact First Name,Contact Last Name,Authors", "Kai,Zhou,Ida Noor and Kai Zhou"),
        ("Authors", "Ida Noor,Kai Zhou"),
        ("Authors", "\"['Ida Noor', 'Kai Zhou']\""),
        ("Authors", '"Ida Noor\nKai Zhou"'),
    ],
)
def test_authors_may_be_spread_over_columns(read, header, cells):
    assert read("a.csv", f"Title,{header}\n{MOTHS},{cells}\n").names == ["Ida Noor", "Kai Zhou"]


def test_numbered_affiliations_go_to_their_authors(read):
    header = "Title,Author 1,Email 1,Affiliation 1,Author 2,Email 2,Affiliation 2"
    reading = read("a.csv", f"{header}\n{MOTHS},Ida Noor,i@example.org,Fjord Lab,Kai Zhou,,Reef Lab\n")
    assert [author.affiliations for author in reading.first.authors] == [("Fjord Lab",), ("Reef Lab",)]


@pytest.mark.parametrize("repeat", [f"1,{MOTHS}", ","])
def test_rows_of_one_author_each_are_one_paper(read, repeat):
    text = f"ID,Title,First name,Last name\n1,{MOTHS},Ida,Noor\n{repeat},Kai,Zhou\n2,{POOLS},Ada,Lim\n"
    reading = read("a.csv", text)
    assert (reading.titles, reading.names) == ([MOTHS, POOLS], ["Ida Noor", "Kai Zhou"])


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_columns_without_a_header_are_told_from_their_content(read, name):
    rows = [
        ("7", "Ida Noor, Kai Zhou", MOTHS, "accept"),
        ("9", "Ada Lim and Bo Chen", POOLS, "reject"),
        ("12", "Mia Stone", LICHENS, "accept"),
    ]
    reading = read(name, "".join("\t".join(row) + "\n" for row in rows))
    assert (reading.titles, reading.names) == ([MOTHS, LICHENS], ["Ida Noor", "Kai Zhou"])
    assert reading.notes == [
        "no header; authors from column B; id from column A; title from column C",
        "decision from column D",
    ]


def test_a_header_in_an_unknown_language_is_no_paper(read):
    reading = read("a.csv", f"Otsikko;Tekijät\n{MOTHS};Ida Noor, Kai Zhou\n{POOLS};Ada Lim\n")
    assert (reading.titles, reading.names) == ([MOTHS, POOLS], ["Ida Noor", "Kai Zhou"])


def test_verdicts_are_heeded_under_any_header(read):
    reading = read("a.csv", f"Title,Authors,PC says\n{MOTHS},Ida Noor,Accept\n{POOLS},Kai Zhou,Reject\n")
    assert reading.titles == [MOTHS]


def test_private_columns_are_named_but_not_read(read):
    reading = read("a.csv", f"Title,Authors,Score,Notes\n{MOTHS},Ida Noor,4.5,Weak but the chair likes it\n")
    assert "chair" not in repr(reading.listing)
    assert reading.notes == ["not read: Score, Notes"]


def test_a_loose_separator_or_quote_costs_one_row(read):
    text = f'Title,Authors,Year\nMoths, Again,Ida Noor,2025\n"Unclosed,Kai Zhou\n"{POOLS}",Ada Lim,2025\n'
    reading = read("a.csv", text)
    assert (reading.titles, reading.first.source.index) == ([POOLS], 2)
    assert reading.warnings == [("broken-record", 2), ("broken-record", 3)]


def test_a_title_may_open_with_a_quotation(read):
    text = f'Title\tAuthors\n"Hello" Said the Moth\tIda Noor\n{POOLS}\tKai Zhou\n'
    assert read("a.tsv", text).titles == ['"Hello" Said the Moth', POOLS]


def test_headings_breaks_and_totals_are_not_papers(read):
    text = f"Time,Title,Authors\nMorning,,\n,{MOTHS},Ida Noor\n,Coffee break,\n,Total: 1,\n"
    reading = read("a.csv", text)
    assert (reading.titles, len(reading.reasons)) == ([MOTHS], 3)


def test_a_day_and_a_time_slot_make_a_start_and_an_end(read):
    first = read("a.csv", f"Title,Day,Time,Room\n{MOTHS},7 July 2026,2:00-2:20 pm,Hall A\n").first
    assert (first.start, first.end, first.room) == ("2026-07-07T14:00:00", "2026-07-07T14:20:00", "Hall A")


def test_scopus_gives_full_names_and_their_ids(read):
    header = (
        "Authors,Author full names,Title,Year,Source title,Issue,Page start,Page end,Document Type,Source"
    )
    row = (
        f'Noor I.; Zhou K.,"Noor, Ida (57000000001); Zhou, Kai (57000000002)",{MOTHS},2025,Moth Letters,2,3,9'
    )
    first = (reading := read("a.csv", f"{header}\n{row},Conference paper,Scopus\n")).first
    assert (reading.names, first.authors[0].ids) == (["Ida Noor", "Kai Zhou"], ("scopus:57000000001",))
    assert (first.venue, first.number, first.pages, first.kind) == ("Moth Letters", "2", "3-9", "conference")


def test_web_of_science_has_tags_for_headers(read):
    text = (
        f"PT\tAU\tAF\tTI\tSO\tPY\tEM\nJ\tNoor, I\tNoor, Ida\t{MOTHS}\tMOTH LETTERS\t2025\ti@example.org\t\n"
    )
    reading = read("savedrecs.txt", text.encode("utf-16"))
    assert (reading.titles, reading.names, reading.first.year) == ([MOTHS], ["Ida Noor"], 2025)


def test_pubmed_puts_initials_last(read):
    header = "PMID,Title,Authors,Citation,First Author,Journal/Book,Publication Year,Create Date"
    row = f'1,{MOTHS},"Noor I, Zhou KL.",x,Noor I,Moth Lett,2025,2024/01/02'
    first = read("a.csv", f"{header}\n{row}\n").first
    assert ([a.name.family for a in first.authors], first.venue, first.date) == (
        ["Noor", "Zhou"],
        "Moth Lett",
        "",
    )


def test_easychair_joins_its_sheet_of_authors_and_keeps_only_the_accepted(read):
    book = workbook(
        Submissions=[
            ["#", "Title", "Authors", "Submitted", "Keywords", "Decision", "Notified", "Deleted?"],
            [
                1,
                MOTHS,
                "Lucia Prieto Vega",
                datetime.datetime(2025, 1, 2),
                "moths\nnight",
                "ACCEPT",
                "✔",
                "no",
            ],
            [2, POOLS, "Kai Zhou", None, None, "REJECT", "✔", "no"],
            [3, LICHENS, "Ada Lim", None, None, None, None, "no"],
            [4, "Gone Before Review", "Bo Chen", None, None, "ACCEPT", None, "yes"],
        ],
        Authors=[
            ["Submission #", "First name", "Last name", "Email", "Affiliation", "Web page", "Person #"],
            [1, "Lucia", "Prieto Vega", "l@example.org", "Fjord Lab", None, 5],
        ],
        Reviews=[["#", "Submission #", "Member name", "Text"], [1, 1, "Rex Viewer", "Dull."]],
    )
    reading = read("a.xlsx", saved(book))
    (author,) = reading.first.authors
    assert (author.name.family, author.affiliations) == ("Prieto Vega", ("Fjord Lab",))
    assert (reading.titles, reading.first.keywords, reading.first.date) == ([MOTHS], ("moths", "night"), "")
    assert reading.reasons == ["not accepted: REJECT", "no decision yet", "withdrawn"]
    assert not reading.warnings


def test_cmt_writes_xml_under_the_name_xls_with_a_sheet_a_track(read):
    def sheet(name, *rows):
        cells = (
            "".join(f'<Cell><Data ss:Type="String">{cell}</Data></Cell>' for cell in row) for row in rows
        )
        return (
            f'<Worksheet ss:Name="{name}"><Table><Row>{"</Row><Row>".join(cells)}</Row></Table></Worksheet>'
        )

    header = ["Paper ID", "Paper Title", "Authors", "Author Names", "Author Emails", "Track Name", "Status"]
    authors = ["Ida Noor (Fjord Lab)*; Kai Zhou (Reef Lab)", "Noor, Ida*; Zhou, Kai", "i@example.org*"]
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    text = (
        f'<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?><Workbook xmlns="{space}" '
        f'xmlns:ss="{space}">'
        + sheet("Research", ["Small Things"], [], header, [1, MOTHS, *authors, "Research", "Accept (Oral)"])
        + sheet(
            "Tools", header, [2, POOLS, *authors, "", "Desk Reject"], [3, LICHENS, *authors, "", "Accept"]
        )
        + "</Workbook>"
    )
    reading = read("Papers.xls", text)
    assert (reading.titles, reading.first.decision, reading.first.track) == (
        [MOTHS, LICHENS],
        "Oral",
        "Research",
    )
    assert [author.affiliations for author in reading.first.authors] == [("Fjord Lab",), ("Reef Lab",)]


def test_a_workbook_keeps_link_targets_dates_and_merged_cells(read):
    rows = [
        ["Session", "Title", "PDF", "Date"],
        ["Bugs", MOTHS, "here", datetime.date(2025, 3, 4)],
        [None, POOLS],
    ]
    book = workbook(Papers=rows)
    book["Papers"]["C2"].hyperlink = "https://example.org/1.pdf"
    book["Papers"].merge_cells("A2:A3")
    book["Papers"]["XFD1000000"].number_format = "0.00"
    moths, pools = read("a.xlsx", saved(book)).records
    assert (moths.links[0].url, moths.date, pools.session) == (
        "https://example.org/1.pdf",
        "2025-03-04",
        "Bugs",
    )


def test_sheets_that_may_hold_rejected_papers_are_not_read(read):
    def sheet(title):
        return [["Title", "Authors"], [title, "Ida Noor"]]

    named = saved(workbook(Rejected=sheet(POOLS), Orals=sheet(MOTHS), Posters=sheet(LICHENS)))
    assert [(r.title, r.decision) for r in read("a.xlsx", named).records] == [
        (MOTHS, "Oral"),
        (LICHENS, "Poster"),
    ]
    unnamed = saved(workbook(One=sheet(MOTHS), Two=sheet(POOLS)))
    reading = read("a.xlsx", unnamed)
    assert (reading.titles, reading.warnings) == ([MOTHS], [("unread-sheet", None)])
    assert read("a.xlsx", unnamed, sheet="two").titles == [POOLS]
    assert read("a.xlsx", unnamed, sheet="*").titles == [MOTHS, POOLS]


def test_a_workbook_is_refused_clearly(refusal):
    whole = saved(workbook(One=[["Title"], [MOTHS]]))
    assert refusal("a.xlsx", whole[:-200]).code == "damaged-listing"
    assert refusal("a.xlsx", whole, sheet="Two").remedy == "Its sheets are: One."


def test_openreview_notes_flattened_into_a_table(read):
    text = (
        "content.title.value,content.authors.value,content.venueid.value\n"
        f"{MOTHS},['Ida Noor'],S/2025/Conference\n"
        f"{POOLS},['Kai Zhou'],S/2025/Conference/Rejected_Submission\n"
    )
    reading = read("a.csv", text)
    assert (reading.titles, reading.names, reading.first.year) == ([MOTHS], ["Ida Noor"], 2025)


def test_the_letters_of_unnamed_columns_are_not_taken_for_headers(read):
    blanks = "," * 76  # the next column is BY
    reading = read("a.csv", f"Title{blanks},Year\n{MOTHS}{blanks}Rex Viewer,2025\n")
    assert (reading.titles, reading.names) == ([MOTHS], [])
