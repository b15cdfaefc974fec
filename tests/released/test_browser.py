"""What a reader stored or bookmarked with the release still opens."""

import re

from playwright.sync_api import expect

from tests.released.record import recorded

READER = recorded("reader.json")
# Saved before two of them got new addresses and one was merged. A fifth has left the listings since.
SAVED = ["buoys-that-count-waves", "tide-tables", "sand-on-the-move", "kelp-from-orbit"]
SEARCHES = {
    "q=kelp": ["kelp-from-orbit"],
    "q=author:pellerin": ["tide-tables"],
    "q=title:tide+year:2025": ["a-century-of-tide-gauges"],
    "q=title:tide+-gauges": ["tide-tables"],
    "q=tide+venue:shoreline": ["a-century-of-tide-gauges"],
    "q=tide&year=2025": ["a-century-of-tide-gauges"],
    "venue=saltmarsh-workshops": ["currents-under-piers"],
    "session=closing-talks": ["currents-under-piers"],
    "topic=water-c-plus-plus-models&sort=title": [
        "a-solver-for-shallow-estuaries",
        "meshes-for-ragged-coastlines",
    ],
    "distinction=best-paper&distinction=spotlight&sort=date": ["kelp-from-orbit", "buoys-that-count-waves"],
    "code=has-code&topic=water-waves&sort=shuffle&seed=7&show=30": ["buoys-that-count-waves"],
}


def linked_papers(element):
    addresses = element.locator("a[href*='papers/']").evaluate_all("(links) => links.map((a) => a.href)")
    return list(dict.fromkeys(re.findall(r"/papers/([\w-]+)/", " ".join(addresses))))


def expect_the_list(page):
    papers = page.locator('[data-part="papers"]')
    expect(papers).to_contain_text("Fog Signals Revisited")
    assert sorted(linked_papers(papers)) == sorted(SAVED)


def test_a_stored_reading_list_and_the_readers_choices_open_whole(new_page, released_url):
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(f"{released_url}travel/")
    page.evaluate("(stored) => Object.assign(localStorage, stored) && null", READER["localStorage"])
    page.goto(f"{released_url}saved/")
    expect_the_list(page)
    with page.expect_download() as pending:
        page.locator('[data-part="calendar"]').click()
    uids = set(re.findall(r"UID:(\S+)", pending.value.path().read_text("utf-8")))
    # A calendar that already has these events must update them, not add them again.
    assert set(READER["calendar_uids"]) & set(recorded("feed_ids.yml").values()) <= uids
    page.goto(f"{released_url}schedule/")
    expect(page.locator("input[value=own]")).to_be_checked()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_a_shared_reading_list_opens_whole(page, released_url):
    page.goto(released_url + READER["link"])
    expect_the_list(page)


def test_bookmarked_searches_find_the_same_papers(page, released_url):
    for query, papers in SEARCHES.items():
        page.goto(f"{released_url}search/?{query}")
        expect(page.locator(f"#results a[href*='papers/{papers[0]}/']").first).to_be_visible()
        found = linked_papers(page.locator("#results"))
        # A better ranking may add papers on the same subject after them, but a filter admits no others.
        assert (found[:1] if query == "q=kelp" else found) == papers, query
