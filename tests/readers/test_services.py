"""Replies of bibliographic services, and the formats of indexes and review systems."""

import json

import pytest

from paperportal import load_catalog
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings

CROSSREF = {
    "DOI": "10.5555/reeds",
    "type": "proceedings-article",
    "title": ["Counting Reeds"],
    "subtitle": ["A Census by Ear"],
    "author": [{"given": "Tamsin", "family": "Oke", "ORCID": "https://orcid.org/0000-0002-1825-0097"}],
    "editor": [{"given": "Nora", "family": "Vale"}],
    "container-title": ["Notes on Wetlands", "Advances in Ponds"],
    "event": {"name": "Pond Days 2025"},
    "abstract": "<jats:title>Abstract</jats:title><jats:sec><jats:title>Aim</jats:title>"
    "<jats:p>We count reeds.</jats:p></jats:sec>",
    "issued": {"date-parts": [[2025, 3]]},
    "reference": [{"article-title": "A Cited Study", "author": "Brill", "year": "1988"}],
}
OPENALEX = {
    "id": "https://openalex.org/W7",
    "title": "Counting Reeds",
    "type": "article",
    "publication_year": 2025,
    "publication_date": "2025-01-01",
    "authorships": [{"author": {"display_name": "T. Oak"}, "raw_author_name": "Tamsin Oke"}],
    "primary_location": {"source": None, "raw_source_name": "Pond Days", "raw_type": "proceedings-article"},
    "abstract_inverted_index": {"Abstract": [0], "We": [1], "count": [2, 4], "and": [3], "reeds.": [5]},
    "biblio": {"first_page": "e7", "last_page": "e7"},
}
DBLP_HIT = {
    "info": {
        "authors": {"author": {"@pid": "12/345-2", "text": "Tamsin Oke 0002"}},
        "title": "Counting Reeds.",
        "venue": "POND (2)",
        "year": "2025",
        "type": "Conference and Workshop Papers",
        "key": "conf/pond/Oke25",
    }
}
ZOTERO = {
    "key": "AB12CD34",
    "data": {
        "itemType": "conferencePaper",
        "title": "Counting Reeds",
        "creators": [
            {"creatorType": "editor", "firstName": "Nora", "lastName": "Vale"},
            {"creatorType": "author", "firstName": "Tamsin", "lastName": "Oke"},
            {"creatorType": "translator", "firstName": "Piet", "lastName": "Lomax"},
        ],
        "conferenceName": "Pond Days",
        "extra": "DOI: 10.5555/reeds\nAsk Piet whether this is any good",
    },
}
MEDLINE = """PMID- 1
DP  - 2024 Nov-Dec
TI  - [Counting reeds by
      ear].
PG  - 1298-304
FAU - Oke, Tamsin
AU  - Oke T
AUID- ORCID: 0000-0002-1825-0097
AD  - Marsh Institute.
CN  - Reed Study Group
FIR - Lomax, Piet
AD  - Heron College.
PT  - Journal Article
PT  - Retracted Publication
MH  - *Poaceae/growth & development
"""
PUBMED_XML = """<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID>
<Article><ArticleTitle>Counting reeds.</ArticleTitle></Article>
<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"/></CommentsCorrectionsList>
</MedlineCitation></PubmedArticle></PubmedArticleSet>"""
DBLP_PERSON = """<dblpperson name="Tamsin Oke"><person key="homepages/1"><author>Tamsin Oke</author></person>
<r><article key="journals/pond/Oke25" publtype="withdrawn"><author pid="1/2">Tamsin Oke</author>
<title>Counting <i>Reeds</i>.</title><journal>Ponds</journal><year>2025</year></article></r>
<r><proceedings key="conf/pond/2025"><editor>Tamsin Oke</editor><title>Pond Days</title></proceedings></r>
</dblpperson>"""


def crossref_reply(*works):
    return {"status": "ok", "message-type": "work-list", "message": {"items": list(works)}}


def test_crossref_gives_the_work_and_never_one_that_it_cites(read):
    anonymous = {key: value for key, value in CROSSREF.items() if key not in ("author", "subtitle")}
    issue = {"DOI": "10.5555/issue", "type": "journal-issue", "container-title": ["Ponds"]}
    reading = read("a.json", crossref_reply(CROSSREF, anonymous, issue))
    first = reading.first
    assert reading.titles == ["Counting Reeds: A Census by Ear", "Counting Reeds"]
    assert (reading.names, [name.full for name in first.editors]) == (["Tamsin Oke"], ["Nora Vale"])
    assert first.authors[0].ids == ("orcid:0000-0002-1825-0097",)
    assert (first.venue, first.date, first.abstract) == ("Pond Days 2025", "2025-03", "Aim: We count reeds.")
    assert (first.proceedings, first.series) == ("Advances in Ponds", "Notes on Wetlands")
    assert reading.reasons == ["not a paper: journal issue"]
    assert "Cited" not in repr(reading.listing)


