"""A volume goes through a year of changes, and nothing that others cite moves."""

import re
from types import SimpleNamespace

import pytest

from tests.support import contents_of, run_cli
from tests.volumes.series import (
    NEXT_PAPERS,
    NEXT_VOLUME,
    PAPERS,
    URL,
    VOLUMES,
    exported,
    make_series,
    write_files,
    write_pdf,
)

CORRECTIONS = """\
- paper: counting-moss
  revision: {file: moss-fixed.pdf, date: 2025-09-01, reason: Table 2 had the <b>wrong</b> units.}
- paper: ferns-under-shade
  erratum: {file: ferns-note.pdf, date: 2025-10-06, reason: Equation 3 lacks a minus.}
- paper: lichens-on-walls
  status: retracted
  notice: The walls were painted.
- person: Petra Kestrel
  name: Petra Lindqvist
"""


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    folder = make_series(
        tmp_path_factory.mktemp("year"),
        {"listings/volumes.yml": VOLUMES},
        count_pages=True,
        doi_pattern="10.5555/{volume}.{number}",
        depositor="Moss Press <doi@example.org>",
        correction_url="https://example.org/form?paper={id}&title={title}",
        listings={"2025.csv": {"former_addresses": ["2025/paper{id}.html", "/old/{id}.pdf"]}},
    )
    content = folder / "content"
    lengths = {
        "2025/1.pdf": 3,
        "2025/2.pdf": 2,
        "2025/3.pdf": 4,
        "2025/4.pdf": 1,
        "2025/1-slides.pdf": 9,
        "front.pdf": 1,
    }
    pdfs = {name: write_pdf(content / "pdfs" / name, pages) for name, pages in lengths.items()}
    run_cli("build", "--strict", cwd=folder)
    before = SimpleNamespace(site=contents_of(folder / "site"), **exported(cwd=folder))

    lengths = {"moss-fixed.pdf": 5, "ferns-note.pdf": 1, "2026/1.pdf": 2, "2026/2.pdf": 2, "2025/5.pdf": 2}
    pdfs |= {name: write_pdf(content / "pdfs" / name, pages) for name, pages in lengths.items()}
    header, *rows = PAPERS.splitlines(keepends=True)
    late = "5,Awns in the Wind,Rosa Moreau,Awns twist as they dry.,Posters,Accept\n"
    changes = {
        "corrections.yml": CORRECTIONS,
        "listings/2025.csv": "".join([header, late, *reversed(rows)]),
        "listings/2026.csv": NEXT_PAPERS,
        "listings/volumes.yml": NEXT_VOLUME
        + VOLUMES.replace("First Moss", "1st Moss").replace("MOSS 2025", "MW 25"),
    }
    write_files(content, changes)
    run_cli("build", "--strict", cwd=folder)
    after = SimpleNamespace(site=contents_of(folder / "site"), **exported(cwd=folder))
    return SimpleNamespace(folder=folder, pdfs=pdfs, before=before, after=after)


def page(state, address):
    return state.site[f"{address}/index.html"].decode()


def test_no_address_changes(year):
    lasting = re.compile("papers/|authors/|volumes/|2025/")
    assert {name for name in year.before.site if lasting.match(name)} - year.after.site.keys() == set()
    for kind in ("papers", "people", "volumes"):
        assert getattr(year.before, kind).keys() <= getattr(year.after, kind).keys()
    assert list(year.after.volumes) == ["moss-2026", "moss-2025"]


def test_no_doi_page_number_or_citation_key_changes(year):
    def cited(state):
        return {name: (one["doi"], one["pages"], one["citation_key"]) for name, one in state.papers.items()}

    assert cited(year.before) == {
        "counting-moss": ("10.5555/moss-2025.1", "1-3", "noor2025counting"),
        "ferns-under-shade": ("10.5555/moss-2025.2", "4-5", "abara2025ferns"),
        "lichens-on-walls": ("10.5555/moss-2025.3", "6-9", "kestrel2025lichens"),
    }
    assert cited(year.before).items() <= cited(year.after).items()
    assert cited(year.after)["awns-in-the-wind"][:2] == ("10.5555/moss-2025.4", "10-11")
    assert cited(year.after)["bark-as-a-habitat"][:2] == ("10.5555/moss-2026.2", "3-4")


