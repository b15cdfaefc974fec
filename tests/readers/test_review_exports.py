"""What review systems and conference feeds hold beside the public fields."""

PAPER = {"title": "Counting Moths", "authors": ["Ida Noor"]}


def test_a_committees_tags_are_not_keywords(read):
    assert read("h.json", [{**PAPER, "pid": 1, "tags": ["discuss#0"]}]).first.keywords == ()
    assert read("h.csv", "Title,Authors,Status,Tags\nMoths,Ida Noor,Accepted,discuss\n").first.keywords == ()
    assert read("own.json", [{**PAPER, "tags": ["moths"]}]).first.keywords == ("moths",)


def test_an_openreview_field_that_the_public_may_not_read_is_not_published(read):
    chairs = {"readers": ["WST.cc/2025/Program_Chairs"]}
    content = {
        "title": {"value": "Counting Moths"},
        "authors": {"value": ["Ida Noor"], **chairs},
        "code": {"value": "https://example.org/private", **chairs},
    }
    reading = read("notes.json", [{"id": "aaaaaaaaaa", "forum": "aaaaaaaaaa", "content": content}])
    assert reading.names == ["Ida Noor"]
    assert "private" not in repr(reading.first.links)


def test_a_note_without_a_venue_is_left_out_where_its_fellows_have_one(read):
    def note(key, call, **content):
        invitation = f"WST.cc/{call}/-/Blind_Submission"
        return {
            "id": key,
            "forum": key,
            "invitation": invitation,
            "content": {**PAPER, "title": key, **content},
        }

    notes = [note("Placed", 2025, venue="WST 2025 Poster"), note("Unplaced", 2025), note("Older", 2019)]
    assert read("notes.json", notes).titles == ["Placed", "Older"]


def test_a_poster_in_the_programme_needs_no_decision(read):
    poster = {**PAPER, "eventtype": "Poster", "virtualsite_url": "/virtual/2025/poster/1"}
    events = [{**poster, "decision": "Accept (poster)"}, {**poster, "decision": None}]
    assert len(read("feed.json", {"results": events}).records) == 2


def test_the_number_of_a_day_is_no_faulty_date(read):
    assert read("papers.csv", "title,authors,day\nMoths,Ida Noor,1\n").warnings == []


def test_escaped_line_breaks_are_undone_but_tex_is_not(record):
    typed = r"The best\nknown bound is $a\neq b$ for \name.\n\nWe lower it."
    assert record(abstract=typed).abstract == "The best known bound is $a\\neq b$ for \\name.\n\nWe lower it."
