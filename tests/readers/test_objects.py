import json

import pytest

MOTHS = {"title": "Counting Moths", "authors": ["Ida Noor", "Kai Zhou"]}
POOLS = {"title": "Tide Pools", "authors": ["Ada Lim"]}
BOTH = ["Counting Moths", "Tide Pools"]


def note(key, title, venue_id, venue, **more):
    content = {"title": title, "authors": ["Ida Noor"], "venueid": venue_id, "venue": venue, **more}
    return {"id": key, "forum": key, "content": {name: {"value": value} for name, value in content.items()}}


@pytest.mark.parametrize(
    "document",
    [
        [MOTHS, POOLS],
        {"count": 2, "data": {"results": [MOTHS, POOLS]}},
        {"title": "Small Things", "description": "A workshop.", "papers": [MOTHS, POOLS]},
        {"a1": MOTHS, "b2": POOLS},
        {"2024": [MOTHS], "2025": [POOLS]},
        {"edges": [{"node": MOTHS}, {"node": POOLS}]},
        {"data": [{"id": 1, "attributes": MOTHS}, {"id": 2, "attributes": POOLS}]},
        {"menu": [{"title": "Home"}], "people": [{"name": "Ida Noor"}], "items": [MOTHS, POOLS]},
        [{**MOTHS, "references": [{"title": "Cited", "authors": ["Bo Chen"]}]}, POOLS],
        [{"Paper Title": "Counting Moths", "Author Names": "Ida Noor"}, {"paperTitle": "Tide Pools"}],
        [{"title": "Counting Moths"}, {"title": "Tide Pools"}],
        {"message": {"items": [{"title": [title], "author": [{"family": "Noor"}]} for title in BOTH]}},
        {"columns": ["title", "authors"], "data": [[title, "Ida Noor"] for title in BOTH]},
        [["title", "authors"], *([title, "Ida Noor"] for title in BOTH)],
        {"title": dict(enumerate(BOTH)), "authors": {0: "Ida Noor", 1: "Ada Lim"}},
    ],
)
def test_papers_are_found_however_they_are_wrapped(read, document):
    reading = read("a.json", document)
    assert (reading.titles, reading.reasons) == (BOTH, [])


def test_a_group_passes_on_what_it_says_of_its_papers(read):
    session = {"title": "Bugs", "start": "2026-07-07T09:00", "room": "Hall A", "papers": [MOTHS]}
    reading = read("a.json", {"conference": "Small Things", "sessions": [session], "rejected": [POOLS]})
    first = reading.first
    assert (first.venue, first.session, first.room) == ("Small Things", "Bugs", "Hall A")
    assert (reading.titles, reading.reasons) == (["Counting Moths"], ["not accepted: rejected"])


def test_openreview_publishes_only_accepted_submissions(read):
    venue = "Small.org/2025/Conference"
    ids = ["someone@example.org"]
    notes = [
        note("aaaaaa1", "Counting Moths", venue, "Small 2025 spotlight", pdf="/pdf/1.pdf", authorids=ids),
        note("aaaaaa2", "Turned Down", f"{venue}/Rejected_Submission", "Submitted to Small 2025"),
        note("aaaaaa3", "Taken Back", f"{venue}/Withdrawn_Submission", "Small 2025 Withdrawn Submission"),
        note("aaaaaa4", "Waiting", f"{venue}/Submission", "Small 2025 Conference Submission"),
        {"id": "r1", "forum": "aaaaaa1", "replyto": "aaaaaa1", "content": {"summary": {"value": "Dull."}}},
        {"id": "r2", "forum": "aaaaaa1", "replyto": "r1", "content": {"title": {"value": "Dull indeed"}}},
    ]
    reading = read("a.json", {"notes": notes, "count": 6})
    first = reading.first
    assert (reading.titles, len(reading.reasons), reading.warnings) == (["Counting Moths"], 5, [])
    assert (first.venue, first.year, first.decision) == ("Small 2025", 2025, "Spotlight")
    assert [link.url for link in first.links] == [
        "https://openreview.net/pdf/1.pdf",
        "https://openreview.net/forum?id=aaaaaa1",
    ]
    assert "Dull" not in repr(reading.listing)
    assert "someone" not in repr(reading.listing)


def test_openreview_authors_may_be_objects(read):
    authors = [
        {"fullname": "Ida Noor", "username": "~Ida_Noor1"},
        {"fullname": "Kai Zhou", "username": "k@x.org"},
    ]
    first = read("a.json", [note("aaaaaa1", "Moths", "S/2025/Conference", "S", authors=authors)]).first
    assert [author.ids for author in first.authors] == [("openreview:~Ida_Noor1",), ()]


