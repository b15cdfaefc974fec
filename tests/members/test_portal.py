"""Members in bylines, and their pages."""

import re
import shutil

import pytest

from paperportal import load_catalog
from tests.support import contents_of, make_portal, run_cli, static_server

TEAM = """\
- {name: Alex Lindqvist, aliases: [Alexandra J. Lindqvist, Alexandra Quill], role: Postdoc,
   group: Mosses, since: 2020, photo: alex.png, email: alex@example.org,
   bio: "Counts <script>moss</script>, {{ daily }}."}
- {name: Wei Li, orcid: 0000-0002-1825-0097, role: Director, group: Ferns}
- {name: Greg Okafor, group: Mosses, until: 2021}
- {name: Mia Stone, homepage: "https://stone.example.org/"}
"""
OTHER_WEI = {"name": "Wei Li", "orcid": "0000-0001-5109-3700"}
PAPERS = [
    ("Counting Moss", 2024, ["Alexandra J. Lindqvist", "Gregory P. Okafor", "Omar Abara"]),
    ("Ferns under Shade", 2024, ["Wei Li", "Omar Abara"]),
    ("A Thesis on Peat", 2015, ["Alexandra Quill"]),
    ("Sea Ice in Winter", 2024, ["Alexander Lindqvist", OTHER_WEI]),
    ("A Census of Lichen", 2025, [*(f"Talia {letter}ueda" for letter in "BCDFGHJKLMNPQR"), "Wei Li"]),
]
RECORDS = [{"title": title, "year": year, "authors": authors} for title, year, authors in PAPERS]


def portal_in(folder, options=""):
    make_portal(folder, RECORDS, f"{{members: content/team/list.yml, {options}}}")
    (folder / "content/team").mkdir()
    (folder / "content/team/list.yml").write_text(TEAM, "utf-8")
    (folder / "content/team/alex.png").write_bytes(b"a picture")
    return folder


