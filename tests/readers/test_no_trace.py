"""Generated refusals and unknown wordings, in every format and position, leave no trace in a site."""

import csv
import io
import itertools
import json
import random
from xml.sax.saxutils import escape

import yaml

from tests.readers.test_tables import saved, workbook
from tests.support import contents_of

SECRET = "qzx"  # starts every word of a refused paper; no other word has these letters in a row
SYLLABLES = [a + b for a in "bdfgklmnprstv" for b in "aeiou"]


def word(rng, start=""):
    return (start + "".join(rng.choices(SYLLABLES, k=4))).capitalize()


def paper(rng, start=""):
    def phrase(length):
        return " ".join(word(rng, start) for _ in range(length))

    return {"title": phrase(5), "author": phrase(2), "abstract": phrase(12) + "."}


def refusal(rng):
    """One that means the same in any place."""
    plain = ["rejected", "desk reject", "withdrawn", "declined", "refusé", "abgelehnt", "rechazado", "retiré"]
    negation, verb = (
        rng.choice(["not", "do not", "cannot", "never"]),
        rng.choice(["accept", "publish", "include"]),
    )
    text = rng.choice([rng.choice(plain), f"{negation} {verb}"])
    return rng.choice([str.lower, str.upper, str.capitalize])(text)


def wording(rng):
    """Anything that a deciding field must not take for an acceptance."""
    good = rng.choice(["Accept", "Accepted", "Oral", "Poster", "Published"])
    odd = rng.choice([word(rng), refusal(rng)])
    return rng.choice(
        [odd, f"{odd} {good}", f"{good} {odd}", f"{good} ({odd})", f"{good} - {odd}", f"{good}?"]
    )


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([list(rows[0]), *(row.values() for row in rows)])
    return out.getvalue()


def as_xml(rows):
    def element(row):
        return "".join(f"<{key}>{escape(value)}</{key}>" for key, value in row.items())

    return "<papers>" + "".join(f"<paper>{element(row)}</paper>" for row in rows) + "</papers>"


def as_bibtex(rows):
    fields = (",\n".join(f"{key} = {{{value}}}" for key, value in row.items()) for row in rows)
    return "".join(f"@misc{{k{n},\n{each}}}\n" for n, each in enumerate(fields))


def as_ris(rows):
    tags = {"title": "TI", "author": "AU", "abstract": "AB", "venue": "T2"}
    lines = ("".join(f"{tags.get(key, 'N1')}  - {value}\n" for key, value in row.items()) for row in rows)
    return "".join(f"TY  - CONF\n{each}ER  - \n" for each in lines)


def as_html(rows):
    lines = [list(rows[0]), *(row.values() for row in rows)]
    cells = (
        "".join(f"<{'td' if n else 'th'}>{c}</{'td' if n else 'th'}>" for c in row)
        for n, row in enumerate(lines)
    )
    return "<html><body><table>" + "".join(f"<tr>{each}</tr>" for each in cells) + "</table></body></html>"


def sheet(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


NESTING = {"json": json.dumps, "yml": yaml.safe_dump, "jsonl": lambda rows: "\n".join(map(json.dumps, rows))}
WRITERS = NESTING | {
    "csv": as_csv,
    "tsv": lambda rows: as_csv(rows, "\t"),
    "xlsx": lambda rows: saved(workbook(Papers=sheet(rows))),
    "xml": as_xml,
    "bib": as_bibtex,
    "ris": as_ris,
    "html": as_html,
}
# The key, what the other papers have there, and what the refused one has.
POSITIONS = [
    ("decision", "Accept", wording),
    ("status", "Accepted", wording),
    ("zork", "Accept", wording),
    ("type", "Poster", refusal),
    ("track", "Birds", refusal),
    ("session", "Rejection Sampling", refusal),
    ("venue", "LCLS 2026", refusal),
    ("note", "Bring a laptop", refusal),
    ("rejected", "no", lambda rng: rng.choice(["yes", "x", "TRUE"])),
    ("publish", "yes", lambda rng: rng.choice(["no", "0", word(rng)])),
]


def listings(rng):
    """Each case is some files, and the papers in them that are accepted."""
    for (suffix, write), (key, kept, refused) in itertools.product(WRITERS.items(), POSITIONS):
        if suffix == "ris" and key in ("rejected", "publish"):
            continue  # it has no such tags
        good = [paper(rng) | {key: kept} for _ in range(2)]
        rows = [*good, paper(rng, SECRET) | {key: refused(rng)}]
        yield {f"{word(rng)}.{suffix}": write(rng.sample(rows, 3))}, good
    for suffix, write in WRITERS.items():
        good, bad = [paper(rng), paper(rng)], [paper(rng, SECRET) for _ in range(6)]
        marked = bad[0] | {
            "title": rng.choice(["[{}] {}", "{1} ({0})"]).format(refusal(rng), bad[0]["title"])
        }
        files = {
            f"{word(rng)}.{suffix}": write([*good, marked, bad[1]]),
            f"{word(rng)}.csv": as_csv([{"title": bad[1]["title"], "decision": wording(rng)}]),
            f"{word(rng)} {refusal(rng)}.{suffix}": write(bad[2:4]),
            f"{refusal(rng)}/{word(rng)}.{suffix}": write(bad[4:]),
        }
        yield files, good
    for suffix, write in NESTING.items():
        good = paper(rng) | {"review": {"decision": "Accept"}}
        yield (
            {
                f"{word(rng)}.{suffix}": write(
                    [good, paper(rng, SECRET) | {"review": {"decision": wording(rng)}}]
                )
            },
            [good],
        )
    good = [paper(rng)]
    yield {"groups.json": json.dumps({"papers": good, refusal(rng): [paper(rng, SECRET)]})}, good
    good, bad = [paper(rng)], [paper(rng, SECRET)]
    yield {"sheets.xlsx": saved(workbook(All=sheet(good + bad), **{refusal(rng): sheet(bad)}))}, good


def write_listings(folder, seed):
    """Gives the titles that must be published."""
    accepted = set()
    for files, good in listings(random.Random(seed)):
        accepted |= {each["title"] for each in good}
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return accepted


def test_no_file_of_the_site_has_a_trace_of_a_refused_paper(cli, tmp_path):
    accepted = write_listings(tmp_path / "listings", seed=1)
    cli("build", "listings", "--site-url", "https://example.org/")
    files = contents_of(tmp_path / "site")
    secrets = {f"{SECRET}{syllable}".encode() for syllable in SYLLABLES}
    ours = {name: (name.encode() + data).lower() for name, data in files.items()}
    assert [
        n for n, data in ours.items() if SECRET.encode() in data and any(s in data for s in secrets)
    ] == []
    pages = b"".join(data for name, data in files.items() if name.startswith("papers/")).decode()
    assert {title for title in accepted if title not in pages} == set()
