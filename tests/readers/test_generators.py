"""The folders of Hugo Blox, academicpages, al-folio and other Jekyll sites."""

import pytest

from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from tests.support import contents_of

PROSE = " ".join(["We count the moths that visit a lantern through one whole summer."] * 6)
MOTHS = f"""---
title: Counting Moths
authors: [admin, Tomas Berg]
author_notes: [Equal contribution]
date: '2021-06-01T00:00:00Z'
publishDate: '2017-01-01T00:00:00Z'
publication_types: ['1']
publication: In *Night Insects*
abstract: Lorem ipsum dolor sit amet.
url_code: https://github.com/HugoBlox/hugo-blox-builder
url_video: https://video.test/moths
slides: example
selected: false
draft: false
---
{PROSE * 10}
"""
CITED = "@inproceedings{m, title={Counting moths}, author={Noor, Ida K. and Berg, T.}, pages={1--6}}"
HUGO = {
    "hugo.yaml": "title: A site",
    "content/authors/admin/_index.md": "---\ntitle: Ida Noor\nemail: ida@fjord.test\n---\n",
    "data/authors/wei.yaml": "name: {given: Wei, family: Zhang}",
    "content/post/news/index.md": "---\ntitle: We moved\nauthors: [admin]\n---\n",
    "content/publication/_index.md": "---\ntitle: Publications\n---\n",
    "content/publication/moths/index.md": MOTHS,
    "content/publication/moths/cite.bib": CITED,
    "content/publication/moths/moths.pdf": "%PDF moths",
    "content/publication/moths/featured.jpg": "\x00",
    "content/publication/tides.md": '+++\ntitle = "Tide Pools"\ndate = 2019-01-01T00:00:00\n'
    'authors = ["wei", "admin"]\npublication_types = ["3"]\nurl_pdf = "/files/t.pdf"\n+++\n',
    "static/files/t.pdf": "%PDF tides",
    "content/publication/owls/index.md": MOTHS.replace("Counting Moths", "Owls").replace("false", "true"),
    "content/publication/x/index.md": MOTHS.replace("Counting Moths", "An example conference paper"),
}


@pytest.fixture
def site(tmp_path):
    def read(files, inside=""):
        for name, content in files.items():
            (tmp_path / "web" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "web" / name).write_text(content, encoding="utf-8")
        report = Report()
        listings = read_listings([tmp_path / "web" / inside], {}, tmp_path, report)
        records = {record.title: record for listing in listings for record in listing.records}
        reasons = {entry.title: entry.reason for listing in listings for entry in listing.left_out}
        return records, reasons, [warning.code for warning in report.warnings]

    return read


def names(record):
    return [author.name.full for author in record.authors]


@pytest.mark.parametrize("inside", ["", "content", "content/publication"])
def test_a_hugo_site_gives_its_publications_only(site, inside):
    records, reasons, warnings = site(HUGO, inside)
    moths, tides = records.pop("Counting Moths"), records.pop("Tide Pools")
    assert (records, warnings) == ({}, [])
    assert (names(moths), names(tides)) == (["Ida Noor", "Tomas Berg"], ["Wei Zhang", "Ida Noor"])
    assert (moths.venue, moths.date, moths.pages, moths.kind) == (
        "Night Insects",
        "2021-06",
        "1-6",
        "conference",
    )
    assert (moths.abstract, [link.kind for link in moths.links]) == ("", ["video"])
    assert (tides.year, tides.date, tides.kind) == (2019, "", "preprint")
    assert "template" in reasons["An example conference paper"]
    assert "Owls" in reasons


def test_a_sites_pdfs_are_published(site, cli, tmp_path):
    site(HUGO)
    cli("build", "web", "--site-dir", "out")
    files = contents_of(tmp_path / "out")
    assert files["papers/counting-moths/counting-moths.pdf"] == b"%PDF moths"
    assert files["papers/tide-pools/tide-pools.pdf"] == b"%PDF tides"


def test_without_profiles_a_slug_is_whom_the_citations_name(site):
    files = {"a/index.md": MOTHS, "a/cite.bib": CITED, "b/index.md": MOTHS.replace("Counting Moths", "Bats")}
    records, _, warnings = site({**files, "b/cite.bib": CITED.replace("Noor", "Other")})
    assert (names(records["Bats"]), records["Bats"].pages, warnings) == (
        ["Ida K. Noor", "Tomas Berg"],
        "",
        [],
    )


def test_admin_is_never_published_as_a_name(site):
    records, _, warnings = site({"a/index.md": MOTHS})
    assert (names(records["Counting Moths"]), warnings) == (["Tomas Berg"], ["author-slug"])


