"""What bibliographies and indexes write beside their usual forms."""

import pytest

from paperportal.text.emails import scrub_emails

SCOPUS = "Authors,Title,Year,Source title,DOI,Document Type\nNoor I.,Counting Moss,2020,J Moss,10.1000/m.1,"
CSL = {"type": "article-journal", "title": "RETRACTED: Counting Moss", "DOI": "10.1000/m.1", "issued": 2020}
WOS = (
    "FN Clarivate\nVR 1.0\nPT J\nAU Noor, I\nTI Counting Moss (Retracted article. See vol. 3, pg. 4, 2021)\n"
    "SO J MOSS\nDT Article; Retracted Publication\nPY 2020\nDI 10.1000/m.1\nER\n\nEF\n"
)
MEDLINE = "PMID- 1\nTI  - Counting Moss.\nFAU - Noor, Ida\nRRI - J Moss. 2021. PMID: 2\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", SCOPUS + "Retracted"), ("a.json", [CSL]), ("a.txt", WOS), ("a.nbib", MEDLINE)],
)
def test_a_retraction_is_marked_in_any_index(read, name, content):
    first = read(name, content).first
    assert (first.title, first.status) == ("Counting Moss", "retracted")


def test_scopus_lists_whole_volumes_too(read):
    reading = read("a.csv", f"{SCOPUS}Article\n,3rd Moss Symposium,2020,J Moss,,Conference review\n")
    assert reading.titles == ["Counting Moss"]


@pytest.mark.parametrize(
    "names",
    [
        r"Ida Noor, Kai Zhou \& Omar Abara",
        "Ida Noor and Kai Zhou &amp; Omar Abara",
        r"Ida Noor and Kai Zhou {\&} Omar Abara",
    ],
)
def test_ampersands_however_escaped(read, names):
    assert read("a.bib", f"@article{{a, title={{Moss}}, author={{{names}}}}}").names == [
        "Ida Noor",
        "Kai Zhou",
        "Omar Abara",
    ]


def test_biblatex_commands_and_notes(read):
    reading = read(
        "a.bib",
        r"""@article{a, title={\autocap{O}n \mkbibquote{Wet} Moss\hyphen Fern Beds},
          note={See <a href="https://github.com/a/b">code</a> by
          @moss{lab}},
          year=2020}
        @article{b, title={Ferns under Shade}, note={In preparation}}
        @misc{c, title={Algae in Ponds}, note={Submitted}, eprint={2501.00001}}""",
    )
    assert reading.titles == ["On “Wet” Moss-Fern Beds", "Algae in Ponds"]
    assert [link.url for link in reading.first.links] == ["https://github.com/a/b"]


def test_openalex_notice_of_a_retraction_is_not_retracted(read):
    work = {
        "id": "https://openalex.org/W1",
        "title": "Note on Moss",
        "type": "retraction",
        "is_retracted": True,
    }
    first = read("a.json", [work]).first
    assert (first.kind, first.status) == ("article", "")


def test_wikidata_is_not_a_papers_page(read):
    xml = '<dblp><article key="a/b"><title>Moss.</title><ee>https://www.wikidata.org/entity/Q1</ee></article></dblp>'
    assert read("a.xml", xml).first.links == ()


def test_an_address_in_words():
    assert scrub_emails("Write to ida DOT noor AT fjord DOT no.") == "Write to."
    assert scrub_emails(text := "We look at quantum dot in a cavity.") == text