def test_the_usual_link_gives_the_newest_file_and_the_older_keeps_an_address(year):
    folder = "papers/counting-moss/counting-moss"
    assert year.before.site[f"{folder}.pdf"] == year.pdfs["2025/1.pdf"] == year.after.site[f"{folder}-v1.pdf"]
    assert (
        year.after.site[f"{folder}.pdf"] == year.pdfs["moss-fixed.pdf"] == year.after.site[f"{folder}-v2.pdf"]
    )
    assert year.after.site[f"{folder}-slides.pdf"] == year.pdfs["2025/1-slides.pdf"]
    history = page(year.after, "papers/counting-moss").partition('id="history"')[2]
    assert history.index('href="counting-moss-v2.pdf"') < history.index('href="counting-moss-v1.pdf"')
    assert "September 1, 2025" in history and "<b>wrong" not in history and "wrong" in history


def test_an_erratum_stands_beside_the_unchanged_paper(year):
    folder = "papers/ferns-under-shade/ferns-under-shade"
    assert year.after.site[f"{folder}.pdf"] == year.pdfs["2025/2.pdf"]
    assert year.after.site[f"{folder}-erratum-1.pdf"] == year.pdfs["ferns-note.pdf"]
    assert "Equation 3 lacks a minus." in page(year.after, "papers/ferns-under-shade")


def test_a_retraction_shows_in_the_contents_the_citations_and_the_deposit(year):
    contents = page(year.after, "volumes/moss-2025")
    assert "Retracted" in contents.partition("Lichens on Walls")[2].partition("</li>")[0]
    assert b"note = {Retracted}" in year.after.site["volumes/moss-2025/moss-2025.bib"]
    assert 'content="RETRACTED: Lichens on Walls"' in page(year.after, "papers/lichens-on-walls")
    deposit = run_cli("export", "--format", "crossref", "--volume", "moss-2025", cwd=year.folder).stdout
    assert "<title>RETRACTED: Lichens on Walls</title>" in deposit and "Lindqvist" in deposit
    assert "Algae" not in deposit


def test_the_contents_are_in_page_order_under_their_sections(year):
    contents = page(year.after, "volumes/moss-2025").partition('class="pp-contents"')[2]
    order = ["Talks</h2>", "Counting Moss", "Ferns under", "Posters</h2>", "Lichens on", "Awns in"]
    assert sorted(order, key=contents.index) == order
    assert year.after.site["volumes/moss-2025/moss-2025-front-matter.pdf"] == year.pdfs["front.pdf"]


def test_editors_are_listed_apart_from_authors(year):
    assert "ruth-okafor" not in year.after.people
    assert page(year.after, "volumes/editors").partition("Ruth Okafor")[2].count("volumes/moss-202") >= 2
    assert "Edited volumes" in page(year.after, "authors/ida-noor")
    assert "Edited volumes" not in page(year.after, "authors/kai-zhou")


def test_the_home_page_leads_with_the_latest_year(year):
    home = year.after.site["index.html"].decode()
    assert home.index("Second Moss Workshop") < home.index('href="volumes/moss-2025/"')


def test_the_refused_papers_file_and_the_depositors_address_are_nowhere(year):
    assert year.pdfs["2025/4.pdf"] not in year.after.site.values()
    assert not any(b"doi@example.org" in content for content in year.after.site.values())


def test_files_are_linked_and_not_copied(year):
    published = year.folder / "site/papers/ferns-under-shade/ferns-under-shade.pdf"
    assert published.samefile(year.folder / "content/pdfs/2025/2.pdf")


def test_former_addresses_lead_here(year):
    assert 'url=../papers/counting-moss/"' in year.after.site["2025/paper1.html"].decode()
    assert (
        f"/old/2.pdf {URL}papers/ferns-under-shade/ferns-under-shade.pdf 301"
        in year.after.site["_redirects"].decode()
    )
    assert "2025/paper4.html" not in year.after.site


def test_a_paper_shows_its_licence_its_doi_and_the_owners_form(year):
    html = page(year.after, "papers/counting-moss")
    assert 'href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0' in html
    assert ">10.5555/moss-2025.1<" in html
    assert "form?paper=counting-moss&amp;title=Counting%20Moss" in html


def test_check_finds_no_broken_link(year):
    assert "broken-link" not in run_cli("check", "--strict", cwd=year.folder).stdout
