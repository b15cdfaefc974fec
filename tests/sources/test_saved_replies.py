"""A reply that was saved by hand is a listing too."""

import csv

import pytest

from paperportal import load_catalog
from tests.sources.works import ABSTRACT, IDA, Work
from tests.support import write_jsonl


def test_every_real_reply_gives_its_works_and_every_error_exits_with_1(data, lab):
    with (data / "replies/sources.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        file = data / "replies" / row["file"]
        if row["works"] == "0":
            assert "[error-page]" in lab.run("export", str(file), status=1).stderr
            continue
        catalog = load_catalog(file)
        records = sorted((r for paper in catalog.papers for r in paper.records), key=lambda r: r.source.index)
        assert len(records) + len(catalog.left_out) == int(row["works"]), file
        assert records[0].title == row["first title"].rstrip("."), file
        names = [author.name.full for author in records[0].authors]
        assert names[:1] == [name for name in row["first authors"].split("; ")[:1] if name], file
        if "arxiv" in row["file"]:
            assert all(f"https://arxiv.org/pdf/{r.arxiv}" in [link.url for link in r.links] for r in records)


def test_orcid_gives_each_author_once_and_no_books_doi_to_its_chapter(tmp_path):
    def person(name, role, **more):
        return {"credit-name": {"value": name}, "contributor-attributes": {"contributor-role": role}, **more}

    ida = {"contributor-orcid": {"path": IDA}, "contributor-email": {"value": "ida@example.org"}}
    people = [
        person("Ida Noor", "writing", **ida),
        person("Ida Noor", "software", **ida),
        person("Kai Zhou", "editor"),
    ]
    book = {
        "external-id-type": "doi",
        "external-id-value": "10.5555/book",
        "external-id-relationship": "part-of",
    }
    work = Work("Counting Moss").orcid_work(
        contributors={"contributor": people}, **{"external-ids": {"external-id": [book]}}
    )
    private = Work("A Draft on Ferns").orcid_work(visibility="limited")
    [paper] = load_catalog(write_jsonl(tmp_path / "a.jsonl", [work, private])).papers
    assert [(author.name.full, author.ids) for author in paper.authors] == [("Ida Noor", (f"orcid:{IDA}",))]
    assert (paper.editors[0].full, paper.doi) == ("Kai Zhou", "")


def test_semantic_scholar_gives_identifiers_and_no_preprints_date(tmp_path):
    more = {"externalIds": {"DOI": "10.5555/MOSS", "ArXiv": "2401.01234"}, "publicationDate": "2024-01-05"}
    work = Work("Counting Moss").semanticscholar() | more | {"abstract": ABSTRACT, "venue": "MOSS"}
    [paper] = load_catalog(write_jsonl(tmp_path / "a.jsonl", [work])).papers
    assert (paper.doi, paper.arxiv, paper.year, paper.date) == ("10.5555/moss", "2401.01234", 2025, "")


@pytest.mark.parametrize(
    "text", ['{"message": "Too Many Requests.", "code": "429"}', '{"error": "Author not found"}']
)
def test_semantic_scholars_errors_are_no_papers(lab, text):
    lab.write("reply.json", text)
    assert "[error-page]" in lab.run("export", "reply.json", status=1).stderr