def papers_of_members(catalog):
    people, titles = {one.id: one for one in catalog.people}, {one.id: one.title for one in catalog.papers}
    return {
        m.name.full: sorted(map(titles.get, people[m.person].papers)) for m in catalog.members if m.person
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    portal = portal_in(tmp_path_factory.mktemp("institute"), "author_pages: members")
    run_cli("build", "--strict", cwd=portal)
    return portal / "site"


def test_the_list_settles_who_is_who(site):
    assert papers_of_members(catalog := load_catalog(site.parent)) == {
        "Alex Lindqvist": ["A Thesis on Peat", "Counting Moss"],
        "Wei Li": ["A Census of Lichen", "Ferns under Shade"],
        "Greg Okafor": ["Counting Moss"],
    }
    assert {group.label: group.papers for group in catalog.groups["group"]} == {
        "Ferns": ("a-census-of-lichen", "ferns-under-shade"),
        "Mosses": ("counting-moss",),  # not the thesis, which is from before her years
    }


def test_only_members_have_pages_and_nothing_private_is_published(site):
    files = contents_of(site)
    assert len([name for name in files if re.fullmatch(r"authors/.+/index.html", name)]) == 3
    assert "team/list.yml" not in files
    assert not [
        name for name, data in files.items() if re.search(rb"alex@|<script>moss|member:[a-z]+-", data)
    ]


def test_a_reader_goes_from_the_team_to_a_group_and_a_member(site, page):
    with static_server(site) as url:
        page.goto(url + "team/")
        cards = page.locator(".pp-members li > div > :first-child").all_inner_texts()
        assert cards == ["Mia Stone", "Wei Li", "Alex Lindqvist", "Greg Okafor"]
        assert page.locator("h2:has-text('Alumni') + ul").inner_text().count("Greg Okafor") == 1
        page.get_by_role("link", name="Mia Stone").click()
        assert (
            page.get_by_role("link", name="Home page").get_attribute("href") == "https://stone.example.org/"
        )
        page.goto(url + "team/wei-li/")
        page.locator(".pp-profile").get_by_role("link", name="Ferns").click()
        page.wait_for_url("**/groups/ferns/")
        assert page.locator(".pp-members a").all_inner_texts() == ["Wei Li"]
        byline = page.locator(".pp-papers li").first
        assert "Talia Mueda, …, Wei Li and 4 more" in byline.inner_text()
        assert byline.locator(".pp-member").all_inner_texts() == ["Wei Li"]
        page.goto(url + "papers/counting-moss/")
        page.locator(".pp-byline .pp-member").first.click()
        assert page.locator(".pp-profile .pp-lead").inner_text() == "Postdoc\xa0· Mosses\xa0· since\xa02020"
        assert "{{ daily }}" in page.locator(".pp-about").inner_text()
        photo = page.locator("img.pp-portrait").evaluate("image => image.src")
        assert page.request.get(photo).body() == b"a picture"


def test_a_hit_names_a_member_however_late_in_the_byline_but_not_a_namesake(site, page):
    with static_server(site) as url:
        page.goto(url + "search/?q=lichen+OR+ice&sort=title")
        page.wait_for_selector(".pp-hit")
        hits = page.locator(".pp-hit").all()
        assert [hit.locator(".pp-member").all_inner_texts() for hit in hits] == [["Wei Li"], []]


def test_corrections_overrule_the_list(tmp_path):
    (portal_in(tmp_path) / "content/corrections.yml").write_text(
        "- {author: Wei Li, of: A Census of Lichen, is: someone else}\n"
        "- {person: Alexandra J. Lindqvist, name: Alex Berg, private: true}\n"
    )
    run_cli("generate", "--out", "tree", cwd=tmp_path)
    assert papers_of_members(load_catalog(tmp_path))["Wei Li"] == ["Ferns under Shade"]
    files = contents_of(tmp_path / "tree")
    old = re.compile(rb"(?i)alex(andra)?\W+(j\W+)?(lindqvist|quill)")
    assert [name for name, data in files.items() if old.search(name.encode() + data)] == []


def test_a_member_is_found_without_their_second_family_name_beside_a_colleague(tmp_path):
    records = [{"title": "Counting Moss", "authors": ["Lucia Prieto", "Greg Okafor"]}]
    make_portal(tmp_path, records, "{members: team.yml}")
    (tmp_path / "team.yml").write_text("[Lucia Prieto Salcedo, Greg Okafor]", "utf-8")
    assert papers_of_members(load_catalog(tmp_path))["Lucia Prieto Salcedo"] == ["Counting Moss"]


def test_a_member_listed_in_chinese_is_found_in_pinyin(tmp_path):
    records = [{"title": "Counting Moss", "authors": ["Wenbo Lin", "Wenhao Lin"]}]
    (make_portal(tmp_path, records, "{members: team.csv}") / "team.csv").write_text("name\n林文博\n", "utf-8")
    assert [member.person for member in load_catalog(tmp_path).members] == ["wenbo-lin"]


def test_the_spellings_of_a_venue_join_and_the_owner_can_name_more(tmp_path):
    venues = {
        "Journal of Moss Research": ["J. Moss Res.", "J Moss Res", "Journal of Moss Research"],
        "Fern Review A": ["Fern Review A"],
        "Fern Review Applied": ["Fern Review Applied"],
        "PEAT": ["Bog Days 2019", "Proceedings of the 4th Workshop on Bogs", "PEAT 2024"],
    }
    spellings = [name for names in venues.values() for name in names]
    records = [
        {"title": f"Moss Part {n}", "authors": "Ida Noor", "venue": name} for n, name in enumerate(spellings)
    ]
    make_portal(tmp_path, records, "{venues: {PEAT: [Bog Days, Workshop on Bogs]}}")
    groups = load_catalog(tmp_path).groups["venue"]
    assert {group.label: len(group.papers) for group in groups} == {k: len(v) for k, v in venues.items()}


def test_a_preprint_joins_its_article_and_not_a_deposited_file_and_a_retitled_one_is_asked_about(tmp_path):
    moss, team = "Counting Moss with Small Models in Northern Forests", ["Ida Noor", "Kai Zhou", "Mia Stone"]
    works = [
        (moss, "bioRxiv", 2024, "1101/1", team[:2]),
        (f"Additional file 1 of {moss}", "figshare", 2024, "6084/1", team[:2]),
        (moss, "Journal of Moss", 2025, "5555/1", team[:2]),
        ("A First Look at Bryophytes", "bioRxiv", 2024, "1101/2", team),
        ("Liverworts Prefer the Shade", "Journal of Moss", 2025, "5555/2", team),
    ]
    records = [
        {
            "id": f"doi:10.{doi}",
            "title": title,
            "authors": authors,
            "publisher": venue,
            "date": year,
            "link": None,
        }
        for title, venue, year, doi, authors in works
    ]
    make_portal(tmp_path, records)
    assert [(one.venue, len(one.records)) for one in load_catalog(tmp_path).papers if one.title == moss] == [
        ("Journal of Moss", 2)
    ]
    doubtful = run_cli("review", cwd=tmp_path).stdout.partition("Merged papers (")[0]
    assert "Bryophytes" in doubtful and "Liverworts" in doubtful


def test_a_real_lab(data, tmp_path):
    make_portal(tmp_path, [], "{members: members.tsv}")
    (tmp_path / "content/listings/papers.jsonl").unlink()
    shutil.copy(data / "lab/greene/members.tsv", tmp_path)
    shutil.copy(data / "lab/greene/citations.yaml", tmp_path / "content/listings")
    catalog = load_catalog(tmp_path)
    for member in catalog.members:
        listed = {name.full for name in (member.name, *member.aliases)}
        for paper in catalog.papers:
            named = {author.person for author in paper.authors if author.name.full in listed}
            assert not named or member.person in named, (member.name, paper.title)
    marked = {member.person for member in catalog.members}
    names = {
        author.name.full for paper in catalog.papers for author in paper.authors if author.person in marked
    }
    assert {"Gregory P. Way", "Kathleen M. Chen"} <= names
    assert not names & {"Christopher J. Greene", "Adam M Lee", "Kun Chen", "Yongjin Park"}
    joined = [
        paper
        for paper in catalog.papers
        if len({r.kind == "preprint" or r.venue == "openRxiv" for r in paper.records}) > 1
    ]
    assert len(joined) >= 40 and not {paper.venue for paper in joined} & {"openRxiv", "arXiv"}


def test_check_names_the_authors_who_may_be_a_member_without_a_paper(cli, tmp_path):
    make_portal(tmp_path, [{"title": "Moss", "authors": ["Itzhak Noor", "Bo Noor"]}], "{members: team.yml}")
    (tmp_path / "team.yml").write_text("[Itzik Noor, Greg Okafor]", "utf-8")
    result = cli("check")
    assert [line for line in (result.stdout + result.stderr).splitlines() if "member-missed" in line] == [
        "note: the member Itzik Noor has no paper, but “Itzhak Noor” may be them [member-missed]"
    ]
