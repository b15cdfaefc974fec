"""Every service, against a stand-in that keeps to its documentation, and fails as services do."""

import itertools
import json
import re
import threading

import pytest
from lxml import etree

from paperportal import Report, load_catalog
from paperportal.settings import ServiceSettings
from paperportal.sources import client
from paperportal.sources.table import SERVICES, make_client
from tests.sources.standins import CHALLENGE, Answer, StandIn
from tests.sources.works import IDA, Work, many
from tests.support import contents_of

SOURCES = {
    "openalex": {"institution": "https://ror.org/05c22rx21"},
    "crossref": {"venue": "Journal of Moss"},
    "orcid": {"person": f"https://orcid.org/{IDA}"},
    "arxiv": {"person": "Ida Noor"},
    "semanticscholar": {"person": "https://www.semanticscholar.org/author/Ida-Noor/1723755"},
    "zotero": {"library": "https://www.zotero.org/groups/4711/moss_lab/collections/AB12CD34"},
    "dblp": {"venue": "https://dblp.org/db/conf/moss/index.html"},
    "openreview": {"venue": "MOSS.cc/2025/Conference"},
    "openreview_v1": {"person": "~Ida_Noor1"},
}
every_service = pytest.mark.parametrize("service", SERVICES)


def stock(lab, service, works, **source):
    lab.server.items[service] = [work.at(service) for work in works]
    lab.configure(sources=[{"service": service, **(source or SOURCES[service])}])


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


@every_service
def test_a_failure_keeps_the_last_good_file_and_says_what_to_do(lab, service):
    server = lab.server
    stock(lab, service, many(5))
    lab.run("fetch")
    good, server.most = contents_of(lab.fetched), 2
    server.items[service].append(Work("Counting Moss").at(service))

    def whole(request):
        return getattr(server, service.removesuffix("_v1"))(request, server.items[service])

    def halved(request):
        body = whole(request).body
        return Answer((body if isinstance(body, bytes) else json.dumps(body).encode())[:-20])

    troubles = [
        ("fetch-limited", lambda request: Answer({"error": "slow down"}, 429)),
        ("fetch-limited", lambda request: Answer(b"", 429, {"Retry-After": 86400})),
        ("fetch-down", lambda request: Answer(b"oops", 500)),
        ("fetch-challenge", lambda request: Answer(CHALLENGE)),
        ("fetch-challenge", lambda request: Answer(CHALLENGE, 500)),
        ("fetch-challenge", lambda request: Answer({"name": "ChallengeRequiredError"}, 403)),
        ("fetch-unreachable", lambda request: Answer(whole(request).body, cut=True)),
        ("fetch-incomplete", halved),
        ("fetch-incomplete", lambda request: Answer(b"")),
        ("fetch-incomplete", lambda request: Answer({"maintenance": True})),
        ("fetch-refused", lambda request: Answer(b"", 404)),
    ]
    for code, trouble in troubles:
        server.requests.clear()
        # After a good first page, so that half an answer is in hand.
        server.trouble = lambda request, trouble=trouble: len(server.requests) > 1 and trouble(request)
        result = lab.run("fetch", status=1)
        assert f"[{code}]" in result.stderr and "The last good file stays." in result.stderr
        assert "## Failed (1)" in result.stdout and contents_of(lab.fetched) == good
        assert len(server.requests) <= 2 + client.RETRIES

    server.trouble, server.stuck = lambda request: None, True
    assert "[fetch-incomplete]" in lab.run("fetch", status=1).stderr
    server.stuck, server.items[service] = False, []
    assert "[fetch-shrank]" in lab.run("fetch", status=1).stderr
    assert contents_of(lab.fetched) == good


def test_a_source_that_shrank_is_taken_once_that_is_confirmed(lab):
    stock(lab, "zotero", many(9))
    lab.run("fetch")
    stock(lab, "zotero", many(4))
    assert "now has 4 papers, where it had 9" in lab.run("fetch", status=1).stderr
    assert "## Gone (5)" in lab.run("fetch", "--allow-removals").stdout


