import csv
import json
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.layouts import SOURCES, load
from paperportal.model import Link
from tests.page_reader.layouts import LAYOUTS, people, read, recovery, render
from tests.support import ROOT

ABSTRACT = (
    "We propose a way of pruning networks that keeps their accuracy. It scores each weight by its effect on "
    "later layers, and needs no retraining. Experiments on six tasks show that it halves the cost of "
    "inference."
)
PAPERS = [
    {"title": title, "authors": authors.split("|"), "abstract": ABSTRACT}
    for title, authors in [
        ("WICK: Trimming the Attention Cache of Long-Context Language Models", "Ida M. Noor|Bo Li|Mia Stone"),
        ("Do Retrieval Models Read What They Cite?", "Émile Charbonnel|Femke van der Berg"),
        ("Hidden Waves", "Kwame Adjetey"),
        ("Streaming $k$-Means in Polylogarithmic Memory", "Tereza Holubová|Yusuf Karabulak|Kai Zhou"),
        ("Learning to Track", "Min-seo Baek|Niamh O'Dorian"),
        (
            "Fair Ranking When Group Labels Are Missing, and What Auditors Can Do about It",
            "Bo Li|Ada D'Amaro",
        ),
        ("Recognizing birdsong on one milliwatt", "Oskar Lindqvarn|Sunniva Brekkan|Leila Farrokhan|Jane Doe"),
    ]
]


def fields(text, kind="text", **settings):
    return [entry.fields for entry in read(text, kind, **settings)[0]]


def column(name, text, kind="text"):
    return [found.get(name) for found in fields(text, kind)]


@pytest.mark.parametrize(("kind", "name"), LAYOUTS)
def test_every_layout_is_read_back_from_between_menus_and_banners(kind, name):
    assert recovery(kind, name, PAPERS) == ([], [])
    assert read(render(kind, name, PAPERS), kind)[1].warnings == []


def test_real_papers_are_read_back_from_every_layout(data):
    papers, chance = load(SOURCES[0]), random.Random(0)
    missed = [len(recovery(kind, name, chance.sample(papers, 6))[0]) for kind, name in LAYOUTS]
    assert max(missed) <= 2
    assert sum(missed) <= len(LAYOUTS) * 6 * 0.02


def test_the_real_samples_give_their_count_first_title_and_first_authors(data, cli):
    with (data / "formats/expected.tsv").open(encoding="utf-8") as table:
        rows = [
            row for row in csv.DictReader(table, delimiter="\t") if row["format"].startswith(("text", "html"))
        ]
    result = cli("export", *(data / "formats" / row["file"] for row in rows), "--format", "json")
    records = [record for paper in json.loads(result.stdout)["papers"] for record in paper["records"]]
    assert len(rows) == 4
    for row in rows:
        own = sorted((r for r in records if r["file"].endswith(row["file"])), key=lambda r: r["index"])
        names = "|".join(author["name"] for author in own[0]["authors"])
        assert (len(own), own[0]["title"], names) == (
            int(row["records"]),
            row["first_title"],
            row["first_authors"],
        )


def test_the_example_reads_without_a_warning(cli):
    result = cli("export", ROOT / "content/listings", "--format", "json")
    papers = json.loads(result.stdout)["papers"]
    assert "warning:" not in result.stderr
    assert sum(len(paper["records"]) for paper in papers) == len(papers) + 10
    assert [paper["title"][:8] for paper in papers if paper["title_inferred"]] == ["Glimmer:", "Sample-E"]


INSTITUTE = f"""Publications
Deep Tides
Ida Noor
Bo Li
{ABSTRACT[:23]}… (voir plus){ABSTRACT[23:]}
2024-01-01
Nature (publié)
doi.org
Mamba
guanjunjiang
The Lantern Collaboration
Voir 12 de plus
xi chen
ArXiv (prépublication)
Galileo Galilei
Ida Noor
2023-02-02
LCLS.cc/2025/Conference (présentation orale)
Code of Conduct in the News
2022-01-01
Tidal Studies
doi.org
Only a Title About Robust Learning
Suivant
"""


