"""What the pages hold, and what an owner can change about them."""

import re
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from paperportal.site.pages.paging import Pager
from tests.support import ROOT, contents_of, invented_papers, make_portal

OVERRIDES = "theme: {name: material, custom_dir: overrides%s}\n"
FIRST = "papers/tide-pruning-with-kernels"


def read(portal, address):
    return lxml.html.fromstring((portal / "site" / address / "index.html").read_bytes())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def tabs(page):
    return [link.text_content().strip() for link in page.find_class("md-tabs__link")]


def test_plain_links_reach_every_paper_and_author_and_no_list_outgrows_its_page(cli, tmp_path):
    make_portal(tmp_path, invented_papers(60), "{page_size: 5}")
    cli("build")
    site = (tmp_path / "site").resolve()
    reached, frontier = {site}, [site]
    while frontier:
        folder = frontier.pop()
        page = read(tmp_path, folder)
        if folder != site and folder.parent.name != "authors":
            assert len(page.xpath("//*[@class='pp-papers']//li")) <= 5
        for target in {
            (folder / urlsplit(link).path).resolve() for link in page.xpath("//a/@href")
        } - reached:
            if (target / "index.html").exists():
                reached.add(target)
                frontier.append(target)
    assert reached == {path.parent for path in site.rglob("index.html")}
    assert (site / "browse/authors/n").is_dir()


@given(st.integers(1, 9999), st.data())
def test_any_page_of_a_list_is_at_most_four_links_from_the_first(total, data):
    target, number = data.draw(st.integers(1, total)), 1
    for _ in range(4):
        number = max(jump for jump in [number, *Pager("papers/", number, total).jumps] if jump <= target)
    assert number == target


def test_a_feature_shows_only_where_the_listings_have_its_data(cli, tmp_path, example_site):
    make_portal(tmp_path, [{"title": "Tide Pruning with Kernels"}])
    cli("build")
    assert tabs(read(tmp_path, "")) == ["Papers", "Reading list"]
    assert not read(tmp_path, FIRST).find_class("pp-facts")
    menu = tabs(read(example_site.parent, ""))
    assert menu == ["Papers", "Authors", "Topics", "Schedule", "Map", "Statistics", "My programme", "About"]


def test_an_author_page_has_years_spellings_profiles_and_frequent_coauthors(cli, tmp_path):
    records = invented_papers(3)
    ida = {"name": "Ida M. Noor", "affiliation": "Fjord University", "orcid": "0000-0002-1825-0097"}
    for record, year, name in zip(records, (2024, 2026, 2026), (ida, "Ida Noor", "Ida Noor"), strict=True):
        record |= {"year": year, "authors": [name, "Omar Abara"], "topic": "Theory > Bandits"}
    make_portal(tmp_path, records)
    cli("build")
    (folder,) = (tmp_path / "site/authors").glob("ida*")
    page = read(tmp_path, folder)
    assert page.xpath("//h1/text() | //h2/text()") == [
        "Ida M. Noor",
        "2026",
        "2024",
        "Frequent co-authors",
        "Topics",
    ]
    text = " ".join(page.text_content().split())
    for part in ("Also listed as Ida Noor", "Fjord University", "Omar Abara 3", "Bandits 3"):
        assert part in text
    assert page.xpath("//a[.='ORCID']/@href") == ["https://orcid.org/0000-0002-1825-0097"]


def test_authors_with_few_papers_can_go_without_a_page(cli, tmp_path):
    records = invented_papers(3)
    records[1]["authors"] = ["Ida Noor", "Omar Abara"]
    records[2]["authors"] = ["Ida Noor", "Sven Ueda"]
    make_portal(tmp_path, records, "{author_page_min_papers: 3}")
    cli("build")
    assert [path.parent.name for path in (tmp_path / "site/authors").glob("*/index.html")] == ["ida-noor"]
    assert "Omar Abara" in read(tmp_path, FIRST).text_content()
    assert "Errors: 0." in cli("check").stdout


def test_an_owners_pdf_stands_beside_its_page_and_a_stray_one_stays_private(cli, tmp_path):
    records = invented_papers(2)
    records[0]["id"] = "17"
    make_portal(tmp_path, records, more="site_url: https://example.org/conf/\n")
    write(tmp_path / "content/pdfs/17.pdf", "%PDF accepted")
    write(tmp_path / "content/pdfs/18.pdf", "%PDF rejected")
    assert "content/pdfs/18.pdf: warning" in cli("build").stderr
    page = read(tmp_path, FIRST)
    (link,) = page.xpath("//a[.='PDF']/@href")
    assert (tmp_path / "site" / FIRST / link).read_text("utf-8") == "%PDF accepted"
    assert page.xpath("//meta[@name='citation_pdf_url']/@content") == [
        f"https://example.org/conf/{FIRST}/{link}"
    ]
    assert b"%PDF rejected" not in contents_of(tmp_path / "site").values()