def test_a_failing_service_is_asked_for_one_member_only_and_stops_no_other(lab):
    lab.write("members.csv", f"name,orcid\nIda Noor,{IDA}\nKai Zhou,0000-0003-1444-9135\n")
    lab.configure(
        members="members.csv", sources=[{"service": "openalex", "members": True}, {"members": True}]
    )
    lab.server.items["orcid"] = [Work("Counting Moss").orcid_work()]
    lab.server.trouble = lambda request: request.service == "openalex" and Answer(CHALLENGE)
    assert "in a browser" in lab.run("fetch", status=1).stderr
    assert len(lab.server.asked("openalex")) == 1 and lab.titles() == ["Counting Moss"]


@pytest.mark.parametrize("wish", [Answer(b"", 429, {"Retry-After": 1}), Answer([], 200, {"Backoff": 1})])
def test_a_pause_that_is_asked_for_is_kept(lab, wish):
    lab.server.items["zotero"] = [Work("Counting Moss").zotero()]
    lab.configure(sources=[{"service": "zotero", "library": f"groups/{n}"} for n in (1, 2)])
    lab.server.trouble = lambda request: len(lab.server.requests) == 1 and wish
    lab.run("fetch", status=int(wish.status == 200))
    first, second, *_ = lab.server.requests
    assert second.time - first.time >= 1 and lab.titles() == ["Counting Moss"]


def test_requests_and_retries_keep_the_services_pace(lab):
    lab.server.items["arxiv"], lab.server.most = [work.arxiv() for work in many(3)], 1
    paced = {"arxiv": {"address": f"{lab.server.address}/arxiv", "pause": 0.1}}
    lab.configure(sources=[{"service": "arxiv", "person": "Ida Noor"}], services=paced)
    lab.server.trouble = lambda request: len(lab.server.requests) == 2 and Answer(b"", 503)
    lab.run("fetch")
    gaps = [later.time - earlier.time for earlier, later in itertools.pairwise(lab.server.requests)]
    assert len(gaps) == 3 and min(gaps) >= 0.1


def test_replies_past_the_limits_are_refused(lab, monkeypatch):
    stock(lab, "openalex", many(3))
    lab.server.trouble = lambda request: Answer(
        {"meta": {"count": 9_000_000, "next_cursor": "a"}, "results": []}
    )
    assert "9,000,000 items" in lab.run("fetch", status=1).stderr
    monkeypatch.setattr(client, "MAX_BYTES", 1000)
    lab.server.trouble = lambda request: Answer(b" " * 2000)
    assert "[fetch-limit]" in lab.run("fetch", status=1).stderr


def test_a_silent_service_is_given_up(lab, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.02)
    stock(lab, "orcid", many(1))
    over = threading.Event()
    lab.server.trouble = lambda request: over.wait(30) and None
    assert "[fetch-unreachable]" in lab.run("fetch", status=1).stderr
    over.set()


def test_a_plain_file_that_is_cut_short_is_refused(lab):
    whole = json.dumps([{"title": work.title, "authors": work.authors} for work in many(3)]).encode()
    lab.server.items["files"] = [Answer(whole[:-20])]
    lab.configure(sources=[{"url": f"{lab.server.address}/files/papers.json"}])
    lab.run("fetch", status=1)
    assert not lab.fetched.exists()


def test_a_mirror_is_given_no_key(monkeypatch):
    monkeypatch.setenv("ZOTERO_API_KEY", "secret-key")
    mirror = make_client("zotero", {"zotero": ServiceSettings(address="https://mirror.invalid")}, Report())
    assert "secret-key" not in repr(vars(mirror))


def test_the_owners_listing_can_turn_down_a_fetched_paper(lab):
    stock(lab, "zotero", [Work("Counting Moss"), Work("Sea Ice")])
    lab.write("content/listings/own.csv", "title,decision\nSea Ice,Withdrawn\nFerns under Shade,Accept\n")
    lab.run("fetch")
    assert lab.titles() == ["Counting Moss", "Ferns under Shade"]


