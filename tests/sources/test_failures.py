"""A service that fails, is slow or sends too much."""

import itertools
import json
import threading

import pytest

from paperportal.sources import client
from tests.sources.standins import CHALLENGE, Answer
from tests.sources.stocking import every_service, stock
from tests.sources.works import IDA, Work, many
from tests.support import contents_of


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
