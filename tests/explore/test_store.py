import csv
import io
import json
import shutil

import pytest
from playwright.sync_api import expect
from pybtex.database import parse_string

from paperportal.model import Vanished
from paperportal.site.browser import store
from tests.explore.samples import paper, papers, site
from tests.support import static_server


def files_of(portal):
    return dict(store.files(portal, [()] * len(portal.catalog.papers)))


def test_a_changed_paper_renames_its_shard_and_no_other():
    sample = papers(200)
    before, after = files_of(site(sample)), files_of(site([paper(sample[0].id, "Renamed"), *sample[1:]]))
    assert len(before) > 4
    assert len(before.keys() - after.keys()) == 1
    assert [name for name in before.keys() & after.keys() if before[name] != after[name]] == [
        "data/papers/index.json"
    ]


def test_the_number_of_files_is_bounded():
    gone = [Vanished("papers", f"p{number}", "") for number in range(20_000)]
    assert len(files_of(site([], vanished=gone))) == store.MAX_SHARDS + 1


def test_a_working_title_has_no_bibtex():
    shard = next(iter(files_of(site([paper("a", title_inferred=True)])).values()))
    assert "bibtex" not in json.loads(shard)["a"]


def download(page, conference, ids, kind):
    page.goto(conference.url)
    with page.expect_download() as pending:
        outcome = page.evaluate(
            "async (args) => (await import('./assets/portal/store.js')).downloadPapers(...args)",
            [ids, kind, "hits"],
        )
    return outcome, pending.value.path().read_text(encoding="utf-8-sig")


def test_bibtex_holds_each_citable_paper_once(page, conference):
    outcome, text = download(page, conference, [*conference.ids, conference.ids[0], "constructor"], "bibtex")
    assert outcome == {"cited": 30, "skipped": 2}
    assert len(parse_string(text, "bibtex").entries) == 30
    assert "glaciers" not in text.lower()


def test_csv_keeps_the_order_and_holds_no_formula(page, conference):
    _, text = download(page, conference, [conference.ids[3], conference.ids[0]], "csv")
    first, second = csv.DictReader(io.StringIO(text))
    assert first["title"] == "'" + conference.papers[3]["title"]
    assert second["authors"] == "Émile Varga"


def test_an_authors_button_reports_a_failure_and_then_downloads_their_papers(page, conference):
    page.goto(f"{conference.url}authors/{conference.papers[0]['authors'][0]['person']}/")
    button = page.locator('[data-module="store"]')
    expect(page.locator(".pp-status")).to_be_attached()
    page.route("**/data/**", lambda route: route.abort())
    button.click()
    expect(page.locator(".pp-status")).to_contain_text("could not be loaded")
    page.unroute("**/data/**")
    with page.expect_download() as pending:
        button.click()
    assert len(parse_string(pending.value.path().read_text(encoding="utf-8"), "bibtex").entries) == 3


@pytest.fixture
def deployed(conference, tmp_path):
    """A copy of the site, and a way to put other papers in its store."""
    folder = shutil.copytree(conference.folder, tmp_path / "site", ignore=shutil.ignore_patterns("authors"))

    def deploy(portal):
        shutil.rmtree(folder / "data")
        (folder / store.FOLDER).mkdir(parents=True)
        for name, content in files_of(portal).items():
            (folder / name).write_bytes(content)

    with static_server(folder) as url:
        yield url, deploy


def test_a_page_left_open_over_a_deploy_reads_only_the_new_files(page, deployed):
    url, deploy = deployed
    titles = (
        "async (ids) => (await (await import('./assets/portal/store.js')).loadPapers(ids)).map((p) => p.text)"
    )
    ids = [f"p{number}" for number in range(60)]
    deploy(site(paper(key, "Old") for key in ids))
    page.goto(url)
    assert page.evaluate(titles, ids[:1]) == ["Old"]
    deploy(site(paper(key, "New") for key in ids))
    assert page.evaluate(titles, ids) == ["New"] * 60


def test_a_saved_paper_is_followed_through_a_merge_and_a_gone_one_is_said_to_be_gone(page, deployed):
    url, deploy = deployed
    moves = {"papers/old/": "papers/new/", "authors/lost/": "authors/new/"}
    deploy(site([paper("new", "Merged")], moves, [Vanished("papers", "dropped", "Once here")]))
    lists = "import('../assets/portal/reading/list.js')"
    page.goto(f"{url}papers/")
    page.evaluate(f"async () => (await {lists}).updateList(() => ['old', 'dropped', 'lost', 'new'])")
    page.goto(f"{url}saved/")
    expect(page.locator('[data-part="papers"] li > div')).to_have_text(
        ["Merged", "Once here No longer on this site", "lost No longer on this site"]
    )
    assert page.evaluate(f"async () => (await {lists}).savedIds()") == ["new", "dropped", "lost"]
