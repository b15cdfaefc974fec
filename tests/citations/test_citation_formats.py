import csv
import io
import json

import pybtex.database
import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

from paperportal.model import Link, Name
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.prose import formatted
from paperportal.site.templating.translations import Translations

CITATIONS = ["bibtex", "ris", "csl"]
NAMES = [
    Name("Femke", "van der Berg"),
    Name("Femke", "Van Der Berg"),
    Name("Alan W.", "Orr", "Jr."),
    Name("Lucia", "Prieto Vega"),
    Name("Ada", "D'Amico"),
    Name("émile", "côté"),
    Name("", "Barnes and Sons Lab", organisation=True),
    Name("", "R&D_Team", organisation=True),
    Name("", "文博"),
    Name("And", "Kaya"),
]
PIECES = [*"%&#_{}\\~^<>@,=\"'é文 ", "BERT", "ResNet", "Q-learning", "word", "A", "--", "``"]
titles = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda parts: " ".join("".join(parts).split()))


@pytest.mark.parametrize("format", CITATIONS)
@given(title=titles.filter(bool))
def test_any_title_reads_back_and_later_entries_still_load(make_paper, read_back, format, title):
    papers = [
        make_paper(title=title, abstract=f"{title}\n\nER  - \n\n@misc{{x, $a{{$"),
        make_paper(id="next"),
    ]
    assert [found for found, _ in read_back(format, FORMATS[format].many(papers))] == [title, "Moss Counts"]


@pytest.mark.parametrize("format", CITATIONS)
def test_names_read_back(make_paper, read_back, format):
    [(_, names)] = read_back(format, FORMATS[format].one(make_paper(NAMES)))
    assert names == [name.full for name in NAMES]


def test_bibtex_keeps_a_family_name_whole(make_paper):
    text = FORMATS["bibtex"].one(make_paper(NAMES[:4], authors_cut=True))
    people = pybtex.database.parse_string(text, "bibtex").entries["moss"].persons["author"]
    families = [" ".join(person.prelast_names + person.last_names) for person in people]
    assert families == [name.family for name in NAMES[:4]] + ["others"]


def test_real_bibtex_takes_awkward_entries_and_keeps_their_capitals(make_paper, run_bibtex):
    titles = ["BERT and Q-Learning for $K$-Means", "One { brace", "50% of R&D #1", r"$\{x$ or $5", r"$}{$"]
    papers = [make_paper(NAMES, id=f"p{n}", title=title, abstract=title) for n, title in enumerate(titles)]
    bibliography = run_bibtex(FORMATS["bibtex"].many(papers))
    assert bibliography.count("\\bibitem") == len(titles)
    assert "{BERT} and {Q}-learning for {$K$}-means" in bibliography


def test_only_maths_that_renders_reaches_a_readers_latex(make_paper):
    entry = FORMATS["bibtex"].one(make_paper(title=r"$\alpha$ at $5%$ $\input{notes}$"))
    assert r"{$\alpha$} at {$5\%$}" in entry
    assert "\\input" not in entry


@pytest.mark.parametrize(
    ("fields", "bibtex", "ris", "csl"),
    [
        ({}, "inproceedings booktitle", "CONF", "paper-conference"),
        ({"venue": "Journal of Moss"}, "article journal", "JOUR", "article-journal"),
        ({"venue": "", "arxiv": "2501.00001"}, "misc eprint", "UNPB", "article"),
        ({"kind": "book", "publisher": "Fern Press"}, "book publisher", "BOOK", "book"),
        ({"kind": "chapter"}, "incollection booktitle", "CHAP", "chapter"),
        ({"kind": "thesis"}, "phdthesis school", "THES", "thesis"),
        ({"kind": "report"}, "techreport institution", "RPRT", "report"),
        ({"venue": ""}, "misc title", "GEN", "document"),
    ],
)
def test_each_kind_of_work_has_its_type(make_paper, fields, bibtex, ris, csl):
    paper = make_paper(**fields)
    entry = pybtex.database.parse_string(FORMATS["bibtex"].one(paper), "bibtex").entries["moss"]
    assert entry.type == bibtex.split()[0]
    assert bibtex.split()[1] in entry.fields
    assert rispy.loads(FORMATS["ris"].one(paper))[0]["type_of_reference"] == ris
    assert json.loads(FORMATS["csl"].one(paper))[0]["type"] == csl


def test_dates_pages_and_addresses_are_written_as_each_format_wants(make_paper):
    papers = [make_paper(date="2025-10-06", pages="12-34", doi="10.1/a_b")]
    bibtex, ris, csl = (FORMATS[format].many(papers, "https://example.org/c/") for format in CITATIONS)
    assert all(part in bibtex for part in ("month = oct", "{12--34}", "{10.1/a_b}", "/c/papers/moss/}"))
    assert "DA  - 2025/10/06\nSP  - 12\nEP  - 34\n" in ris
    assert json.loads(csl)[0]["issued"] == {"date-parts": [[2025, 10, 6]]}


def test_without_a_site_address_the_listings_own_link_is_cited(make_paper):
    links = (Link("source", "example.org"), Link("code", "Code", "https://example.org/code"))
    assert "UR" not in FORMATS["ris"].one(make_paper(links=links))
    links += (Link("page", "Page", "https://example.org/p"),)
    assert "UR  - https://example.org/p\n" in FORMATS["ris"].one(make_paper(links=links))


def test_a_working_title_is_no_citation(make_paper, read_back):
    papers = [make_paper(title_inferred=True)]
    assert all(read_back(format, FORMATS[format].many(papers)) == [] for format in CITATIONS)
    assert next(csv.DictReader(io.StringIO(FORMATS["csv"].many(papers))))["title_inferred"] == "true"


@pytest.mark.parametrize("format", FORMATS)
def test_a_retraction_travels_with_the_citation(make_paper, format):
    assert "retracted" in FORMATS[format].one(make_paper(status="retracted")).lower()


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        (
            {"names": NAMES[:3], "series": "Moss Notes", "volume": "7", "pages": "1-9", "doi": "10.1/a"},
            "Femke van der Berg, Femke Van Der Berg, and Alan W. Orr Jr. 2025. Moss Counts. "
            "In MOSS, volume 7 of Moss Notes, pages 1–9. https://doi.org/10.1/a",
        ),
        (
            {
                "title": "Is $n^2$ Enough?",
                "venue": "Moss Letters",
                "volume": "7",
                "number": "2",
                "pages": "5",
            },
            "Ida Noor. 2025. Is n² Enough? Moss Letters, 7(2):5.",
        ),
        (
            {"authors_cut": True, "venue": "arXiv", "arxiv": "2501.00001"},
            "Ida Noor et al. 2025. Moss Counts. arXiv:2501.00001.",
        ),
        ({"names": (), "year": None, "venue": ""}, "Moss Counts."),
    ],
)
def test_a_reference_reads_as_a_sentence(make_paper, fields, text):
    assert formatted(make_paper(**fields), Translations("en", None).text) == text


def test_the_text_is_in_the_portals_language(make_paper):
    paper = make_paper(kind="conference", venue="Marées", volume="3", series="Actes", status="withdrawn")
    text = formatted(paper, Translations("fr", None).text)
    assert "Dans Marées, volume 3 de Actes" in text
    assert not {"and", "of", "In", "Withdrawn."} & set(text.split())
