"""Head tags, the feed and the sitemap."""

import json
from xml.etree import ElementTree

import lxml.html

from paperportal.model import Catalog, Link, Name, Person
from paperportal.settings import Identity
from paperportal.site.exports.feeds import atom_feed, sitemaps
from paperportal.site.exports.head import page_head, paper_head, person_head
from paperportal.site.templating.summaries import summary

SITE = Identity("Moss & Co", "https://example.org/conf/", logo="logo.png")
NOWHERE = Identity("Moss")
AWKWARD = '</script><b a="1"> &amp; {{ x }} {% y'


def read_head(head):
    """The meta tags by name, and the JSON-LD."""
    tags, data = {}, None
    for element in lxml.html.document_fromstring(f"<head>{head}</head>").xpath("//head/* | //body/*"):
        if element.tag == "script":
            data = json.loads(element.text)
        else:
            tags.setdefault(element.get("name") or element.get("property"), []).append(
                element.attrib["content"]
            )
    return tags, data


def test_a_conference_paper_has_what_scholar_and_zotero_need(make_paper):
    names = [Name("Ida", "Noor"), Name("Femke", "van der Berg")]
    paper = make_paper(names, title="$k$-Moss", date="2025-10-06", proceedings="Moss Papers", pages="1-9")
    tags, data = read_head(paper_head(paper, SITE, "paper.pdf"))
    assert {name: values for name, values in tags.items() if name.startswith("citation_")} == {
        "citation_title": ["k-Moss"],
        "citation_author": ["Ida Noor", "van der Berg, Femke"],
        "citation_publication_date": ["2025/10/6"],
        "citation_conference_title": ["MOSS"],
        "citation_inbook_title": ["Moss Papers"],
        "citation_firstpage": ["1"],
        "citation_lastpage": ["9"],
        "citation_pdf_url": ["https://example.org/conf/papers/moss/paper.pdf"],
    }
    assert tags["og:url"] == [data["url"]] == ["https://example.org/conf/papers/moss/"]
    assert tags["og:image"] == ["https://example.org/conf/logo.png"]
    assert (data["@type"], data["datePublished"]) == ("ScholarlyArticle", "2025-10-06")


def test_a_site_without_an_address_gives_no_relative_one(make_paper):
    paper = make_paper(date="2025-10", links=(Link("pdf", "PDF", "https://example.org/a.pdf"),))
    tags, data = read_head(paper_head(paper, NOWHERE, "paper.pdf"))
    assert tags["citation_pdf_url"] == ["https://example.org/a.pdf"]
    assert tags["citation_publication_date"] == ["2025"]
    assert "og:url" not in tags
    assert "url" not in data


def test_a_working_title_has_only_a_preview(make_paper):
    tags, data = read_head(paper_head(make_paper(title_inferred=True), SITE))
    assert all(name.startswith("og:") for name in tags)
    assert data is None


def test_listing_text_stays_text_in_the_head(make_paper):
    head = paper_head(make_paper([Name("", AWKWARD)], title=AWKWARD, abstract=AWKWARD, venue=AWKWARD), SITE)
    tags, data = read_head(head)
    assert tags["citation_title"] == tags["og:description"] == [data["headline"]] == [AWKWARD]
    assert "{{" not in head
    assert "{%" not in head


def test_a_person_is_tied_to_a_profile_only_when_the_page_is_surely_one_person():
    fields = {
        "id": "ida",
        "name": Name("Ida", "Noor"),
        "variants": ("Ida Noor", "I. Noor"),
        "ids": ("orcid:0-1",),
    }
    _, data = read_head(person_head(Person(**fields), SITE))
    assert (data["sameAs"], data["alternateName"]) == (["https://orcid.org/0-1"], ["I. Noor"])
    assert "sameAs" not in read_head(person_head(Person(**fields, uncertain=True), SITE))[1]


def test_only_the_home_page_describes_the_site():
    assert read_head(page_head("Home", "", "", SITE))[1]["name"] == "Moss & Co"
    assert read_head(page_head("Papers", "", "papers/", SITE))[1] is None


def test_a_summary_is_plain_and_ends_at_a_word():
    assert summary("**Moss** is $n^2$.\n\n" + "lichen " * 60) == "Moss is n². " + "lichen " * 20 + "lichen…"


def feed_entries(papers, identity=SITE):
    feed = ElementTree.fromstring(atom_feed(Catalog(tuple(papers), ()), identity))
    assert feed.findtext("{*}id")
    return feed.findall("{*}entry")


def test_the_feed_has_the_newest_hundred(make_paper):
    entries = feed_entries(make_paper(id=f"p{year}", year=year) for year in range(1900, 2026))
    assert [entry.findtext("{*}id") for entry in entries] == [
        f"urn:x:p{year}" for year in range(2025, 1925, -1)
    ]
    assert entries[0].find("{*}link").get("href") == "https://example.org/conf/papers/p2025/"


def test_the_feed_claims_a_day_of_publication_only_where_one_is_known(make_paper):
    papers = [
        make_paper(year=None),
        make_paper(),
        make_paper(date="2025-03-04"),
        make_paper(start="2025-07-08T09:00"),
    ]
    dates = [
        (entry.findtext("{*}updated")[:10], entry.findtext("{*}published")) for entry in feed_entries(papers)
    ]
    assert dates == [
        ("2025-07-08", None),
        ("2025-03-04", "2025-03-04T00:00:00Z"),
        ("2025-01-01", None),
        ("1970-01-01", None),
    ]


def test_the_feed_keeps_text_as_text_and_marks_a_working_title(make_paper):
    [entry] = feed_entries([make_paper(title=AWKWARD, title_inferred=True, abstract="a\x0cb\uffff")], NOWHERE)
    assert entry.findtext("{*}title") == f"{AWKWARD} [working title]"
    assert entry.findtext("{*}summary") == "ab"


def locations(xml):
    return [element.text for element in ElementTree.fromstring(xml).iterfind(".//{*}loc")]


def test_a_sitemap_has_each_address_once_and_absolute():
    [xml] = sitemaps(["b & é/", "", "a/", "a/"], SITE.url).values()
    assert locations(xml) == [SITE.url + address for address in ("", "a/", "b%20&%20%C3%A9/")]
    assert locations(sitemaps(["a/"], "")["sitemap.xml"]) == []


def test_past_fifty_thousand_addresses_the_sitemap_is_an_index():
    files = sitemaps((f"papers/{number}/" for number in range(50_001)), SITE.url)
    parts = [url.removeprefix(SITE.url) for url in locations(files["sitemap.xml"])]
    assert [len(locations(files[name])) for name in parts] == [50_000, 1]