def test_an_institute_page_is_read_whatever_part_is_missing():
    first, second, third, fourth, fifth = fields(INSTITUTE)
    assert first == {
        "title": "Deep Tides",
        "authors": ["Ida Noor", "Bo Li"],
        "abstract": ABSTRACT,
        "date": "2024-01-01",
        "venue": "Nature",
        "links": [Link("source", "doi.org", None)],
    }
    assert second["authors"] == ["guanjunjiang", "The Lantern Collaboration", "xi chen"]
    assert (second["title"], second["kind"]) == ("Mamba", "preprint")
    assert (third["title"], third["decision"]) == ("Galileo Galilei", "Oral")
    assert fifth == {"title": "Only a Title About Robust Learning", "authors": []}
    assert (fourth["title"], fourth["venue"]) == ("Code of Conduct in the News", "Tidal Studies")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \t\n  "),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("… (voir plus)", "... (see more)"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert fields(saved(INSTITUTE)) == fields(INSTITUTE)


def test_bare_abstracts_take_venue_and_year_from_the_heading_above_them():
    found = fields(
        f"LCLS 2026 Papers\n\n*{ABSTRACT}*\n\nThe code is ours.\n\nTIDE 2025 abstracts\n\n{ABSTRACT}\n"
    )
    assert [(one["venue"], one["year"], one["abstract"]) for one in found] == [
        ("LCLS 2026", "2026", f"*{ABSTRACT}*\n\nThe code is ours."),
        ("TIDE 2025", "2025", ABSTRACT),
    ]


def test_a_default_in_the_settings_beats_what_a_heading_suggests():
    [found] = fields(f"LCLS 2026 Papers\n\n{ABSTRACT}", defaults={"venue": "Lantern"})
    assert "venue" not in found


SECTIONS = """Accepted Papers

Orals

Fast Pruning of Attention Heads
Ida Noor, Bo Li

A paper that has lost all of its authors, says ida@example.org

Computer Vision

Seeing in the Dark with Noise
Ida Noor

Rejected papers

Bad Ideas for Neural Networks
Mia Stone
"""


def test_headings_give_decision_and_topic_to_the_papers_under_them():
    assert column("decision", SECTIONS) == ["Oral", "Oral", "Rejected papers"]
    assert column("topic", SECTIONS) == [None, "Computer Vision", None]


def test_a_block_that_does_not_fit_gets_a_warning_with_its_line():
    [warning] = read(SECTIONS)[1].warnings
    assert (warning.code, warning.line) == ("unread-line", 8)
    assert "@" not in warning.message


def test_a_programme_gives_sessions_and_times_and_leaves_keynotes_out():
    entries, _ = read(
        "LCLS 2026 Program\nTuesday, July 14\n9:10-10:00 Keynote: The Future of Machines\nGrace Holloway\n"
        "10:00-10:30 Coffee break\nSession 1: Language\nChair: Mia Stone\n"
        "10:30-10:50 Fast Pruning of Attention Heads\nIda Noor, Bo Li\n"
        "10:50-11:10 Slow Growing of Decision Trees\nBo Li and Al Green\n"
        "Wednesday, July 15\nSession 2: Vision\n10:30-10:50 Seeing in the Dark with Noise\nIda Noor, Al "
        "Green\n"
    )
    rows = [(str(e.left_out or ""), e.fields.get("session"), e.fields["start"]) for e in entries]
    assert rows == [
        ("not a paper: keynote", None, "2026-07-14T09:10:00"),
        ("", "Session 1: Language", "2026-07-14T10:30:00"),
        ("", "Session 1: Language", "2026-07-14T10:50:00"),
        ("", "Session 2: Vision", "2026-07-15T10:30:00"),
    ]


