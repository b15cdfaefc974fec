"""What an owner does when the reader is unsure or wrong: review, hints, and a spreadsheet."""

import json

import pytest
from click.testing import CliRunner

from paperportal.cli import main
from paperportal.readers.pages import finding
from tests.page_reader.layouts import people, read
from tests.support import run_cli

PAPERS = {
    "Counting Moths with Cheap Cameras": "Ida Noor, Kai Zhou",
    "A Theory of Slow Rivers": "Mia Stone",
    "Why Bridges Hum in the Wind": "Bo Li, Ada Lim",
    "Learning Sparse Maps of Tide Pools": "Kwame Adjetey, Bo Li",
}
LIST = "".join(f"<li><b>{title}</b><br>{names}</li>\n" for title, names in PAPERS.items())
PAGE = f"<html><body><h1>Accepted Papers</h1><ul>\n{LIST}</ul></body></html>"
STRAY = (
    "Lamp oil was sampled in twelve harbours. " + "Its water content rose with the age of the barrel. " * 4
)


@pytest.fixture
def portal(tmp_path):
    (tmp_path / "page.html").write_text(PAGE.replace("<ul>", f"<p>{STRAY}</p><ul>"), encoding="utf-8")
    run_cli("init", "portal", "page.html", cwd=tmp_path)
    return tmp_path / "portal"


@pytest.fixture
def cli(portal):
    return lambda *args: run_cli(*args, cwd=portal)


def papers(cli):
    return json.loads(cli("export", "--format", "json").stdout)["papers"]


def test_review_shows_doubts_beside_their_source_until_a_pasted_correction_settles_them(portal, monkeypatch):
    def cli(*args):
        """In this process, since no page can be relied on to leave every set of weights in doubt."""
        return CliRunner().invoke(main, args, catch_exceptions=False)

    def doubting(page, head):
        return 0.4 if "Rivers" in page.phrases[head.start].text else 0.99

    monkeypatch.chdir(portal)
    monkeypatch.setattr(finding, "_confidence", doubting)
    review = cli("review")
    assert "page.html:3: warning: the title or authors of this entry may be misread" in review.stderr
    assert "40% likely read right" in review.stdout
    assert (
        "A  A Theory of Slow Rivers  [content/listings/page.html:3]\n      Then: Mia Stone" in review.stdout
    )
    assert "Unread lines (1)" in review.stdout and STRAY.strip() in review.stdout
    assert sorted(paper["records"][0]["confidence"] > 0.8 for paper in papers(cli)) == [
        False,
        True,
        True,
        True,
    ]

    offered = review.stdout.split("confirm them:\n")[1].split("#")[0]
    with (portal / "content/corrections.yml").open("a", encoding="utf-8") as corrections:
        corrections.write(offered.replace("Mia Stone", "Mia K. Stone"))
    assert "doubtful-entries" not in cli("review").stderr
    assert "Mia K. Stone" in [paper["authors"][0]["name"] for paper in papers(cli)]


def test_a_spreadsheet_takes_the_place_of_a_page_and_keeps_its_addresses(portal, cli):
    cli("build")
    before = sorted(paper["id"] for paper in papers(cli))
    sheet = cli("export", "--format", "csv").stdout.replace("Slow Rivers", "Slow and Muddy Rivers")
    (portal / "content/listings/page.html").unlink()
    (portal / "content/listings/papers.csv").write_text(sheet, encoding="utf-8")
    after = papers(cli)
    assert sorted(paper["id"] for paper in after) == before
    assert "A Theory of Slow and Muddy Rivers" in [paper["title"] for paper in after]


def read_back(text, kind, **settings):
    return [
        (entry.fields["title"], [name.full for name in people(entry.fields["authors"])])
        for entry in read(text, kind, **settings)[0]
    ]


BIOGRAPHIES = [("Galileo Galilei", "Ida Noor"), ("Marie Curie", "Mia Stone"), ("Ada Lovelace", "Bo Li")]


@pytest.mark.parametrize("order", ["title, authors", "authors, title"])
def test_the_order_says_whose_title_a_line_between_two_bylines_is(order):
    bylines = ["Al Green, Jane Doe", *PAPERS.values()]
    text = "\n".join([bylines[0], *(f"{title}\n{names}" for title, names in PAPERS.items())])
    text = text if order[0] == "t" else text.rpartition("\n")[0]
    wanted = [names.split(", ") for names in (bylines[1:] if order[0] == "t" else bylines[:-1])]
    assert read_back(text, "text", order=order) == list(zip(PAPERS, wanted, strict=True))


def test_markup_names_the_elements_that_hold_the_fields():
    page = "".join(f"<p><u>{name}</u>, <span class='w x2'>{title}</span></p>" for title, name in BIOGRAPHIES)
    found = read_back(page, "html", markup={"title": "span.w", "authors": "u"})
    assert found == [(title, [name]) for title, name in BIOGRAPHIES]


@pytest.mark.parametrize(
    ("kind", "entry"),
    [
        ("html", "<li><b>{}</b><br>{} <a href='../pdf/a.pdf'>PDF</a></li>"),
        ("text", "- **{}**, {} [PDF](../pdf/a.pdf)\n"),
    ],
)
def test_relative_links_start_from_the_address_that_the_owner_gives(kind, entry):
    page = "".join(entry.format(*paper) for paper in PAPERS.items())
    entries, _ = read(page, kind, address="https://example.org/lab/papers/")
    assert [entry.fields["links"] for entry in entries] == [
        [("PDF", "https://example.org/lab/pdf/a.pdf")]
    ] * 4
    assert not any("links" in entry.fields for entry in read(page, kind)[0])
