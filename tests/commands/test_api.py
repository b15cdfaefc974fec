"""The public Python API, which later releases must keep."""

import inspect

import pytest

import paperportal
from tests.support import invented_papers, make_portal, write_jsonl


def test_the_public_names_and_their_parameters_are_these():
    assert paperportal.__all__ == [
        "Catalog", "Diagnostic", "Listing", "Paper", "Person", "PortalError", "Record", "Report",
        "__version__", "build", "load_catalog", "load_listings",
    ]  # fmt: skip
    parameters = {
        "load_listings": ["listings", "portal", "report"],
        "load_catalog": ["listings", "portal", "report"],
        "build": ["listings", "portal", "site_dir", "site_url", "strict", "allow_removals", "report"],
    }
    for name, expected in parameters.items():
        assert list(inspect.signature(getattr(paperportal, name)).parameters) == expected


def test_listings_load_merge_and_build_in_silence(tmp_path, capfd):
    records = invented_papers(2)
    path = write_jsonl(tmp_path / "papers.jsonl", [*records, records[0]])
    (listing,) = paperportal.load_listings(path)
    assert [record.source.line for record in listing.records] == [1, 2, 3]
    catalog = paperportal.load_catalog([str(path)])
    assert sorted(len(paper.records) for paper in catalog.papers) == [1, 2]
    assert "Ida Noor" in [person.name.full for person in catalog.people]
    site = paperportal.build(portal=make_portal(tmp_path / "portal", records))
    assert (site / "papers" / catalog.papers[0].id / "index.html").is_file()
    assert capfd.readouterr() == ("", "")


def test_bad_input_raises_an_error_with_diagnostics(tmp_path):
    with pytest.raises(paperportal.PortalError) as caught:
        paperportal.load_catalog(tmp_path / "missing.bib")
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.file.endswith("missing.bib")
    assert diagnostic.remedy