def test_a_citation_gives_its_venue_year_and_pages():
    [found] = fields(
        "Noor, I., & Li, B. (2024). Fast pruning of attention heads. Tidal Letters, 4(2), 11-19."
    )
    assert (found["venue"], found["year"], found["pages"]) == ("Tidal Letters", "2024", "11-19")
    assert [name.full for name in people(found["authors"])] == ["I. Noor", "B. Li"]


def test_titles_alone_are_read_under_a_heading_that_says_they_are_papers():
    titles = [paper["title"] for paper in PAPERS]
    listed = "".join(f"{number}. {title}\n" for number, title in enumerate(titles, 1))
    assert column("title", f"Accepted papers\n{listed}") == titles
    assert fields(listed) == []


LINKED = "".join(
    f"<p><span class=d-block><a href='{number}.pdf'>pdf</a><br><a href='#top'>abs</a></span>"
    f"<a href='https://example.org/{number}'>{paper['title']}</a><br>"
    f"<a href='https://example.org/home'>{paper['authors'][0]}</a></p>"
    for number, paper in enumerate(PAPERS[:2])
)


def test_relative_links_are_kept_only_where_the_page_states_its_address():
    assert column("links", LINKED, "html") == [["https://example.org/0"], ["https://example.org/1"]]
    assert column("links", f"<base href='https://example.org/c/'>{LINKED}", "html") == [
        [("pdf", f"https://example.org/c/{number}.pdf"), f"https://example.org/{number}"] for number in (0, 1)
    ]


def test_a_table_publishes_only_the_columns_that_are_known():
    table = (
        "<table><tr><th>Author(s)<th>Paper Title<th>Decision<th>Remarks for the chair"
        "<tr><td>Ida Noor<td>Deep Tides<td>Reject<td>Weak in every way</table>"
    )
    assert fields(table, "html") == [{"title": "Deep Tides", "authors": "Ida Noor", "decision": "Reject"}]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "404 Not Found\nThe requested URL was not found on this server.\nApache Server at example.org "
        "Port 80",
        "Shopping List\nGreen Beans\nOlive Oil\nCall the plumber about the sink\nJohn Smith\nBuy milk",
        "Program Committee\nIda Noor, Some University\nBo Li, MIT\nAl Green, Acme Robotics\nMia Stone, "
        "Deep Vision Systems",
        "Organizers\nIda Noor\nProfessor of Machine Learning\nBo Li\nSenior Research Scientist\nAl "
        "Green\nHead of Data",
        "Ida Noor and Bo Li. They walked down to the harbour and watched the boats come in, one after "
        "another, until "
        "it was too dark to tell the masts from the sky. Nobody spoke. Then the rain began, and they "
        "went home.\n\n" * 3,
    ],
)
def test_what_is_no_list_of_papers_yields_nothing(text):
    assert fields(text) == []
    assert fields("<p>" + text.replace("\n", "<p>"), "html") == []


SCRAPS = [
    *'\n\n\n\t|()[]*_"#:.,;- ',
    "1. ",
    "10:30 ",
    "Title: ",
    "<b>",
    "</p>",
    "<tr><td>",
    "<br>",
    "\x00",
    "\ud800",
]
SCRAPS += ["Session 1", "Poster", "2026", " (publié)", "Ida Noor", "<a href='//['>", "… (see more)", "Jul 7"]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 60), st.sampled_from(SCRAPS)), max_size=12)


@given(st.sampled_from(LAYOUTS), EDITS)
def test_a_damaged_page_never_crashes_and_its_entries_stay_in_order(layout, edits):
    text = render(*layout, PAPERS[:4])
    for place, length, scrap in edits:
        cut = int(place * len(text))
        text = text[:cut] + scrap + text[cut + length :]
    entries, _ = read(text, layout[0])
    lines = [entry.line for entry in entries]
    assert lines == sorted(lines)
    assert all(entry.fields.get("title") or entry.fields.get("abstract") for entry in entries)