def test_openreview_1_keeps_decisions_in_replies(read):
    def submission(key, paper, **more):
        return {
            "id": key,
            "forum": key,
            "invitation": "S/2020/Conference/-/Blind_Submission",
            "content": paper,
            **more,
        }

    def decision(key, word):
        return {
            "id": f"d{key}",
            "forum": key,
            "replyto": key,
            "content": {"title": "Decision", "decision": word},
        }

    notes = [
        submission("aaaaaa1", MOTHS, details={"replies": [decision("aaaaaa1", "Accept (Talk)")]}),
        submission("aaaaaa2", POOLS),
        decision("aaaaaa2", "Reject"),
        submission("aaaaaa3", {**POOLS, "title": "Never Decided"}),
    ]
    reading = read("a.json", notes)
    assert (reading.titles, reading.first.decision, reading.first.year) == (["Counting Moths"], "Talk", 2020)


def test_hotcrp_publishes_only_accepted_submissions(read):
    authors = [{"email": "i@example.org", "first": "Ida", "last": "Noor", "affiliation": "Fjord Lab"}]
    papers = [
        {
            "pid": 1,
            "title": "Counting Moths",
            "status": "accepted",
            "decision": "Accepted",
            "submitted": True,
        },
        {"pid": 2, "title": "Turned Down", "status": "rejected", "decision": "Rejected", "submitted": True},
        {"pid": 3, "title": "Waiting", "status": "submitted", "submitted": True},
        {"pid": 4, "title": "Taken Back", "withdrawn": True, "decision": "Accepted"},
        {"pid": 5, "title": "Half Done", "draft": True},
    ]
    extra = {
        "authors": authors,
        "submission": {"mimetype": "application/pdf", "pages": 9},
        "topics": {"Bugs": True},
    }
    reading = read("a.json", [{**paper, **extra} for paper in papers])
    assert (reading.titles, len(reading.reasons)) == (["Counting Moths"], 4)
    assert (reading.first.topic, reading.first.authors[0].affiliations) == ("Bugs", ("Fjord Lab",))


def test_paper_copilot_lists_affiliations_in_the_order_of_profiles(record):
    first = record(
        author="Ida Noor;Kai Zhou",
        authorids="~Ida_Noor1;~Kai_Zhou2",
        or_profile="~Kai_Zhou2;~Ida_Noor1",
        aff="Reef Lab;Fjord Lab",
        orcid="0000-0002-1825-0097;",
        rating="3;8",
    )
    assert [(author.affiliations, author.ids) for author in first.authors] == [
        (("Fjord Lab",), ("openreview:~Ida_Noor1",)),
        (("Reef Lab",), ("openreview:~Kai_Zhou2", "orcid:0000-0002-1825-0097")),
    ]


def test_the_feed_of_a_virtual_conference_site(read):
    event = {
        "id": 7,
        "name": "Counting Moths",
        "authors": [{"id": 3, "fullname": "Ida Noor", "institution": "Fjord Lab"}],
        "eventtype": "Poster",
        "decision": "Accept (spotlight)",
        "room_name": "Hall A",
        "virtualsite_url": "/virtual/2025/poster/7",
        "sourceurl": "https://openreview.net/group?id=ICML.cc/2025/Conference",
        "starttime": "2025-07-15T11:00:00-07:00",
        "eventmedia": [
            {"name": "Slides", "file": "/media/7.pdf", "visible": True},
            {"name": "Video", "uri": "https://example.org/private", "visible": False},
        ],
    }
    reading = read("a.json", {"count": 2, "results": [event, {**event, "eventtype": "Invited Talk"}]})
    first = reading.first
    assert (first.venue, first.year, first.room, first.decision) == ("ICML", 2025, "Hall A", "Spotlight")
    assert [link.url for link in first.links] == [
        "https://icml.cc/virtual/2025/poster/7",
        "https://icml.cc/media/7.pdf",
    ]
    assert reading.reasons == ["not a paper: Invited Talk"]


def test_csl_names_and_dates(record):
    authors = [
        {"given": "Femke", "non-dropping-particle": "van der", "family": "Berg"},
        {"literal": "Moth Lab"},
    ]
    first = record(author=authors, issued={"date-parts": [["2025", 3]]}, type="article-journal", page="3–9")
    assert [(a.name.family, a.name.organisation) for a in first.authors] == [
        ("van der Berg", False),
        ("Moth Lab", True),
    ]
    assert (first.date, first.kind, first.pages) == ("2025-03", "article", "3-9")


