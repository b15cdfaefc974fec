"""Filling in what a listing lacks."""

import re

import pytest

from tests.sources.standins import Answer
from tests.sources.works import ABSTRACT, Work
from tests.support import contents_of, write_jsonl

MOSS = Work("Counting Moss with Small Models in Forests", doi="10.5555/moss", abstract=ABSTRACT)
PASTED = {"title": MOSS.title, "authors": ["I. Noor", "K. Zhou"], "year": 2025, "venue": "J. Moss"}


@pytest.fixture
def fill(lab):
    """Fills twice, since the second time must change nothing, and gives the papers."""

    def run(*records):
        lab.configure()
        if records:
            write_jsonl(lab.folder / "content/listings/own.jsonl", records)
        lab.run("fetch", "--fill")
        first = contents_of(lab.folder / "content")
        assert lab.run("fetch", "--fill").stdout.startswith("Nothing is new.")
        assert contents_of(lab.folder / "content") == first
        return lab.export()["papers"]

    return run


def test_an_identifier_alone_becomes_a_whole_record(lab, fill):
    lab.server.items["crossref"] = [MOSS.crossref()]
    lab.server.items["openalex"] = [Work("A Data Set of Lichen", doi="10.5281/zenodo.7").openalex()]
    lab.server.items["arxiv"] = [Work("Ferns under Shade", ("Mia Stone",), abstract="Ferns grow.").arxiv()]
    lines = "# new\nhttps://doi.org/10.5555/MOSS\narXiv:2401.01234v1\n10.5281/zenodo.7\n10.5555/typo\n"
    lab.write("content/listings/new.txt", lines)
    lab.write("content/listings/extras.csv", "doi,code\n10.5555/moss,https://github.com/fjord/moss\n")
    lab.configure()
    assert "fetch --fill" in lab.run("export").stderr
    lichen, moss, ferns = fill()
    assert (moss["title"], moss["abstract"], moss["title_inferred"]) == (MOSS.title, ABSTRACT, False)
    assert {link["kind"] for link in moss["links"]} == {"doi", "code"}
    assert (ferns["authors"][0]["name"], lichen["doi"]) == ("Mia Stone", "10.5281/zenodo.7")
    assert "new.txt:5: warning: 10.5555/typo has no title" in lab.run("export").stderr


def test_a_pasted_record_gains_what_it_lacks_and_keeps_its_own_values(lab, fill):
    lab.server.items["crossref"] = [Work("Counting Sheep").crossref(), MOSS.crossref(abstract="", volume="4")]
    lab.server.items["openalex"] = [MOSS.openalex()]
    [paper] = fill(PASTED)
    assert (paper["doi"], paper["abstract"], paper["volume"], paper["venue"]) == (
        MOSS.doi,
        ABSTRACT,
        "4",
        "J. Moss",
    )
    sources = {name: file.removeprefix("content/listings/") for name, file in paper["value_sources"].items()}
    assert sources["venue"] == "own.jsonl" and sources["volume"] == "fetched/gaps/crossref.jsonl"
    assert "gaps/openalex.jsonl: abstract" in lab.run("review").stdout

    assert [one["title"] for one in fill({"title": "Sea Ice", "authors": ["Mia Stone"]})] == ["Sea Ice"]
    assert contents_of(lab.fetched) == {}


def test_a_paper_without_a_doi_gains_its_abstract_from_arxiv(lab, fill):
    lab.server.items["arxiv"] = [Work(MOSS.title, abstract=ABSTRACT, year=2024).arxiv()]
    [paper] = fill(PASTED)
    assert (paper["arxiv"], paper["abstract"], paper["venue"], paper["year"]) == (
        "2401.01234",
        ABSTRACT,
        "J. Moss",
        2025,
    )


@pytest.mark.parametrize("server", ["bioRxiv", "arXiv"])
def test_a_preprint_gains_its_published_version_under_another_title(lab, fill, server):
    early = Work("A First Look at Bryophytes", year=2024, doi="10.1101/2024.01.05.1", venue=server)
    late = Work(MOSS.title, ("Mia Stone", "Ida Noor", "Omar Abara"), doi=MOSS.doi)
    relation = {"is-preprint-of": [{"id-type": "doi", "id": MOSS.doi}]}
    lab.server.items["crossref"] = [early.crossref(type="posted-content", relation=relation), late.crossref()]
    lab.server.items["arxiv"] = [Work(early.title, year=2024, doi=MOSS.doi).arxiv()]
    known = {"doi": early.doi} if server == "bioRxiv" else {"arxiv": early.number}
    [paper] = fill({"title": early.title, "authors": early.authors, "venue": server, "year": 2024, **known})
    assert (paper["title"], paper["venue"], paper["year"], paper["doi"]) == (
        late.title,
        late.venue,
        2025,
        MOSS.doi,
    )


@pytest.mark.parametrize(("choice", "abstract"), [(0, ABSTRACT), (1, "")])
def test_a_doubtful_match_waits_in_review_until_it_is_settled(lab, fill, choice, abstract):
    lab.server.items["crossref"] = [MOSS.crossref()]
    [paper] = fill({"title": MOSS.title})
    assert not paper["abstract"] and "doi" not in paper
    choices = re.findall(r"(?m)^- paper: .*\n  doi: .*\n", lab.run("review").stdout)
    lab.write("content/corrections.yml", choices[choice])
    [paper] = fill()
    assert paper["abstract"] == abstract and "Doubtful matches" not in lab.run("review").stdout


def test_a_mistyped_doi_brings_no_other_papers_abstract(lab, fill):
    lab.server.items["crossref"] = [MOSS.crossref()]
    [paper] = fill({"title": "Sea Ice in Winter", "authors": ["Mia Stone"], "doi": MOSS.doi})
    assert not paper["abstract"] and "its identifier leads to this work" in lab.run("review").stdout


def test_a_service_that_is_down_loses_nothing_that_was_found(lab, fill):
    lab.server.items["crossref"] = [MOSS.crossref()]
    fill(PASTED, {"title": "Sea Ice in Winter", "authors": ["Mia Stone"]})
    good = contents_of(lab.fetched)
    lab.server.trouble = lambda request: Answer(b"", 502)
    assert "Crossref fails (502)" in lab.run("fetch", "--fill", status=1).stderr
    assert contents_of(lab.fetched) == good


def test_the_title_of_a_hidden_or_rejected_paper_is_sent_nowhere(lab, fill):
    lab.write("content/corrections.yml", "- paper: Hidden Lichen\n  hide: true\n")
    decided = (("Sea Ice", "Accept"), ("Hidden Lichen", "Accept"), ("Rejected Lichen", "Reject"))
    fill(*({"title": title, "authors": ["Mia Stone"], "decision": word} for title, word in decided))
    assert (
        "sea ice" in repr(lab.server.requests).lower() and "lichen" not in repr(lab.server.requests).lower()
    )
