"""What happens when a newer or fuller listing joins an earlier one."""

import json

from tests.support import invented_papers, make_portal, write_jsonl

ABSTRACT = (
    "Harbour cranes wait for hours between ships. We schedule harbour cranes with tidal forecasts, and show "
    "on three ports that idle time falls by a third while no berth is ever overbooked."
)
FULL = {"title": "Harbour Cranes That Schedule with Tidal Forecasts", "authors": ["Ida Noor"], "year": 2026}


def test_a_paper_withdrawn_in_a_newer_export_is_left_out_and_reported(cli, tmp_path):
    old = [record | {"id": str(n), "decision": "Accept"} for n, record in enumerate(invented_papers(3), 1)]
    make_portal(tmp_path, old)
    new = [old[0] | {"decision": "Withdrawn"}, old[1] | {"decision": "Reject", "id": "77"}, old[2]]
    write_jsonl(tmp_path / "content/listings/newer.jsonl", new)
    result = cli("export")
    assert "accepted here, but withdrawn in content/listings/newer.jsonl:1" in result.stderr
    assert result.stderr.count("[decision-conflict]") == 1
    assert {paper["title"] for paper in json.loads(result.stdout)["papers"]} == {r["title"] for r in old[1:]}


def test_a_bare_abstract_is_offered_the_title_that_has_no_abstract(cli, tmp_path):
    make_portal(
        tmp_path,
        [{"abstract": ABSTRACT, "year": 2026}, FULL, {"title": "Harbour Seals Count in Tidal Pools"}],
    )
    assert len(json.loads(cli("export").stdout)["papers"]) == 3
    review = cli("review").stdout
    assert review.count("same_papers") == 1
    assert FULL["title"] in review


def test_the_citation_key_of_a_working_title_gives_way_to_the_real_one(cli, tmp_path):
    make_portal(tmp_path, [{"abstract": ABSTRACT, "year": 2026}])
    cli("build")
    write_jsonl(tmp_path / "content/listings/full.jsonl", [FULL | {"abstract": ABSTRACT}])
    assert "{noor2026harbour," in cli("export", "--format", "bibtex").stdout
