"""What the shared step does for every format."""

import pytest


def papers(*decisions):
    return [
        {"title": f"Paper {n}", "authors": ["Ida Noor"], "decision": word} for n, word in enumerate(decisions)
    ]


@pytest.mark.parametrize(
    "word",
    ["Reject", "Desk Rejected", "not accepted", "Accepted, then withdrawn", "Refusé", "abgelehnt",
     "accept?", "", "Under review", "Awaiting Decision", "Waitlist", "probably accept", "no", False, None],
)  # fmt: skip
def test_what_was_not_accepted_is_left_out(read, word):
    reading = read("a.json", papers("Accept", word))
    assert (reading.titles, reading.listing.left_out[0].title, reading.warnings) == (
        ["Paper 0"],
        "Paper 1",
        [],
    )


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("Accept (Oral)", "Oral"),
        ("Accept: notable-top-5%", "Notable top 5%"),
        ("spotlight poster", "Spotlight"),
        ("Accept (regular)", ""),
        ("Accepté", ""),
        ("Accept with minor revision", ""),
        ("accept, shepherd: Rex Vole", ""),
        (True, ""),
    ],
)
def test_only_the_form_of_an_acceptance_is_shown(read, word, shown):
    assert read("a.json", papers(word, "Reject")).first.decision == shown


def test_a_blank_beside_mere_remarks_is_no_refusal(read):
    assert read("a.json", papers("Oral", "", "withdrawn")).titles == ["Paper 0", "Paper 1"]


def test_an_unknown_decision_is_left_out_until_the_owner_accepts_it(read):
    reading = read("a.json", papers("Accept", "Shepherd"))
    assert (reading.titles, [code for code, _ in reading.warnings]) == (["Paper 0"], ["unknown-decision"])
    assert len(read("a.json", papers("Accept", "Shepherd"), accept=["shepherd"]).records) == 2


def test_a_listing_with_nothing_accepted_is_an_error(refusal):
    assert "not accepted: Reject (2)" in refusal("a.json", papers("Reject", "Reject")).message


def test_no_field_keeps_an_email_address(read):
    mail = "secret.name@example.org"
    names = [
        "abstract",
        "venue",
        "publisher",
        "series",
        "keywords",
        "topic",
        "track",
        "session",
        "room",
        "award",
    ]
    paper = dict.fromkeys(["title", "institutions", "volume", "pages", *names], f"Some text ({mail})")
    paper |= {
        "id": mail,
        "authors": [
            f"Ida Noor <{mail}>",
            mail,
            {"first": mail, "last": "Zhou", "affiliation": f"Lab, {mail}"},
        ],
        "authorids": [mail, mail, mail],
        "editors": mail,
        "doi": f"10.5555/{mail}",
        "url": f"https://example.org/?who={mail.replace('@', '%40')}",
        "links": [{"label": mail, "url": "https://example.org/a"}, f"mailto:{mail}", f"https://{mail}/"],
    }
    reading = read("a.json", [paper, {**paper, "decision": f"Reject, tell {mail}"}])
    assert "secret" not in repr(reading.listing) + repr(reading.report)
    assert (reading.titles, reading.names) == (["Some text"], ["Ida Noor", "Zhou"])


def test_ids_and_affiliations_stay_with_their_author_when_another_is_dropped(record):
    first = record(
        authors=["a@example.org", "Ida Noor"],
        authorids=["a@example.org", "~Ida_Noor1"],
        affiliations=["Reef Lab", ["Fjord Lab", "Moth Lab"]],
    )
    assert [(a.affiliations, a.ids) for a in first.authors] == [
        (("Fjord Lab", "Moth Lab"), ("openreview:~Ida_Noor1",))
    ]


def test_affiliations_that_match_no_author_belong_to_the_paper(record):
    first = record(authors=["Ida Noor", "Kai Zhou", "Ada Lim"], affiliations=["Fjord Lab", "Reef Lab"])
    assert (first.institutions, first.authors[0].affiliations) == (("Fjord Lab", "Reef Lab"), ())