@pytest.mark.parametrize("indent", [None, 2])
def test_one_broken_object_costs_one_record(read, indent):
    text = json.dumps([MOTHS, {"title": "Bro'ken", "authors": []}, POOLS], indent=indent).replace("'", '"')
    reading = read("a.json", text)
    assert (reading.titles, reading.records[1].source.index) == (BOTH, 2)
    assert reading.warnings == [("broken-record", 9 if indent else 1)]


def test_a_download_that_stopped_early_is_warned_of(read):
    text = json.dumps([MOTHS, POOLS], indent=2)
    assert [code for code, _ in read("a.json", text[:-30]).warnings] == ["broken-record"]
    assert [code for code, _ in read("a.json", text[:-1]).warnings] == ["broken-record"]


def test_json_kept_by_hand_may_have_comments_and_last_commas(read):
    text = '// papers\n[\n{"title": "A // B, ]", /* x */ "authors": ["Ida Noor",],},\n]'
    reading = read("a.json", text)
    assert (reading.titles, reading.first.source.line, reading.warnings) == (["A // B, ]"], 3, [])


def test_broken_json_lines_keep_their_places(read):
    lines = [
        '{"title": "Bro',
        json.dumps(MOTHS),
        "",
        "42",
        '{"year": 2025}',
        json.dumps({**POOLS, "x": float("nan")}),
    ]
    reading = read("a.jsonl", "\n".join(lines))
    assert [(record.source.index, record.source.line) for record in reading.records] == [(1, 2), (4, 6)]
    assert reading.warnings == [("broken-record", 1), ("broken-record", 4), ("no-title", 5)]


def test_yaml_scalars_stay_text_and_anchors_are_followed(read):
    text = "base: &base {year: 2025}\npapers:\n- <<: *base\n  id: 010\n  title: Yes\n"
    text += "  authors: [{first: Kai, last: No}]\n"
    reading = read("a.yml", text)
    assert (reading.titles, reading.names) == (["Yes"], ["Kai No"])
    assert (reading.first.source.id, reading.first.year) == ("010", 2025)


def test_one_broken_yaml_item_costs_one_record(read):
    reading = read("a.yml", "- title: Counting Moths\n- title: Bad: colon\n- title: Tide Pools\n")
    assert (reading.titles, reading.warnings) == (BOTH, [("broken-record", 2)])


def test_aclpub2_names_have_three_parts_and_a_decision_may_name_a_venue(read):
    item = "- title: {}\n  file: 1.pdf\n  decision: {}\n  attributes: {{paper_type: long}}\n  authors:\n"
    author = "  - {first_name: Ida, middle_name: B., last_name: Noor, emails: i@example.org}\n"
    text = item.format("Counting Moths", "EACL") + author + item.format("Tide Pools", "toMain") + author
    reading = read("papers.yml", text)
    assert (reading.titles, reading.names, reading.first.links) == (BOTH, ["Ida B. Noor"], ())


def test_a_post_is_one_paper(read):
    text = (
        "---\ntitle: Counting Moths\nauthor:\n- given: Ida\n  family: Noor\nlayout: inproceedings\nmonth: 0\n"
        "date: 2025-10-06\npage: 3-9\nsoftware: https://example.org/code\n"
        "extras:\n- label: Supplementary PDF\n  link: https://example.org/s.pdf\n---\n"
    )
    first = read("2025-10-06-noor25a.md", text).first
    assert (first.date, first.pages) == ("2025-10-06", "3-9")
    assert [link.kind for link in first.links] == ["code", "supplement"]


def test_plain_xml_with_recognisable_names(read):
    text = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><dblp><r><inproceedings key="c/1">'
        '<author pid="1">Zo&eacute; Noor</author><author>Kai Zhou</author>'
        "<title>Counting <i>Moths</i></title></inproceedings></r></dblp>"
    )
    reading = read("a.xml", text)
    assert (reading.titles, reading.names) == (["Counting Moths"], ["Zoé Noor", "Kai Zhou"])


def test_anthology_maths_ids_and_links(read):
    paper = (
        '<paper id="1"><title><tex-math>k</tex-math>-Moths & Co</title><url>2025.small-1.1</url>'
        '<author id="ida-noor" orcid="0000-0002-1825-0097"><first>Ida</first><last>Noor</last></author>'
        '<attachment type="poster">p.pdf</attachment><award>Best Moth</award></paper>'
        '<paper id="2"><title>Gone</title><retracted date="2025-01-01"/></paper>'
    )
    reading = read("a.xml", f'<collection id="x"><volume id="1">{paper}</volume></collection>')
    first = reading.first
    assert (reading.titles, first.award) == (["$k$-Moths & Co", "Gone"], "Best Moth")
    assert first.authors[0].ids == ("orcid:0000-0002-1825-0097", "acl:ida-noor")
    assert [link.kind for link in first.links] == ["pdf", "page", "poster"]
