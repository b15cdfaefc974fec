"""Deposits for Crossref and dblp, against their own schemas."""

import pytest
from lxml import etree

from tests.support import DATA, run_cli
from tests.volumes.series import URL, make_series, write_files

OPTIONS = ("--depositor", "Moss Press <doi@example.org>", "--site-url", URL)
REAL = {
    "acl": (["proceedings/acl"], 378),
    "ismir": (["proceedings/ismir"], 542),
    "pmlr": (["proceedings/pmlr_v188", "formats/pmlr_v188_posts"], 20),
    "aclpub2": ([f"programme/aclpub2_sigturk/{name}.yml" for name in ("papers", "conference_details")], 20),
}


@pytest.fixture(scope="module")
def schemas():
    if not DATA.is_dir():
        pytest.skip("the schemas are not here")
    return {
        "crossref": etree.XMLSchema(file=str(DATA / "schemas/crossref/crossref5.5.0.xsd")),
        "dblp": etree.DTD(str(DATA / "schemas/dblp/dblpsubmission.dtd")),
    }


def deposit(style, *arguments, cwd):
    return etree.fromstring(run_cli("export", "--format", style, *arguments, cwd=cwd).stdout.encode())


@pytest.mark.parametrize("series", REAL)
@pytest.mark.parametrize(("style", "entry"), [("crossref", "{*}conference_paper"), ("dblp", "publ")])
def test_real_volumes_validate(schemas, tmp_path, series, style, entry):
    names, count = REAL[series]
    pattern = ("--doi-pattern", "10.5555/{volume}.{number}")
    root = deposit(style, *(DATA / name for name in names), *OPTIONS, *pattern, cwd=tmp_path)
    schemas[style].assertValid(root)
    assert len(list(root.iter(entry))) == count


def test_ours_for_ismir_2023_agrees_with_the_real_submission(schemas, tmp_path):
    folder = DATA / "proceedings/ismir"
    ours = deposit("dblp", folder / "conferences.json", folder / "2023.json", cwd=tmp_path)
    theirs = etree.parse(folder / "2023_dblp.xml")
    for path in (
        "//publ/title",
        "//publ/author",
        "//publ/pages",
        "//publ/doi",
        "//editor",
        "//conf/*",
        "//isbn",
    ):
        assert [one.text.replace("Jr.", "jr.") for one in ours.xpath(path)] == [
            " ".join(one.text.split()) for one in theirs.xpath(path)
        ]


def test_a_deposit_has_orcids_abstracts_and_the_licence_and_fixes_its_dois(tmp_path):
    corrections = "- person: Ida Noor\n  orcid: 0000-0002-1825-0097\n"
    options = {"doi_pattern": "10.5555/m.{year}.{source_id}", "depositor": "Moss Press <doi@example.org>"}
    first = deposit("crossref", cwd=make_series(tmp_path, {"corrections.yml": corrections}, **options))
    assert first.findtext(".//{*}conference_name") == "First Moss Workshop"
    first = first.find(".//{*}conference_paper")
    assert [
        first.findtext(f".//{{*}}{name}") for name in ("ORCID", "p", "license_ref", "doi", "resource")
    ] == [
        "https://orcid.org/0000-0002-1825-0097",
        "We count moss in forests.",
        "https://creativecommons.org/licenses/by/4.0/",
        "10.5555/m.2025.1",
        f"{URL}papers/counting-moss/",
    ]
    again = deposit("dblp", "--doi-pattern", "10.5555/other.{id}", cwd=tmp_path)
    assert again.findtext(".//publ/doi") == "10.5555/m.2025.1"
    assert again.findtext(".//conf/date") == "June 30 - July 2, 2025"
    assert [one.text for one in again.iter("section")] == ["Talks", "Posters"]


@pytest.mark.parametrize(
    ("style", "settings"),
    [
        ("crossref", ["depositor", "doi_pattern", "site_url", "publisher: …"]),
        ("dblp", ["place: …, start: …"]),
    ],
)
def test_all_that_is_missing_is_listed_and_nothing_is_written(tmp_path, style, settings):
    write_files(
        tmp_path,
        {"a.csv": "Title,Authors\nCounting Moss,Ida Noor\n", "volumes.yml": "title: Moss\nyear: 2025"},
    )
    result = run_cli("export", ".", "--format", style, cwd=tmp_path, status=1)
    assert result.stdout == "" and [one for one in settings if one not in result.stderr] == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--volume", "moss-1999"], "are: moss-2025"),
        (["--doi-pattern", "10.5555/moss"], "same for every paper"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, arguments, words):
    assert (
        words in run_cli("export", "--format", "dblp", *arguments, cwd=make_series(tmp_path), status=1).stderr
    )