def test_entities_are_decoded_before_a_byline_is_split(record):
    first = record(authors="Ada D&amp;#x27;Amico; Li Na; et al.")
    assert ([author.name.full for author in first.authors], first.authors_cut) == (
        ["Ada D'Amico", "Li Na"],
        True,
    )


def test_an_abstract_without_a_title_gets_a_working_title(record):
    first = record(title="", abstract="We introduce MothNet, a counter of moths. It works at night.")
    assert first.title_inferred
    assert "MothNet" in first.title


def test_only_web_addresses_become_links(record):
    first = record(
        url="javascript:alert(1)",
        pdf="paper.pdf",
        code="github.com/moths/count",
        video='https://example.org/a b"c',
    )
    assert [link.url for link in first.links] == [
        "https://github.com/moths/count",
        "https://example.org/a%20b%22c",
    ]


def test_identifiers_come_from_links_but_not_from_the_abstract(record):
    first = record(url="http://dx.doi.org/10.5555/ABC", abstract="Unlike arXiv:2101.00001, we count moths.")
    assert (first.doi, first.arxiv) == ("10.5555/abc", "")
    assert [link.url for link in first.links] == ["https://doi.org/10.5555/abc"]


@pytest.mark.parametrize(
    ("sentence", "own"),
    [
        ("Code is available at https://github.com/moths/count.", True),
        (r"See our \href{https://github.com/moths/count}{repository} for more.", True),
        ("We present MothNet (https://github.com/moths/count), which is small.", True),
        ("We build on FlyNet (https://github.com/moths/count), which is large.", False),
        ("FlyNet (https://github.com/moths/count) is too large for the field.", False),
    ],
)
def test_a_repository_in_the_abstract_is_a_code_link_if_it_is_the_papers_own(record, sentence, own):
    links = record(abstract=f"Moths are hard to count. {sentence}").links
    assert [(link.label, link.url) for link in links] == [("Code", "https://github.com/moths/count")] * own


def test_an_ambiguous_date_is_not_guessed(read):
    text = "title,date\nMoths at Night,03/04/2025\n"
    reading = read("a.csv", text)
    assert (reading.first.year, reading.first.date, reading.warnings) == (2025, "", [("ambiguous-date", 2)])
    assert "03/04/2025" in reading.report.warnings[0].message
    assert read("a.csv", text, date_order="mdy").first.date == "2025-03-04"
    assert read("a.csv", text + "Tide Pools,25/04/2025\n").first.date == "2025-04-03"


def test_a_day_that_does_not_exist_costs_only_the_day(read):
    reading = read("a.json", [{"title": "Moths", "date": "31 February 2025"}])
    assert (reading.first.year, reading.first.date, reading.warnings) == (2025, "", [("unreadable-date", 2)])


@pytest.mark.parametrize(
    ("key", "kept", "refused"),
    [("final_recommendation", "Accept", "Reject"), ("venue", "Small 2025 poster", "Submitted to Small 2025")],
)
def test_a_refusal_is_heeded_wherever_it_stands(read, key, kept, refused):
    reading = read("a.json", [{"title": "Moths", key: kept}, {"title": "Pools", key: refused}])
    assert (reading.titles, len(reading.reasons)) == (["Moths"], 1)


def test_the_summary_of_a_review_is_no_abstract(record):
    assert record(summary="We count moths.").abstract == "We count moths."
    assert record(summary="I found this dull.", rating=2).abstract == ""


@pytest.mark.parametrize(
    "authors",
    [
        [["Ida", "Noor"], ["Kai", "Zhou"]],
        {"Ida Noor": "Fjord Lab", "Kai Zhou": ""},
        {"author": [{"text": "Ida Noor"}, {"name": {"given": "Kai", "family": "Zhou"}}]},
        [{"author": {"display_name": "Ida Noor"}}, "~Kai_Zhou2", "Anonymous"],
        ["Ida Noor and Kai Zhou"],
    ],
)
def test_authors_come_in_many_shapes(record, authors):
    assert [author.name.full for author in record(authors=authors).authors] == ["Ida Noor", "Kai Zhou"]
