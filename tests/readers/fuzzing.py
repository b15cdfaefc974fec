"""Damages the sample listings at random, and says what must hold of whatever is then read."""

import functools
import random
import re
from pathlib import Path

from paperportal.text.emails import has_email

SPLINTERS = [
    *(bytes([byte]) for byte in b"{}[]<>\"'\\$&@#%,;:|*~`-=\n\t\x00\x01\xff\xe9"),
    *(
        b"\\emph{",
        b"\\href{",
        b"<p>",
        b"</i>",
        b"&#0;",
        b"&#xD800;",
        b"\\ud800",
        b" and ",
        b"\n- ",
        b"*a",
        b"&a ",
    ),
    *(b"x@example.org", b"https://", b"99999999999", b"null", b"\nER  -\n", b"\n@misc{", "²".encode()),
]


@functools.cache
def seeds():
    return {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())}


def damaged(data, seed):
    chance, data = random.Random(seed), bytearray(data)
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 5, 40, 400])
        repeated = bytes(data[start:end]) * 2
        data[start:end] = chance.choice([b"", repeated, *chance.sample(SPLINTERS, 4)])
    return bytes(data)


def check_invariants(listing):
    sources = [item.source for item in (*listing.records, *listing.left_out)]
    assert sorted(source.index for source in sources) == list(range(len(sources)))
    assert all(source.line >= 1 for source in sources)
    for record in listing.records:
        assert record.title.strip()
        assert all(
            link.url is None or re.fullmatch(r"https?://[^\s\"<>]+", link.url) for link in record.links
        )
        names = [text for author in record.authors for text in (author.name.full, *author.affiliations)]
        for text in (record.title, record.abstract, record.venue, record.doi, *record.keywords, *names):
            assert not re.search("[\x00-\x09\x0b-\x1f\ud800-\udfff]", text), repr(text)
            assert not has_email(text), text
