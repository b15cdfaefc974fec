"""What Zotero's Embedded Metadata translator makes of a paper's tags, by the rules in its source."""

import re

import lxml.html
import pytest

from paperportal import load_catalog
from paperportal.settings import Identity
from paperportal.site.exports.head import paper_head

ABSTRACT = "We count the moss on the north side of old oaks, one tuft after another. " * 5 + "That is all."
TYPES = {"citation_conference_title": "conferencePaper", "citation_inbook_title": "bookSection"}


def creators(values):
    """A sole tag without a semicolon is split at its comma, if both sides have a space."""
    names = [name for value in values for name in re.split(r"\s*;\s*", value)]
    sides = re.split(r"\s*,\s*", names[0])
    if len(names) == 1 and len(sides) > 1 and " " in sides[0] and " " in sides[1]:
        names = sides
    return [name.split(", ")[0] if "," in name else name.split()[-1] for name in names if name]


@pytest.mark.parametrize(
    ("authors", "families"),
    [
        ("Prieto Vega, Ana Lucia", ["Prieto Vega"]),
        ("van der Berg, Femke", ["van der Berg"]),
        ("Prieto Vega, Ana Lucia and Noor, Ida", ["Prieto Vega", "Noor"]),
    ],
)
def test_a_conference_paper_with_its_authors_and_whole_abstract(tmp_path, authors, families):
    fields = {
        "author": authors,
        "title": "Oaks",
        "eventtitle": "OAK 2025",
        "booktitle": "Oak Days",
        "abstract": ABSTRACT,
    }
    body = ", ".join(f"{name} = {{{value}}}" for name, value in fields.items())
    (tmp_path / "a.bib").write_text(f"@inproceedings{{a, {body}}}", "utf-8")
    head = lxml.html.fromstring(paper_head(load_catalog(tmp_path).papers[0], Identity()))
    tags = [(tag.get("name"), tag.get("content")) for tag in head.iter("meta")]
    assert [TYPES[name] for name, _ in tags if name in TYPES][-1] == "conferencePaper"
    assert creators([value for name, value in tags if name == "citation_author"]) == families
    assert (dict(tags)["citation_abstract"], dict(tags)["citation_inbook_title"]) == (ABSTRACT, "Oak Days")
