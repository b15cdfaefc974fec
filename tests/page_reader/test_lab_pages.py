"""The publication pages of people and laboratories, and the metadata that they carry."""

import json
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from benchmarks.pages import score
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from tests.page_reader.test_mending import LIST, PAGE, PAPERS
from training.examples import PAGES

TITLE = next(iter(PAPERS))


@pytest.fixture
def records(tmp_path):
    def read(text, name="page.html"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_listings([tmp_path / name], {}, tmp_path, Report())[0].records

    return read


def names(record):
    return [author.name.full for author in record.authors]


def test_an_entry_keeps_its_venue_doi_and_links_and_takes_its_year_from_the_heading(records):
    entries = [
        f"<li>{authors}. <b>{title}</b>. <i>Journal of Tidal Studies</i> 4(2), 11-19. doi:10.1234/t.{number} "
        f"[<a href='https://example.org/{number}.pdf'>PDF</a>] [<a href='https://example.org/c'>Code</a>]</li>"
        for number, (title, authors) in enumerate(PAPERS.items())
    ]
    found = records(
        "<h1>Publications</h1><h2>2025</h2><ul>{}{}</ul><h2>2023</h2><ul>{}{}</ul>".format(*entries)
    )
    assert [(one.title, one.year) for one in found] == list(
        zip(PAPERS, (2025, 2025, 2023, 2023), strict=True)
    )
    assert (found[1].venue, found[1].pages, found[1].doi) == (
        "Journal of Tidal Studies",
        "11-19",
        "10.1234/t.1",
    )
    assert {"pdf", "code"} <= {link.kind for link in found[1].links}


@pytest.mark.parametrize("joint", ["\t", "\n"])
def test_a_pasted_scholar_profile_keeps_venue_and_year(records, joint):
    rows = [
        f"{title}\nI Noor, KL Zhou, B Li\nJournal of Tidal Studies 12 (3), 1-9{joint}{97 - n}\t{2019 + n}\n"
        for n, title in enumerate(PAPERS)
    ]
    found = records("Ida Noor\nFjord University\nTITLE\nCITED BY\nYEAR\n" + "".join(rows), "profile.txt")
    assert [(one.title, one.venue, one.year, one.source.id) for one in found] == [
        (title, "Journal of Tidal Studies", 2019 + n, None) for n, title in enumerate(PAPERS)
    ]


@pytest.mark.parametrize("remark", ["(under review)", "[withdrawn]", "Submitted to Tidal Letters, 2025."])
def test_a_remark_that_refuses_an_entry_keeps_it_out(records, remark):
    entries = [f"- {authors}. **{title}**. *Tidal Letters*, 2024.\n" for title, authors in PAPERS.items()]
    page = "## Publications\n" + "".join(entries) + f"- Al Green. **A Hidden Study of Ferns**. {remark}\n"
    assert [one.title for one in records(page, "page.md")] == list(PAPERS)


def test_dashes_stand_for_the_authors_above(records):
    bylines = ["Noor, Ida", "———", "———, and Kai Zhou", "Stone, Mia"]
    entries = [
        f"<p>{byline}. 2021. “{title}.” <i>Tidal Letters</i> 4: 11-19.</p>"
        for byline, title in zip(bylines, PAPERS, strict=True)
    ]
    found = records("<h1>Publications</h1>" + "".join(entries))
    assert [one.title for one in found] == list(PAPERS)
    assert [*map(names, found)] == [["Ida Noor"], ["Ida Noor"], ["Ida Noor", "Kai Zhou"], ["Mia Stone"]]


def test_fields_that_only_a_stylesheet_parts_are_not_run_together(records):
    entries = [
        f"<li><span class=no>{40 - n}</span><span><span class=title>{title}</span><span class=meta>"
        "<span class=venue>Tidal Letters</span>I. Noor, et al., K. Zhou,and B. Li</span></span></li>"
        for n, title in enumerate(PAPERS)
    ]
    found = records("<h1>Publications</h1><ol>" + "".join(entries) + "</ol>")
    assert [(one.title, names(one)) for one in found] == [
        (title, ["I. Noor", "K. Zhou", "B. Li"]) for title in PAPERS
    ]


def test_a_japanese_list_is_read_without_its_awards(records):
    titles = [
        "安価なカメラを用いた蛾の計数",
        "緩やかな河川における堆積の理論",
        "風による橋の振動に関する一考察",
    ]
    entries = [
        f"<li>山田太郎・鈴木花子，{title}，潮汐学会第8回年次大会，2023年3月．</li>" for title in titles
    ]
    awards = "<h2>受賞</h2><ul><li>潮汐学会 学生奨励賞，2023年4月</li></ul>"
    found = records(f"<h1>Publications</h1><ul>{''.join(entries)}</ul>{awards}")
    assert [(one.title, names(one)) for one in found] == [
        (title, ["山田太郎", "鈴木花子"]) for title in titles
    ]


def test_titles_with_venue_and_year_need_no_english_heading(records):
    titles = [*PAPERS, "Trimming Wicks with a Small Gauge", "Soot and the Reach of Lanterns at Dusk"]
    entries = [
        f"- [{title}](https://example.org/{n}). Journal of Tidal Studies ({2025 - n})\n"
        for n, title in enumerate(titles)
    ]
    found = records("## Artículos en revistas\n" + "".join(entries), "page.md")
    assert [(one.title, one.year) for one in found] == [(title, 2025 - n) for n, title in enumerate(titles)]


def test_keynotes_in_a_menu_leave_no_paper_out(records):
    menu = "".join(f"<li><a href='#'>{item}</a></li>" for item in ("Home", "Venue", "Keynotes"))
    found = records(f"<h1>Accepted Papers</h1><ul>{menu}</ul>{LIST}")
    assert [one.title for one in found] == list(PAPERS)


def schema(title, authors):
    people = [{"@type": "Person", "name": name} for name in authors.split(", ")]
    return {
        "@type": "ScholarlyArticle",
        "name": title,
        "author": people,
        "sameAs": "https://doi.org/10.1234/m",
    }


def json_ld(*works):
    return f"<script type='application/ld+json'>{json.dumps({'@graph': works})}</script>"


COINS = urlencode(
    {"rft.atitle": TITLE, "rft.au": ["Noor, Ida", "Zhou, Kai", "Li, Bo"], "rft_id": "info:doi/10.1234/m"},
    True,
)
EMBEDDED = {
    "JSON-LD": json_ld(schema(TITLE, "Ida Noor, Kai Zhou, Bo Li")),
    "COinS": f"<span class='Z3988' title='{COINS}'></span>",
    "BibTeX": f"<pre>@article{{a,\n title = {{{TITLE}}},\n doi = {{10.1234/m}},\n"
    " author = {Noor, Ida and Zhou, Kai and Li, Bo}}</pre>",
    "microdata": "<span itemscope itemtype='https://schema.org/ScholarlyArticle'>"
    f"<meta itemprop=name content='{TITLE}'><meta itemprop=sameAs content='https://doi.org/10.1234/m'>"
    + "".join(f"<meta itemprop=author content='{name}'>" for name in ("Ida Noor", "Kai Zhou", "Bo Li"))
    + "</span>",
}


@pytest.mark.parametrize("kind", EMBEDDED)
def test_embedded_metadata_completes_the_entry_that_it_describes(records, kind):
    first, *others = records(PAGE.replace("Ida Noor, Kai Zhou", f"Ida Noor et al.{EMBEDDED[kind]}"))
    assert (first.title, names(first), first.doi) == (TITLE, ["Ida Noor", "Kai Zhou", "Bo Li"], "10.1234/m")
    assert [(one.title, one.doi) for one in others] == [(title, "") for title in list(PAPERS)[1:]]


def test_metadata_is_the_listing_of_a_page_that_shows_none_but_revives_no_paper_that_was_taken_off(records):
    metadata = json_ld(*(schema(*paper) for paper in PAPERS.items()))
    assert [one.title for one in records(PAGE.replace(LIST, metadata))] == list(PAPERS)
    shown = LIST.partition("\n")[2]
    assert [one.title for one in records(PAGE.replace(LIST, shown + metadata))] == list(PAPERS)[1:]


@pytest.mark.parametrize("file", ["quantumdevice.html", "jeurissen.md", "gentilin.html", "eurosys2023.html"])
def test_real_pages_are_read(data, file):
    found = score(PAGES, file)
    assert len(found.missed) + found.invented <= found.papers * 0.1


def test_a_portal_without_pages_never_loads_the_labeller(tmp_path):
    (tmp_path / "papers.csv").write_text(f"Title,Authors\n{TITLE},Ida Noor\n", encoding="utf-8")
    code = "import sys, paperportal.api as api; api.load_listings('papers.csv'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "paperportal.readers.listing" in loaded.stdout and "labeller" not in loaded.stdout
