"""Every service, against a stand-in that keeps to its documentation."""

import json
import re

import pytest
from lxml import etree

from paperportal import load_catalog
from tests.sources.stocking import SOURCES, every_service, stock
from tests.sources.works import IDA, Work, many
from tests.support import contents_of


@every_service
def test_every_page_is_fetched_and_an_unchanged_answer_changes_no_byte(lab, service):
    works, lab.server.most = many(7), 3
    stock(lab, service, works)
    assert "## New (7)" in lab.run("fetch").stdout
    assert lab.titles() == sorted(work.title for work in works)
    first = contents_of(lab.fetched)
    assert not re.search(rb"PRIVATE|cited_by", b"".join(first.values()))

    lab.server.items[service].reverse()
    assert lab.run("fetch").stdout == "Nothing is new.\n"
    assert contents_of(lab.fetched) == first

    lab.server.items[service].append(Work("Counting Moss", year=2001, number="0901.00001").at(service))
    lab.run("fetch")
    [before], [after] = first.values(), contents_of(lab.fetched).values()
    assert len(set(before.splitlines()) ^ set(after.splitlines())) == 1


@pytest.mark.parametrize(("service", "count"), [("orcid", 101), ("zotero", 101), ("openalex", 201)])
def test_more_papers_than_a_request_may_ask_for(lab, service, count):
    stock(lab, service, many(count))
    lab.run("fetch")
    assert sum(len(paper["records"]) for paper in lab.export()["papers"]) == count


@pytest.mark.parametrize(
    ("service", "source", "sent"),
    [
        ("openalex", {"person": IDA, "since": 2020}, f"author.orcid:{IDA},from_publication_date:2020-01-01"),
        ("openalex", {"person": "https://openalex.org/A5023888391"}, "author.id:A5023888391"),
        ("openalex", {"venue": "S4306419644"}, "primary_location.source.id:S4306419644"),
        ("crossref", {"person": IDA}, f"orcid:{IDA}"),
        ("crossref", {"venue": "1234-567X"}, "issn:1234-567X"),
        ("crossref", {"institution": "https://ror.org/05c22rx21"}, "ror-id:05c22rx21"),
        ("arxiv", {"venue": "MOSS 2025"}, 'co:"MOSS 2025" OR jr:"MOSS 2025"'),
        ("semanticscholar", {"venue": "MOSS", "since": 2020}, "2020-"),
        ("dblp", {"venue": "conf/moss/moss2025"}, "toc:db/conf/moss/moss2025.bht:"),
        ("zotero", {"library": "users/7/publications"}, "/users/7/publications/items"),
    ],
)
def test_each_kind_of_query(lab, service, source, sent):
    lab.server.most = 1
    stock(lab, service, [*many(2), Work("An Early Count of Moss", year=2010)], **source)
    lab.run("fetch")
    request = lab.server.requests[0]
    assert any(sent in text for text in (request.path, *request.query.values()))
    assert len(lab.titles()) == (2 if "since" in source else 3)


def test_a_person_on_dblp_and_an_institution_by_name_on_crossref(lab):
    record = (
        '<article key="j/1"><author pid="12/345">Ida Noor</author><title>Ferns under Shade.</title></article>'
    )
    lab.server.items["dblp person"] = [record]
    for title, place in (
        ("Counting Moss", "Dept. of Botany, Fjord Institute"),
        ("Sea Ice", "Polar Institute"),
    ):
        author = {"given": "Kai", "family": "Zhou", "affiliation": [{"name": place}]}
        lab.server.items["crossref"].append(Work(title).crossref(author=[author]))
    person, institution = {"person": "https://dblp.org/pid/12/345.html"}, {"institution": "Fjord Institute"}
    lab.configure(sources=[{"service": "dblp", **person}, {"service": "crossref", **institution}])
    lab.run("fetch")
    assert lab.titles() == ["Counting Moss", "Ferns under Shade"]
    assert lab.server.requests[0].path == "/pid/12/345.xml"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ({"service": "orcid", "venue": "MOSS"}, "It answers by person."),
        ({"service": "orcid", "person": "Ida Noor"}, "by no id that ORCID knows"),
        ({"service": "scopus", "person": "1"}, "sources.0.service"),
        ({"service": "openalex", "institution": "Fjord Institute"}, "ROR id"),
        ({"service": "dblp"}, "exactly one of"),
        ({"members": True}, "Add the setting 'members'"),
        ({"url": "papers.bib"}, "the whole address"),
    ],
)
def test_a_wrong_source_is_named_before_any_request(lab, source, words):
    lab.configure(sources=[source])
    assert words in lab.run("fetch", status=1).stderr and lab.server.requests == []


def saved_items(service, files):
    """The works of real replies, for the stand-in to page through."""
    for file in files:
        if service == "arxiv":
            yield from re.findall(r"(?s)<entry>.*?</entry>", file.read_text("utf-8"))
        elif service == "dblp":  # it was saved as XML, and is asked for as JSON
            for info in etree.parse(file).iter("info"):
                authors = [{"@pid": one.get("pid"), "text": one.text} for one in info.iter("author")]
                yield {"info": {one.tag: one.text for one in info} | {"authors": {"author": authors}}}
        else:
            reply = json.loads(file.read_bytes())
            if service == "orcid":
                yield from [group["work-summary"][0] for group in reply.get("group", ())] or [reply]
            elif service == "zotero":
                yield from reply
            elif "notes" in reply:
                yield from ({"readers": ["everyone"], **note} for note in reply["notes"])
            else:
                yield from reply.get("results") or reply.get("data") or reply["message"]["items"]


@pytest.mark.parametrize(
    ("service", "pattern"),
    [
        ("openalex", "list*"), ("crossref", "page*"), ("orcid", "*work*"), ("arxiv", "page*"),
        ("zotero", "items*"),
        ("semanticscholar", "*"), ("dblp", "search*"), ("openreview", "v2*"), ("openreview_v1", "v1*"),
    ],
)  # fmt: skip
def test_real_replies_give_the_same_papers_fetched_as_saved(lab, data, service, pattern):
    files = sorted((data / "replies" / service.removesuffix("_v1")).glob(pattern))
    lab.server.items[service] = list(saved_items(service, files))
    lab.server.most = len(lab.server.items[service]) // 2
    lab.configure(sources=[{"service": service, **SOURCES[service]}])
    lab.run("fetch")

    def facts(catalog):
        return {
            (p.title, p.year, p.venue, p.abstract, p.doi, *(a.name for a in p.authors))
            for p in catalog.papers
        }

    assert facts(load_catalog(lab.fetched)) == facts(load_catalog(files))
