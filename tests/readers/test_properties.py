"""Round trips through our own exports, and damaged files."""

import csv
import io
import json
import string

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paperportal.diagnostics import PortalError
from tests.readers.fuzzing import check_invariants, damaged, seeds
from tests.support import write_jsonl

AWKWARD = [
    {
        "title": "=SUM(1) at 50% & #1_a for {BERT $k$-Means – “Quoted”",
        "authors": ["van der Berg, Femke", "Orr, Alan W., Jr.", "Zoé O'Neil"],
        "abstract": "It costs $5 and saves $10, for c<d and the <unk> token. So $x^2$ is 3~4 times as good.",
        "venue": "Small Things & Co",
        "date": "2025-10-06",
        "doi": "10.5555/a_b",
        "pages": "3-9",
        "keywords": ["moths", "night vision"],
    },
    {
        "title": "@risk: Tide Pools",
        "authors": [{"literal": "Barnes and Sons Lab"}],
        "year": 2024,
        "arxiv": "2401.00001",
    },
]
WORDS = st.text(string.ascii_letters + "éßłЖ文,;:'\"|#%=-", min_size=1, max_size=8).map(
    lambda word: f"x{word}x"
)
TITLES = st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=5)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["name", "value", "family", "url", "date-parts", "title"]), inner, max_size=3
        )
    ),
    max_leaves=6,
)
KEYS = "id title authors abstract year date start end links url doi keywords affiliations authorids decision"
KEYS += " type pages editors award session content forum eventtype eventmedia or_profile pid topics month"


@pytest.mark.parametrize("export", ["json", "bibtex", "ris", "csl", "csv"])
def test_our_own_export_reads_back(cli, read, tmp_path, export):
    def facts(records):
        return sorted(
            (r.title, [a.name.full for a in r.authors], r.abstract, r.venue, r.year, r.date[:7], r.doi,
             r.arxiv, r.pages, r.keywords)
            for r in records
        )  # fmt: skip

    source = write_jsonl(
        tmp_path / "source.jsonl", [*AWKWARD, {"title": "Turned Down", "decision": "Reject"}]
    )
    reading = read("export", cli("export", source, "--format", export).stdout)
    assert facts(reading.records) == facts(read("first.json", AWKWARD).records)
    assert (reading.warnings, reading.reasons) == ([], [])


def as_table(titles, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([["title", "authors"], *([t, "Ida Noor"] for t in titles)])
    return out.getvalue()


@given(titles=TITLES, separator=st.sampled_from(",;\t|"))
@settings(max_examples=40, suppress_health_check=[*HealthCheck])
def test_titles_survive_every_plain_format(read, titles, separator):
    objects = [{"title": title, "authors": ["Ida Noor"]} for title in titles]
    written = {
        "a.csv": as_table(titles, separator),
        "a.json": json.dumps(objects),
        "a.jsonl": "\n".join(map(json.dumps, objects)),
        "a.yml": yaml.safe_dump(objects),
        "a.ris": "".join(f"TY  - JOUR\nTI  - {title}\nER  -\n" for title in titles),
    }
    for name, text in written.items():
        assert read(name, text).titles == titles, name


@given(paper=st.dictionaries(st.sampled_from(KEYS.split()), JSON, max_size=8))
@settings(max_examples=150, suppress_health_check=[*HealthCheck])
def test_a_value_of_any_shape_in_any_field_is_no_crash(read, paper):
    check_invariants(read("a.json", [{"title": "Moths", "authors": []}, {"title": "Pools", **paper}]).listing)


@pytest.mark.parametrize("name", seeds())
def test_a_damaged_file_is_read_or_refused_but_is_no_crash(read, name):
    outcomes = set()
    for round_number in range(60):
        try:
            check_invariants(read(name, damaged(seeds()[name], round_number)).listing)
            outcomes.add("read")
        except PortalError as error:
            assert all(diagnostic.remedy for diagnostic in error.diagnostics)
    assert outcomes == {"read"}