@pytest.mark.parametrize(
    ("citation", "authors"),
    [
        (
            "Noor, I., &amp; Berg, T. (2021). &quot;Counting Moths.&quot; <i>Night</i>.",
            ["I. Noor", "T. Berg"],
        ),
        ("<b>Ida Noor</b>*, Tomas Berg. Counting moths. Night, 2021.", ["Ida Noor", "Tomas Berg"]),
        ("Counting Moths. Ida Noor. Night, 2021.", []),
    ],
)
def test_academicpages_names_its_authors_in_the_citation(site, citation, authors):
    page = (
        "---\ntitle: Counting Moths\ncollection: publications\ncategory: manuscripts\ndate: 2021-06-09\n"
        f"venue: Night\npaperurl: https://fjord.test/m.pdf\ncitation: '{citation}'\n---\n{PROSE}\n\n"
        "[Download paper here](https://fjord.test/m.pdf)\n\nRecommended citation: see above."
    )
    example, unpublished = (
        page.replace("title: Counting Moths", title)
        for title in ("title: Paper Title Number 2", "title: Owls\npublished: false")
    )
    records, reasons, _ = site({"a.md": page, "b.md": example, "c.md": unpublished})
    (moths,) = records.values()
    assert (names(moths), moths.abstract, moths.venue, moths.kind) == (authors, PROSE, "Night", "article")
    assert [link.kind for link in moths.links] == ["pdf"]
    assert reasons.keys() == {"Paper Title Number 2", "Owls"}


def test_a_jekyll_site_gives_its_bibliography_and_its_data(site):
    records, reasons, warnings = site(
        {
            "_config.yml": "title: A lab",
            "index.md": "Welcome",
            "_bibliography/papers.bib": "---\n---\n"
            "@book{e, title={Light}, author={Einstein, A.}, year={1920}}\n"
            "@article{o, title={Owls}, author={Noor*, Ida}, year={2020}, abbr={N}, selected={false}}",
            "_data/publications.json": '[{"title": "Gulls", "selected": false, '
            '"authors": "Noor I., Berg T. K. · <em>Shore</em> · 2026"}]',
            "_data/news.yml": "- {title: We moved, author: ida}",
            "_data/people.yml": "ida: {name: Ida Noor}\n"
            "students:\n- {id: tb, first_name: Tomas, last_name: Berg}",
            "_data/publist.yml": "- title: Bats\n  authors: [ida, tb, __Wei Zhang__]\n"
            "  link: {url: 'https://fjord.test/b', display: 'Night Insects 5, 12 (2020)'}",
        }
    )
    assert {title: names(record) for title, record in records.items()} == {
        "Owls": ["Ida Noor"],
        "Gulls": ["I. Noor", "T. K. Berg"],
        "Bats": ["Ida Noor", "Tomas Berg", "Wei Zhang"],
    }
    assert (records["Bats"].venue, records["Bats"].year) == ("Night Insects", 2020)
    assert ([*reasons], warnings) == (["Light"], [])


def test_a_description_that_holds_names_is_the_byline(read):
    named = read("a.csv", 'title,description\nBats,"Noor I, Berg TK, Zhang W."\nOwls,"Berg TK, Noor I."')
    assert (named.names, named.first.abstract) == (["I Noor", "TK Berg", "W. Zhang"], "")
    assert read("b.csv", f"title,description\nBats,{PROSE}").first.abstract == PROSE


def test_a_links_label_is_no_venue_if_it_cites_the_authors_or_the_owner_says_so(read):
    def listed(label, **settings):
        link = {"url": "https://fjord.test/b", "display": label}
        return read("a.json", [{"title": "Bats", "authors": "Noor, I., Berg, T.", "link": link}], **settings)

    assert [listed(f"{label} (2020)").first.venue for label in ("Noor et al.", "Noor & Berg")] == ["", ""]
    assert listed("Night Insects (2020)").first.venue == "Night Insects"
    assert listed("Night Insects (2020)", columns={"venue": []}).first.venue == ""


def test_a_lab_templates_publisher_is_the_venue_and_its_buttons_count_as_read(read):
    buttons = [{"type": "website", "link": "https://fjord.test/b"}]
    entry = {"title": "Bats", "publisher": "Shore", "plugin": "orcid.py", "file": "orcid.yaml"}
    reading = read("citations.json", [entry | {"buttons": buttons}])
    assert (reading.first.venue, dict(reading.listing.columns)["buttons"]) == ("Shore", "links")