def test_openalex_gives_printed_names_and_rebuilds_the_abstract(read):
    reading = read("a.json", {"meta": {"count": 1}, "results": [OPENALEX]})
    first = reading.first
    assert (reading.names, first.abstract) == (["Tamsin Oke"], "We count and count reeds.")
    assert (first.kind, first.venue, first.pages) == ("conference", "Pond Days", "e7")
    assert (first.year, first.date) == (2025, "")


def test_a_dblp_hit_with_one_author(read):
    reading = read("a.json", {"result": {"status": {"@code": "200"}, "hits": {"hit": [DBLP_HIT]}}})
    assert (reading.titles, reading.names, reading.first.venue) == (
        ["Counting Reeds"],
        ["Tamsin Oke"],
        "POND",
    )
    assert "dblp:12/345-2" in reading.first.authors[0].ids


def test_a_dblp_person_has_papers_and_edited_volumes(read):
    reading = read("a.xml", DBLP_PERSON)
    assert (reading.titles, reading.reasons) == (["Counting Reeds"], ["not a paper: an edited volume"])


def test_zotero_keeps_roles_apart_and_notes_private(read):
    note = {"key": "N", "data": {"itemType": "note", "version": 1, "note": "Ask Piet"}}
    reading = read("a.json", [ZOTERO, note])
    assert (reading.names, [name.full for name in reading.first.editors]) == (["Tamsin Oke"], ["Nora Vale"])
    assert (reading.first.doi, reading.reasons) == ("10.5555/reeds", ["not a paper: note"])
    assert "Piet" not in repr(reading.listing)


def test_the_works_of_several_services_may_share_a_file_with_plain_records(read):
    plain = {"title": "Tide Pools", "authors": ["Tamsin Oke"]}
    reading = read("a.jsonl", "\n".join(map(json.dumps, [CROSSREF, plain, OPENALEX, DBLP_HIT, ZOTERO])))
    assert [[author.name.full for author in record.authors] for record in reading.records] == [
        ["Tamsin Oke"]
    ] * 5
    assert not reading.report.diagnostics


def test_columns_overrule_a_known_reader(read):
    work = CROSSREF | {"group-title": "Wetlands"}
    first = read("a.json", [work], columns={"track": "group-title"}).first
    assert (first.track, first.title) == ("Wetlands", "Counting Reeds: A Census by Ear")


def test_guessing_keys_is_said(read):
    reading = read("a.json", [{"name": "Counting Reeds", "writers": ["Tamsin Oke"]}])
    assert reading.notes == ["no known format, so keys are guessed: authors from writers; title from name"]


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("a.json", [CROSSREF | {"updated-by": [{"type": "retraction", "DOI": "10.5555/n"}]}], "retracted"),
        ("a.json", [CROSSREF | {"title": ["RETRACTED ARTICLE: Counting Reeds"]}], "retracted"),
        ("a.json", [CROSSREF | {"update-to": [{"type": "retraction", "DOI": "10.5555/other"}]}], ""),
        ("a.json", [CROSSREF | {"updated-by": [{"type": "correction", "DOI": "10.5555/n"}]}], ""),
        ("a.json", [OPENALEX | {"is_retracted": True}], "retracted"),
        ("some-retracted.nbib", MEDLINE, "retracted"),
        ("a.ris", "TY  - JOUR\nTI  - RETRACTED: Counting Reeds\nDO  - 10.5555/r\nER  - \n", "retracted"),
        ("a.bib", "@article{a, title = {Retracted: Counting Reeds}, doi = {10.5555/r}}", "retracted"),
        ("a.xml", PUBMED_XML, "retracted"),
        ("a.xml", DBLP_PERSON, "withdrawn"),
    ],
)
def test_a_work_that_was_taken_back_is_marked(tmp_path, name, content, status):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    [paper] = load_catalog(tmp_path / name).papers
    assert (paper.title[:14].lower(), paper.status) == ("counting reeds", status)


@pytest.mark.parametrize(("kind", "status"), [("article", "withdrawn"), ("preprint", "")])
def test_a_status_survives_merging_unless_it_is_only_the_preprints(tmp_path, kind, status):
    plain = {"title": "Counting Reeds", "authors": ["Tamsin Oke"], "venue": "Ponds", "year": 2025}
    marked = DBLP_PERSON if kind == "article" else DBLP_PERSON.replace(">Ponds<", ">CoRR<")
    (tmp_path / "a.json").write_text(json.dumps([plain]), "utf-8")
    (tmp_path / "b.xml").write_text(marked, "utf-8")
    [paper] = load_catalog(tmp_path).papers
    assert (len(paper.records), paper.status) == (2, status)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"status": "failed", "message-type": "validation-failure", "message": [{"message": "Bad"}]}, "Bad"),
        ({"error": "Invalid query parameters error.", "message": "No such filter"}, "No such filter"),
        ({"result": {"status": {"@code": "500", "text": "Query failed"}}}, "Query failed"),
        ('<result><status code="500">Query failed</status></result>', "Query failed"),
        ({"name": "ChallengeRequiredError", "message": "Verify first", "status": 403}, "403"),
        (json.dumps(crossref_reply(CROSSREF)) + '\n{"error": "Too many requests"}', "Too many"),
    ],
)
def test_a_saved_error_is_no_paper(refusal, content, words):
    error = refusal("reply.txt", content)
    assert error.code == "error-page"
    assert words in error.message


