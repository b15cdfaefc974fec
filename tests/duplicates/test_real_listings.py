"""The grouping of real listings, through the readers and the command line."""

import json

import pytest

from benchmarks.duplicates import load, merged_pairs, score
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings


def exported(cli, *listings):
    return json.loads(cli("export", *listings, "--format", "json").stdout)["papers"]


def test_the_publishers_records_complete_the_institutes_page(cli, data):
    papers = exported(cli, data / "listings/mila_publications.txt", data / "listings/pmlr_v267_posts")
    assert len(papers) == 7
    assert all(any((link["url"] or "").endswith(".pdf") for link in paper["links"]) for paper in papers)
    (grokking,) = (paper for paper in papers if paper["title"].startswith("Grokking"))
    assert grokking["abstract"].endswith(".") and len(grokking["authors"]) == 3


def test_bare_abstracts_get_their_titles_and_authors(cli, data):
    papers = exported(
        cli, data / "listings/icml2026_abstracts.txt", data / "listings/icml2026_full_records.json"
    )
    joined = [paper for paper in papers if len(paper["records"]) == 2]
    assert (len(papers), len(joined)) == (9, 7)
    assert all(paper["authors"] and not paper["title_inferred"] for paper in joined)


def test_in_a_whole_conference_only_the_bare_abstracts_merge(data):
    paths = [data / "listings/icml2026_abstracts.txt", data / "scale/icml2026.jsonl.gz"]
    records = [record for listing in read_listings(paths, {}, None, Report()) for record in listing.records]
    joined = [
        [records[index] for index in group] for group in group_records(records).groups if len(group) > 1
    ]
    assert all(sorted(record.title_inferred for record in group) == [False, True] for group in joined)
    rows = (data / "listings/icml2026_truth.tsv").read_text(encoding="utf-8").splitlines()[1:]
    true = {(int(row.split("\t")[0]) - 1, row.split("\t")[1]) for row in rows}
    ordered = (sorted(group, key=lambda record: record.title_inferred) for group in joined)
    found = {(untitled.source.index, full.source.id) for full, untitled in ordered}
    assert len(found) == 7 and found <= true


@pytest.mark.parametrize(("name", "least"), [("dblp_acm", 0.985), ("review_stroke", 0.9975)])
def test_labelled_sets_keep_their_scores(data, name, least):
    records, true = load(data / "duplicates" / name)
    precision, _, f1 = score(merged_pairs(records), true)
    assert precision >= 0.985 and f1 >= least
