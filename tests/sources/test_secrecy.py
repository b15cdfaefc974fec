"""Keys go only to their service, and what is private at a source is not kept."""

import re

from paperportal import Report
from paperportal.settings import ServiceSettings
from paperportal.sources import client
from paperportal.sources.table import SERVICES, make_client
from tests.sources.standins import CHALLENGE, Answer, StandIn
from tests.sources.stocking import SOURCES, stock
from tests.sources.works import IDA, Work, many
from tests.support import contents_of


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
