"""Every row of the table of fields is honoured by every stage. A new row is tested without a word here."""

import csv
import io
import json
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from paperportal import load_catalog
from paperportal.catalog.corrections.erasers import eraser
from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import PortalError, Report
from paperportal.model import FIELDS, Name, Work
from paperportal.readers.columns.synonyms import INPUTS, key_of
from paperportal.site.exports.formats import FORMATS
from tests.catalog.scenes import SPARSE, Portal
from tests.support import run_cli

# By the row's `correct`. Any other field takes text of its own, which holds a person's name.
SAMPLES = {
    None: "true",
    "kind": "thesis",
    "year": "2024",
    "date": "2024-03-17",
    "time": "2024-03-17T09:30:00",
    "pages": "4711",
    "doi": "10.1000/moss",
    "arxiv": "2403.01234",
    "openreview": "aB3dE5fG7h",
    "links": "https://example.org/moss",
}
TEXTS = [name for name, row in FIELDS.items() if row.correct not in SAMPLES]
CORRECTABLE = [name for name, row in FIELDS.items() if row.correct]
TAGGED = {
    "bibtex": ("a.bib", "@misc{{moss,\n{}}}\n", "{} = {{{}}},\n"),
    "ris": ("a.ris", "TY  - GEN\n{}ER  - \n", "{}  - {}\n"),
    "endnote": ("a.enw", "%0 Generic\n{}", "%{} {}\n"),
    "medline": ("a.nbib", "PMID- 1\n{}", "{:4}- {}\n"),
    "wos": ("a.txt", "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\n{}ER\nEF\n", "{} {}\n"),
}


def sample(name):
    if name == "decision":
        return "Oral"
    return SAMPLES.get(FIELDS[name].correct, f"Edda Quist{name.replace('_', '')}")


def holds(name, value):
    return sample(name).split()[-1].lower() in str(value).lower()


def everything():
    values = {row.headers.split()[0]: sample(name) for name, row in FIELDS.items() if row.headers}
    return values | {"revisions": [{"kind": "erratum", "reason": sample("revisions")}]}


def read(folder, values, file="a.json"):
    (folder / file).write_text(values if isinstance(values, str) else json.dumps([values]), "utf-8")
    [paper] = load_catalog(folder / file).papers
    return paper


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return read(tmp_path_factory.mktemp("fields"), everything() | {"type": "thesis"})


@pytest.mark.parametrize("source", ["headers", *TAGGED])
def test_a_name_means_one_field_and_is_spelt_as_it_is_looked_up(source):
    names = Counter(name for row in INPUTS.values() for name in getattr(row, source).split())
    assert [name for name, count in names.items() if count > 1 or key_of(name) != name] == []


@pytest.mark.parametrize("name", FIELDS)
def test_a_field_is_read_and_survives_a_duplicate_that_lacks_it(paper, name):
    [record] = paper.records
    assert holds(name, getattr(record, name))
    lacking = replace(record, **{name: getattr(Work(), name)})
    if FIELDS[name].correct:  # a flag goes with the value that it describes
        assert holds(name, getattr(merge_records([lacking, record], Report()).work, name))


@pytest.mark.parametrize("source", TAGGED)
def test_a_field_is_read_under_its_tag(tmp_path, source):
    file, whole, line = TAGGED[source]
    tags = {name: tags.split()[0] for name, row in FIELDS.items() if (tags := getattr(row, source))}
    text = whole.format("".join(line.format(tag.upper(), sample(name)) for name, tag in tags.items()))
    paper = read(tmp_path, text, file)
    if not paper.proceedings:  # a book's title stands in for a missing venue
        paper = replace(paper, proceedings=paper.venue)
    assert [name for name in tags if not holds(name, getattr(paper, name))] == []


def test_no_field_lets_an_email_address_through(tmp_path):
    values = {header: f"{text} edda@example.org" for header, text in everything().items()}
    assert "edda@" not in repr(read(tmp_path, values | {"decision": "Oral"}))


@pytest.mark.parametrize("name", CORRECTABLE)
def test_a_field_can_be_corrected_but_not_to_an_email_address(name):
    def corrected(text):
        portal = Portal()
        value = {"page": text} if name == "links" else text
        portal.corrections = f"- paper: {SPARSE.title}\n  {name}: {json.dumps(value)}"
        return getattr(portal.build(SPARSE).catalog.papers[0], "all_slots" if name == "slots" else name)

    assert holds(name, corrected(sample(name)))
    with pytest.raises(PortalError):
        corrected("edda@example.org")


@pytest.mark.parametrize("name", [name for name in TEXTS if name not in ("authors", "decision")])
def test_a_private_rename_reaches_a_field(paper, name):
    erased = eraser([Name(*sample(name).split())], Name("Kim", "Aldous")).work(paper)
    assert "Aldous" in str(getattr(erased, name))
    assert not holds(name, getattr(erased, name))


def test_a_private_rename_reaches_the_parts_of_a_structured_value():
    @dataclass(frozen=True)
    class Talk:
        chairs: tuple[Name, ...]
        room: str

    old, new = Name("Edda", "Quist"), Name("Kim", "Aldous")
    erased = eraser([old], new).work(Work(keywords=(Talk((old,), "Edda Quist Hall"),)))
    assert erased.keywords == (Talk((new,), "Kim Aldous Hall"),)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl"])
def test_a_cited_field_is_written_and_read_back(tmp_path, paper, format):
    style = FORMATS[format]
    back = read(tmp_path, style.one(replace(paper, kind="conference")), f"a.{style.extension}")
    named = [name for name, row in FIELDS.items() if row.cited and getattr(row, format)]
    assert [name for name in named if not holds(name, getattr(back, name))] == []


def test_a_field_has_its_csv_column(paper):
    [cells] = csv.DictReader(io.StringIO(FORMATS["csv"].many([paper])))
    cells["links"] = cells["url"]
    assert [name for name, row in FIELDS.items() if row.csv and not holds(name, cells[name])] == []


def test_a_field_is_in_the_json_export_and_on_the_page(tmp_path):
    read(tmp_path, everything() | {"type": "thesis"})
    [exported] = json.loads(run_cli("export", "a.json", "--format", "json", cwd=tmp_path).stdout)["papers"]
    assert [name for name in FIELDS if not holds(name, exported.get(name))] == []

    read(tmp_path, everything() | {"titleinferred": ""})
    run_cli("generate", "a.json", "--out", "out", cwd=tmp_path)
    [page] = (tmp_path / "out").rglob("papers/edda*/index.md")
    shown = page.read_text("utf-8").partition('class="pp-eyebrow"')[2].partition('class="pp-cite"')[0]
    # The venue is a link above the title, and dates and times are written out in the site's language.
    plain = [name for name in CORRECTABLE if FIELDS[name].correct not in ("kind", "date", "time")]
    assert [name for name in plain if not holds(name, shown)] == []
