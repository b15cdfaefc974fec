"""The Python API: its names, how they are called, and the values that they give."""

import dataclasses
import inspect
import json
import pkgutil

import pytest

import paperportal
from paperportal.model import Author, LeftOut, Link, Name, Source, Vanished
from tests.released.record import FOLDER, losses, recorded
from tests.support import invented_papers, make_portal

NAMES = "Catalog Diagnostic Listing Paper Person PortalError Record Report __version__ build load_catalog"


@pytest.fixture(scope="module")
def catalog():
    return paperportal.load_catalog(portal=FOLDER / "portal")


def test_the_public_names_stay():
    assert {*NAMES.split(), "load_listings"} <= set(paperportal.__all__)
    assert all(getattr(paperportal, name) for name in paperportal.__all__)


@pytest.mark.parametrize(("name", "then"), recorded("signatures.yml").items())
def test_every_call_that_fitted_still_fits(name, then):
    now = dict(inspect.signature(pkgutil.resolve_name(name)).parameters)
    now.pop("self", None)
    positional = [key for key, value in now.items() if value.kind == value.POSITIONAL_OR_KEYWORD]
    assert positional[: len(then["positional"])] == then["positional"]
    assert set(then["keyword"]) <= set(now)
    defaults = {key: repr(value.default) for key, value in now.items() if value.default is not value.empty}
    assert list(losses(then["defaults"], defaults)) == []
    assert set(now) - set(defaults) <= {*then["positional"], *then["keyword"]}, "a new one needs a default"


def test_the_catalogue_has_the_same_fields_and_values(catalog):
    assert list(losses(recorded("catalog.yml"), dataclasses.asdict(catalog))) == []


def test_the_values_are_frozen_dataclasses_of_the_public_types(catalog):
    paper = next(paper for paper in catalog.papers if paper.id == "buoys-that-count-waves")
    assert [author.name.full for author in paper.authors][::2] == ["Ingrid Aldervik", "Basil Crowther Jr."]
    for value, kind in (
        (paper, paperportal.Paper),
        (paper.records[0], paperportal.Record),
        (paper.records[0].source, Source),
        (paper.authors[0], Author),
        (paper.authors[0].name, Name),
        (paper.links[0], Link),
        (catalog.people[0], paperportal.Person),
        (catalog.left_out[0], LeftOut),
        (catalog.vanished[0], Vanished),
    ):
        assert isinstance(value, kind)
        assert {dataclasses.replace(value)} == {value}
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, dataclasses.fields(value)[0].name, None)


def test_a_reason_is_text(catalog):
    hidden, rejected = (entry.reason for entry in catalog.left_out)
    assert "hidden" in hidden and "not accepted" in rejected
    assert json.loads(json.dumps(dataclasses.asdict(catalog.left_out[1])))["reason"] == rejected
    assert LeftOut(Source("a.bib", 0, 1), "A Title", "my own reason").reason == "my own reason"


def test_listings_are_given_as_one_path_several_or_a_portal():
    path = FOLDER / "portal/content/listings/earlier.bib"
    (listing,) = paperportal.load_listings(str(path))
    assert (listing.format, len(listing.records), listing.left_out) == ("bibtex", 4, ())
    assert isinstance(listing, paperportal.Listing) and listing.file.endswith("earlier.bib")
    assert paperportal.load_listings([path]) == (listing,)
    assert len(paperportal.load_listings(portal=FOLDER / "portal")) == 3


def test_build_gives_its_folder_fills_the_report_and_prints_nothing(tmp_path, capsys):
    make_portal(tmp_path, invented_papers(2))
    (tmp_path / "content/corrections.yml").write_text("- paper: absent\n  year: 2020\n", "utf-8")
    report = paperportal.Report()
    site = paperportal.build(portal=tmp_path, site_dir=tmp_path / "out", report=report)
    assert site == tmp_path / "out" and (site / "index.html").is_file()
    (warning,) = report.warnings
    assert (warning.code, warning.line) == ("correction-unmatched", 1)
    assert warning.file == "content/corrections.yml"
    assert isinstance(warning.message, str) and isinstance(warning.remedy, str)
    assert capsys.readouterr() == ("", "")
    with pytest.raises(paperportal.PortalError) as raised:
        paperportal.build(portal=tmp_path, strict=True)
    assert raised.value.diagnostics[-1].severity == "error"


def test_a_program_can_make_its_own_diagnostics():
    report = paperportal.Report()
    report.note("a", "Seen")
    report.warn("b", "Odd", "Look.", "x.bib", 3)
    report.error("c", "Wrong", "Mend it.", "x.bib")
    warning = paperportal.Diagnostic("warning", "b", "Odd", "Look.", "x.bib", 3)
    assert [item.severity for item in report.diagnostics] == ["note", "warning", "error"]
    assert report.warnings == [warning]
    assert str(warning) == "x.bib:3: warning: Odd [b]\n  Look."
    error = paperportal.PortalError(warning, warning)
    assert (error.diagnostics, str(error)) == ((warning, warning), f"{warning}\n{warning}")
