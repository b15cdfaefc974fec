"""What Web of Science, PubMed, EndNote and DBLP export."""

import pytest

from tests.readers.fuzzing import seeds
from tests.readers.test_tables import MOTHS


def test_web_of_science_needs_no_heading(read):
    reading = read("savedrecs.txt", seeds()["savedrecs.ciw"].split(b"\n", 2)[2])
    assert (len(reading.titles), reading.reasons) == (3, [])
    assert reading.first.keywords == ("moths", "night vision")


def test_pubmed_xml_has_sections_groups_and_the_ids_of_other_papers(read):
    second = read("a.xml", seeds()["pubmed.xml"]).records[1]
    assert second.abstract == "Aim: We map pools.\n\nResults: They change."
    assert [author.name.full for author in second.authors] == ["Ida Noor", "Pool Study Group"]
    assert (second.year, second.doi, second.authors[0].affiliations) == (2024, "", ("Fjord Lab",))


@pytest.mark.parametrize(
    "text",
    [
        "PMID- 1\nTI  - Counting Moths\n      at Night\nFAU - Noor, Ida\nAU  - Noor I\nFAU - Zhou, Kai\n",
        "TI  - Counting Moths at Night\nFAU - Noor, Ida\nFAU - Zhou, Kai\n",
        "%0 Journal Article\n\n%T Counting Moths\nat Night\n\n%A Noor, Ida\nZhou, Kai\n",
        "%A Noor, Ida\n%A Zhou, Kai\n%T Counting Moths at Night\n",
    ],
)
def test_tagged_text_may_be_wrapped_or_lack_its_opening_tag(read, text):
    reading = read("a.txt", f"{text}\n{text}")
    assert (reading.titles, reading.names) == ([MOTHS] * 2, ["Ida Noor", "Kai Zhou"])


def test_dblp_gives_ids_to_its_authors(read):
    authors = [{"@pid": "1/1", "text": "Wei Li 0001"}, {"@pid": "n/IdaNoor", "text": "Ida Noor"}]
    hits = [{"info": {"title": MOTHS, "authors": {"author": each}}} for each in (authors, authors[1])]
    both, alone = read("a.json", {"result": {"hits": {"hit": hits}}}).records
    assert [author.ids for author in both.authors] == [("dblp:wei_li_0001", "dblp:1/1"), ("dblp:n/IdaNoor",)]
    assert alone.authors == both.authors[1:]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.bib", "@article{a, title={Moths}, author={Wei Li 0001 and Wei Li 0002}}"),
        ("a.csv", 'Title,Authors\nMoths,"Wei Li 0001, Wei Li 0002"'),
        (
            "a.xml",
            "<dblp><article><author>Wei Li 0001</author><author>Wei Li 0002</author>"
            "<title>Moths</title></article></dblp>",
        ),
    ],
)
def test_dblps_numbers_tell_namesakes_apart(read, name, text):
    assert [(author.name.full, author.ids) for author in read(name, text).first.authors] == [
        ("Wei Li", ("dblp:wei_li_0001",)),
        ("Wei Li", ("dblp:wei_li_0002",)),
    ]
