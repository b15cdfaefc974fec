import gzip
import json
import re
from collections import Counter

import lxml.html
import pytest
from playwright.sync_api import expect

from paperportal import load_catalog
from paperportal.settings import Identity, Settings
from paperportal.site import contents
from paperportal.site.context import Site
from paperportal.site.pages import statistics
from tests.explore.samples import paper, site


@pytest.mark.parametrize(
    ("first", "second", "charts"),
    [
        ({}, {}, []),
        ({"year": 2026, "topic": "Tides"}, {"year": 2026}, []),
        ({"year": 2025}, {"year": 2026}, ["years"]),
        ({"topic": "Sea > Tides"}, {"topic": "Sea > Reefs"}, ["subtopics"]),
        ({"topic": "Sea"}, {"topic": "Air", "institutions": ("Harbour Labs",)}, ["topics", "institutions"]),
    ],
)
def test_a_chart_is_there_only_with_its_data(first, second, charts):
    routes = statistics.routes(site([paper("a", **first), paper("b", **second)]))
    pages = [make().markdown for address, make in routes if address == statistics.ADDRESS]
    assert len(pages) == bool(charts)
    assert re.findall(r'<h2 id="(\w+)"', "".join(pages)) == charts


def test_the_charts_read_as_tables(page, conference):
    page.goto(f"{conference.url}statistics/")
    expect(page.get_by_role("table", name="Topics").get_by_role("cell")).to_have_text(["10", "10", "10", "1"])
    expect(page.get_by_role("row", name="Harbour Institute")).to_have_text("Harbour Institute30")
    page.get_by_role("link", name="Papers with no topic").click()
    expect(page.locator(".pp-papers li")).to_have_count(1)
    page.go_back()
    page.get_by_role("link", name="Harbour Institute").click()
    expect(page.locator(".pp-papers li")).to_have_count(30)


def figures(portal):
    """Each number of the page, with its label and address, by its chart. No other digit is on the page."""
    page = lxml.html.fromstring(contents.routes(portal)[statistics.ADDRESS]().markdown)
    found = {"totals": []}
    for link in page.xpath("//*[@class='pp-totals']/a"):
        found["totals"].append((link[0].tail.strip(), link[0].text, link.get("href")))
        link.drop_tree()
    for row in page.xpath("//tr[th/a]"):
        link, chart = row.find("th/a"), row.getparent().getparent().get("aria-labelledby")
        label = " > ".join([*row.xpath("th/small/text()"), link.text])
        found.setdefault(chart, []).append((label, row.find("td").text_content(), link.get("href")))
        row.drop_tree()
    assert not re.search(r"\d", page.text_content())
    return {
        chart: {label: (int(count.replace(",", "")), href[3:]) for label, count, href in rows}
        for chart, rows in found.items()
    }


def test_every_figure_of_a_conference_is_a_count_of_the_listing_and_of_the_list_that_it_links_to(data):
    listing = data / "scale/icml2026.jsonl.gz"
    rows = [json.loads(line) for line in gzip.decompress(listing.read_bytes()).splitlines()]
    catalog = load_catalog(listing)
    portal = Site(catalog, Settings(), Identity("ICML"))
    shown = figures(portal)
    counts = {chart: {label: count for label, (count, _) in own.items()} for chart, own in shown.items()}

    levels = [(row.get("topic") or "").replace("->", " > ").split(" > ") for row in rows]
    assert counts.pop("topics") == Counter(own[0] or "Papers with no topic" for own in levels)
    subtopics = Counter(" > ".join(own) if own[1:] else "Papers with no subtopic" for own in levels)
    assert counts.pop("subtopics").items() <= subtopics.items()
    forms = {"Accept (spotlight)": "Spotlight", "Accept (Poster)": "Poster"}
    plain = "Papers with no decision or award given"
    decisions = Counter("Oral" if row["oral"] else forms.get(row["decision"], plain) for row in rows)
    assert counts.pop("distinctions") == decisions

    # A paper is an institution's if the listing gives it one of the affiliations that name it.
    institutions = {group.label: group for group in catalog.groups["institution"]}
    printed = {record.source.index: record.institutions for p in catalog.papers for record in p.records}
    assert sum(set(printed[n]) == set(row.get("institutions") or ()) for n, row in enumerate(rows)) > 5700
    bars = counts.pop("institutions")
    named = {text for group in institutions.values() for text in group.printed}
    assert bars.pop("Papers that name no institution") == sum(map(named.isdisjoint, printed.values()))
    for name, count in bars.items():
        assert count == sum(not set(institutions[name].printed).isdisjoint(own) for own in printed.values())
    kaist = re.compile("KAIST|Korea Advanced Institute", re.IGNORECASE)
    [of_kaist] = [group for group in institutions.values() if "KAIST" in group.variants]
    assert len(of_kaist.papers) == sum(any(map(kaist.search, row.get("institutions") or ())) for row in rows)

    assert counts.pop("totals") == {
        "papers": len(rows),
        "authors": len(catalog.people),
        "institutions": len(institutions),
        "sessions": len({row["session"] for row in rows if row.get("session")}),
    }
    assert counts == {}

    routes = contents.routes(portal)
    for label, (count, address) in (item for chart in shown.values() for item in chart.items()):
        if address == "authors/":  # its pages go by letter
            assert f"{count:,} authors" in routes[address]().markdown
            continue
        later = re.compile(rf"browse/{address.removeprefix('browse/')}\d+/")
        pages = [address, *filter(later.fullmatch, routes)]
        item = r"(?m)^- \[" if label in ("institutions", "sessions") else r"(?m)^- \*\*\["
        first, last = (len(re.findall(item, routes[one]().markdown)) for one in (pages[0], pages[-1]))
        assert first * (len(pages) - 1) + last == count, label