def test_a_correction_link_opens_a_filled_in_issue(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1), more="repo_url: https://github.com/lantern/lcls\n")
    cli("build")
    (link,) = map(urlsplit, read(tmp_path, FIRST).xpath("//a[.='Suggest a correction']/@href"))
    assert link.path == "/lantern/lcls/issues/new"
    assert parse_qs(link.query)["title"] == ["Correction: Tide Pruning with Kernels"]
    assert FIRST in parse_qs(link.query)["body"][0]


def test_an_owner_can_override_templates_and_styles_and_add_a_language_with_one_file(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1), more=OVERRIDES % ", language: de")
    own = tmp_path / "overrides/paperportal"
    write(own / "translations/de.yml", "paper: {abstract: Zusammenfassung}\n")
    write(own / "pages/author.md.j2", "# Über {{ person.name.full }}\n")
    write(own / "styles/90-own.css", ".pp-hero { min-height: 30rem }")
    write(
        own.parent / "main.html",
        '{% extends "portal.html" %}{% block footer %}<p>Impressum</p>{% endblock %}',
    )
    cli("build", "--strict")
    text = read(tmp_path, FIRST).text_content()
    assert all(word in text for word in ("Zusammenfassung", "Impressum", "Cite"))
    assert read(tmp_path, "authors/ida-noor").findtext(".//h1") == "Über Ida Noor"
    # The same 480 pixels, as Material's rem is 20.
    assert "min-height: 24rem" in (tmp_path / "site/assets/portal/portal.css").read_text("utf-8")
    assert not (tmp_path / "site/paperportal").exists()


@pytest.mark.parametrize("name", ["paperportal/pages/paper.md.j2", "main.html"])
def test_a_broken_override_is_named_without_a_traceback(cli, tmp_path, name):
    make_portal(tmp_path, invented_papers(1), more=OVERRIDES % "")
    write(tmp_path / "overrides" / name, "fine\n{% if %}\n")
    assert f"{name}:2: error" in cli("build", status=1).stderr


def test_french_has_every_text_that_english_has_with_the_same_placeholders():
    def shape(tree):
        if isinstance(tree, str):
            return set(re.findall(r"\{(\w+)\}", tree))
        return (
            shape(tree["other"])
            if "other" in tree and "one" in tree
            else {k: shape(v) for k, v in tree.items()}
        )

    english, french = (
        yaml.safe_load((ROOT / f"site_templates/translations/{code}.yml").read_bytes())
        for code in ("en", "fr")
    )
    assert shape(french) == shape(english)


def test_the_owners_nav_may_name_generated_pages_and_nest_its_own(cli, tmp_path):
    nav = "nav: [Proceedings: papers/index.md, This year: years/2026/index.md,"
    nav += " Practical: [venue.md, travel.md]]"
    make_portal(tmp_path, invented_papers(1), more=nav)
    write(tmp_path / "content/venue.md", "# Venue\n")
    write(tmp_path / "content/travel.md", "# Travel\n")
    cli("build", "--strict")
    page = read(tmp_path, "venue")
    assert tabs(page) == ["Authors", "Reading list", "Proceedings", "This year", "Practical"]
    section = page.xpath("//nav[@data-md-level='1']//a")
    assert [link.text_content().strip() for link in section] == ["Venue", "Travel"]


def test_namesakes_are_told_apart_in_the_list_and_point_to_each_other(cli, tmp_path):
    records = invented_papers(2)
    records[0]["authors"] = [{"name": "Ida Noor", "orcid": "0000-0002-1825-0097", "affiliation": "Fjord Lab"}]
    records[1]["authors"] = [{"name": "Ida Noor", "orcid": "0000-0001-5109-3700"}]
    make_portal(tmp_path, records)
    cli("build")
    hints = read(tmp_path, "authors").xpath("//*[@class='pp-names']//span/text()")
    assert sorted(hints) == ["Fjord Lab", records[1]["title"]]
    assert "1 other author has this name" in read(tmp_path, "authors/ida-noor").text_content()


def test_no_template_is_published_unrendered(cli, tmp_path):
    make_portal(tmp_path, [{"title": "Tide Pruning with Kernels"}])
    cli("build")
    texts = [path for path in (tmp_path / "site").rglob("*") if path.suffix in (".xml", ".html", ".txt")]
    assert texts
    assert [path.name for path in texts if "{%" in path.read_text("utf-8")] == []


def test_a_pdf_and_a_topic_keep_their_addresses_through_changes(cli, tmp_path):
    make_portal(tmp_path, [{"title": "Tides", "topic": "C++"}, {"title": "Moths at Night", "topic": "C"}])
    (tmp_path / "content/pdfs").mkdir()
    write(tmp_path / "content/pdfs/tides.pdf", "%PDF")
    write(tmp_path / "content/corrections.yml", "- {paper: tides, id: ebb, start: 2026-07-14}")
    cli("build")
    assert sorted(path.name for path in tmp_path.glob("site/papers/*/*.pdf")) == ["ebb.pdf", "tides.pdf"]
    assert read(tmp_path, "topics/c-plus-plus/").findtext(".//h1") == "C++"
    assert "All day" in read(tmp_path, "schedule/").text_content()
