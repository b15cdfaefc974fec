"""The command reads the latter half of a long listing on another core, which must not show."""

import json

import paperportal
from paperportal.readers.limits import MAX_AUTHORS
from paperportal.site.exports.json_export import catalog_json
from tests.support import invented_papers, make_portal

COUNT = 700


def test_records_and_warnings_are_those_of_one_core(cli, tmp_path):
    papers = invented_papers(COUNT)
    for row in (3, 450, COUNT - 1):
        papers[row]["start"] = f"soon after talk {row}"
    papers[600] = {"venue": "LCLS", "year": 2026}
    make_portal(tmp_path, papers)
    report = paperportal.Report()
    alone = catalog_json(paperportal.load_catalog(portal=tmp_path, report=report), private=True)
    shared = cli("export", "--format", "json", "--verbose", cwd=tmp_path)
    assert json.loads(shared.stdout) == json.loads(alone)
    assert [one.line for one in report.warnings] == [4, 451, 601, COUNT]
    assert [shared.stderr.count(f"papers.jsonl:{one.line}:") for one in report.warnings] == [1] * 4


def test_an_error_in_the_latter_half_names_its_line(cli, tmp_path):
    papers = invented_papers(COUNT)
    papers[650]["authors"] = ["Ida Noor"] * (MAX_AUTHORS + 1)
    result = cli("build", cwd=make_portal(tmp_path, papers), status=1)
    assert "papers.jsonl:651" in result.stderr
    assert f"more than {MAX_AUTHORS:,} authors" in result.stderr