def test_keys_go_to_their_own_service_and_nowhere_else(lab, monkeypatch):
    owners = {
        variable: [name for name, other in SERVICES.items() if variable in (*other.keys, *other.login)]
        for service in SERVICES.values()
        for variable in (*service.keys, *service.login)
    }
    for variable in owners:
        monkeypatch.setenv(variable, f"secret-{variable}")
    for service in SERVICES:
        lab.server.items[service] = [work.at(service) for work in many(2)]
    lab.server.items["files"] = [Answer(b"title,authors\nCounting Moss,Ida Noor\n")]
    sources = [{"service": service, **source} for service, source in SOURCES.items()]
    lab.configure(sources=[*sources, {"url": f"{lab.server.address}/files/a.csv"}])
    said = lab.run("fetch").output
    for variable, names in owners.items():
        assert {one.service for one in lab.server.requests if f"secret-{variable}" in repr(one)} == set(names)

    lab.server.trouble = lambda request: Answer(
        {"message": f"bad: {request.query} {request.headers} {request.body}"[-190:].replace('"', "")}, 401
    )
    said += lab.run("fetch", status=1).output
    with StandIn() as elsewhere:
        moved = {"Location": f"{elsewhere.address}/files/x"}
        lab.server.trouble = lambda request: request.service != "files" and Answer(b"", 307, moved)
        said += lab.run("fetch", status=1).output
        assert elsewhere.requests == []
    assert client.HIDDEN in said and "secret-" not in said
    assert not any(b"secret-" in content for content in contents_of(lab.folder).values())


def test_a_next_page_on_another_host_is_not_followed_but_a_merged_record_is(lab):
    with StandIn() as elsewhere:
        stock(lab, "zotero", many(1))
        link = {"Link": f'<{elsewhere.address}/zotero/groups/1/items/top>; rel="next"'}
        lab.server.trouble = lambda request: Answer(lab.server.items["zotero"], headers=link)
        assert "[fetch-redirect]" in lab.run("fetch", status=1).stderr and elsewhere.requests == []
    stock(lab, "orcid", many(1), person="0000-0003-1444-9135")
    lab.server.trouble = lambda one: (
        "1444" in one.path
        and Answer(b"", 301, {"Location": "/orcid" + one.path.replace("0000-0003-1444-9135", IDA)})
    )
    lab.run("fetch")
    assert len(lab.titles()) == 1


def test_only_what_everyone_may_read_is_kept_from_a_login(lab):
    chairs = ["MOSS.cc/2025/Conference"]
    lab.server.items["openreview"] = [
        Work("Counting Moss").openreview(abstract={"value": "PRIVATE abstract.", "readers": chairs}),
        Work("A PRIVATE Submission").openreview(readers=chairs),
        Work("A Paper by PRIVATE Authors").openreview(authors={"value": ["Ida Noor"], "readers": chairs}),
        Work("A PRIVATE Rejection").openreview(venueid={"value": f"{chairs[0]}/Rejected_Submission"}),
    ]
    lab.configure(sources=[{"service": "openreview", "person": "~Ida_Noor1"}])
    assert "PRIVATE" not in lab.run("fetch").output
    assert lab.titles() == ["Counting Moss"] and b"PRIVATE" not in b"".join(contents_of(lab.fetched).values())


def test_a_published_sheet_is_read_by_its_settings_and_loses_what_is_private(lab):
    sheet = "Our title,Authors,E-mail,Decision\nCounting Moss,Ida Noor,ida@example.org,Accept\n"
    sheet += "Sea Ice,Kai Zhou,,Reject\n"
    with StandIn() as store:
        store.items["files"] = [Answer(sheet.encode(), headers={"Content-Type": "text/csv"})]
        lab.server.items["files"] = [Answer(b"", 307, {"Location": f"{store.address}/files/x"})]
        url = f"{lab.server.address}/files/SHARED-LINK/pub?output=csv"
        lab.configure(
            sources=[{"url": url, "name": "Our sheet", "read": {"columns": {"title": "Our title"}}}]
        )
        said = lab.run("fetch").output
        good = (lab.fetched / "our-sheet.jsonl").read_bytes()
        assert lab.titles() == ["Counting Moss"] and not re.search(b"example.org|Sea Ice", good)
        for body in (
            b"<html><title>Sign in - Accounts</title><p>Use your account</p></html>",
            CHALLENGE,
            b"",
        ):
            store.items["files"] = [Answer(body, headers={"Content-Type": "text/html"})]
            said += lab.run("fetch", status=1).output
    assert (lab.fetched / "our-sheet.jsonl").read_bytes() == good and "SHARED-LINK" not in said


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