def test_medline_ties_addresses_to_authors_and_undoes_its_conventions(read):
    first = read("a.nbib", MEDLINE).first
    assert (first.title, first.pages, first.keywords) == ("Counting reeds by ear", "1298-1304", ("Poaceae",))
    assert (first.year, first.date) == (2024, "")
    assert [(a.name.full, a.affiliations, a.ids) for a in first.authors] == [
        ("Tamsin Oke", ("Marsh Institute.",), ("orcid:0000-0002-1825-0097",)),
        ("Reed Study Group", (), ()),
    ]


def openreview_note(venue, venue_id, domain="Pond.org/2026/Workshop/Reeds"):
    content = {
        "title": f"Reeds at {venue_id}",
        "authors": ["Tamsin Oke"],
        "venue": venue,
        "venueid": venue_id,
    }
    wrapped = {name: {"value": value} for name, value in content.items()}
    return {"id": f"a{len(venue_id)}", "domain": domain, "content": wrapped}


@pytest.mark.parametrize(
    ("printed", "domain", "shown"),
    [
        ("Pond 2026 BestPaper", "Pond.org/2026/Conference", ("Pond 2026", "", "Best Paper")),
        ("Pond 2026 LongOral", "Pond.org/2026/Conference", ("Pond 2026", "Oral", "")),
        ("Pond 2026 Findings", "Pond.org/2026/Conference", ("Pond 2026", "Findings", "")),
        ("Pond 2026 Reeds", "Pond.org/2026/Workshop/Reeds", ("Pond 2026 Reeds", "", "")),
        ("Pond 2026 Workshop on Rushes", "Pond.org/2026/WR", ("Pond 2026 Workshop on Rushes", "", "")),
        ("Accepted by TOP", "TOP", ("TOP", "", "")),
    ],
)
def test_an_openreview_venue_is_shown_without_its_decision(read, printed, domain, shown):
    first = read("a.json", {"notes": [openreview_note(printed, domain, domain)]}).first
    assert (first.venue, first.decision, first.award) == shown


def test_an_openreview_note_at_any_stage_is_left_out(read):
    domain = "Pond.org/2026/Workshop/Reeds"
    stages = ("", "/Proposal", "/Rejected_Proposal", "/Second_Round")
    notes = [openreview_note("Pond 2026 Reeds", domain + stage) for stage in stages]
    imported = openreview_note("Ponds 2020", "dblp.org/journals/PONDS/2020", "DBLP.org")
    reading = read("a.json", [*notes, imported])
    assert [record.source.index for record in reading.records] == [0, 4]


def test_hotcrp_abstracts_as_text(read):
    text = (
        "Submission #7: Counting Reeds by Ear, with a Title\nthat Wraps\n"
        + "=" * 40
        + "\n\nAbstract\n--------\nWe count reeds.\n\nAuthors\n-------\n"
        "1. Tamsin Oke <t@example.org> (Marsh\n   Institute)\n2. Nora Vale\n\n"
        "Note to chairs\n--------------\nPlease be kind.\n\n\n"
        "Submission #9: Tide Pools\n=========================\n\nAuthor\n------\nPiet Lomax\n"
    )
    reading = read("abstracts.txt", text)
    assert reading.titles == ["Counting Reeds by Ear, with a Title that Wraps", "Tide Pools"]
    assert (reading.names, reading.first.abstract) == (["Tamsin Oke", "Nora Vale"], "We count reeds.")
    assert reading.first.authors[0].affiliations == ("Marsh Institute",)
    assert [(record.source.id, record.source.line) for record in reading.records] == [("7", 1), ("9", 20)]
    assert "Please" not in repr(reading.listing)


@pytest.mark.parametrize("service", ["crossref", "openalex", "dblp", "zotero", "openreview"])
def test_real_replies_give_their_counts_and_first_titles(data, service):
    folder = data / "replies"
    rows = [line.split("\t") for line in (folder / "sources.tsv").read_text("utf-8").splitlines()]
    own = [row for row in rows if row[0].startswith(f"{service}/")]
    assert own
    for file, _, _, _, _, count, title, *_ in own:
        (listing,) = read_listings([folder / file], {}, None, Report())
        assert len(listing.records) + len(listing.left_out) == int(count)
        assert listing.records[0].title == title.removesuffix(".")
