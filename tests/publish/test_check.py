"""`paperportal check`."""

import json

from paperportal.catalog.review.changes import Changes
from paperportal.diagnostics import Report
from paperportal.model import Catalog, Name, Person
from paperportal.publish.findings import Findings, report_limits
from paperportal.publish.inspection import SiteSize
from paperportal.settings import Identity, Settings
from paperportal.site.context import Site
from tests.support import contents_of, copy_example, invented_papers, make_portal, write_jsonl


def codes(result):
    return {(item["severity"], item["code"]) for item in json.loads(result.stdout)["diagnostics"]}


def test_the_example_has_no_error_and_its_ledger_is_current(cli, tmp_path):
    findings = json.loads(cli("check", "--json", cwd=copy_example(tmp_path)).stdout)
    assert findings["errors"] == 0
    assert findings["changes"] == {"added": [], "changed": [], "merged": [], "gone": []}
    assert all(host["fits"] for host in findings["hosts"])


def test_it_reports_what_changed_since_the_ledger_and_writes_nothing(cli, tmp_path):
    records = invented_papers(13)
    make_portal(tmp_path, records[:12])
    cli("build")
    records[0]["title"] = "Tide Pruning with Small Kernels"
    write_jsonl(tmp_path / "content/listings/papers.jsonl", [records[0], *records[2:]])
    before = contents_of(tmp_path)
    text = cli("check").stdout
    assert "changed papers/tide-pruning-with-kernels/" in text
    assert "gone    papers/orchard-ranking-with-priors/" in text
    assert "added   papers/glacier-weaving-with-bandits/" in text
    assert contents_of(tmp_path) == before


def test_doubtful_data_is_a_warning_that_strict_fails(cli, tmp_path):
    records = invented_papers(3)
    records[0]["authors"] = []
    records[1]["year"] = 2099
    records[2]["abstract"] = (
        "We study how the glaciers of the north can be traced, and we show in this work that the"
    )
    make_portal(tmp_path, records)
    found = codes(cli("check", "--json", "--strict", status=1))
    expected = {"no-authors", "scholar-tags", "impossible-date", "cut-off-abstract"}
    assert found >= {("warning", code) for code in expected}
    cli("check")


def test_broken_links_and_addresses_from_a_template_are_errors(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1), more="theme: {name: material, custom_dir: overrides}\n")
    (tmp_path / "content/about.md").write_text('<a href="../cfp.pdf">Call</a> chair@example.org\n', "utf-8")
    (tmp_path / "overrides/paperportal/pages").mkdir(parents=True)
    (tmp_path / "overrides/paperportal/pages/author.md.j2").write_text("Write to ida@example.org", "utf-8")
    result = cli("check", "--json", status=1)
    assert codes(result) >= {("error", "broken-link"), ("error", "e-mail"), ("warning", "e-mail")}
    assert "the link to cfp.pdf leads nowhere" in result.stdout


def test_an_error_that_stops_the_build_is_still_json(cli, tmp_path):
    make_portal(tmp_path, [])
    findings = json.loads(cli("check", "--json", status=1).stdout)
    assert findings["errors"] == 1
    assert findings["site"] is None


def test_a_site_over_a_file_limit_is_told_the_setting_that_would_fit():
    people = tuple(
        Person(id=f"p{n}", name=Name("", f"P{n}"), papers=("x",) * (1 + n % 3)) for n in range(300)
    )
    weight, report = SiteSize(files=20_150, bytes=2 * 10**9, largest=10), Report()
    report_limits(Site(Catalog((), people), Settings(), Identity()), weight, report)
    text = Findings(report.diagnostics, Changes(), weight).as_text(everything=False)
    assert "`author_page_min_papers: 3` in mkdocs.yml would leave about 19,950 files." in text
    assert "too large for GitHub Pages" in text
    assert "fits Cloudflare Pages, paid" in text


def test_a_link_written_with_the_sites_own_address_is_followed(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1), more="site_url: https://example.org/c/\n")
    links = "[a](https://example.org/c/papers/) [b](https://example.org/c/nope/) [c](https://example.org/d/)"
    (tmp_path / "content/index.md").write_text(links, "utf-8")
    said = cli("check", status=1).stdout
    assert "the link to nope/ leads nowhere" in said
    assert "Errors: 1." in said
