"""A list of papers in a page of the owner's."""

import lxml.html
import pytest

from tests.material.sites import write
from tests.support import make_portal, run_cli

PAPERS = [
    {
        "title": "Kelp from Orbit",
        "authors": [{"name": "Ida Noor", "affiliation": "University of Bergen"}],
        "venue": "Saltmarsh",
        "date": "2026-03-01",
        "topic": "Water > Plants",
        "award": "Best Paper",
    },
    {"title": "Dunes in Motion {{ x }}", "authors": ["Zoë Abara"], "venue": "Shoreline", "year": 2024},
    {"title": "Salt in Marsh Grass", "authors": ["Ida Noor"], "venue": "Saltmarsh", "date": "2026-05-01"},
]
KELP, DUNES, SALT = (paper["title"] for paper in PAPERS)
BLOCKS = {
    "": [SALT, KELP, DUNES],
    "author: Noor, Ida": [SALT, KELP],
    "author: [zoe-abara, ida noor]\nsort: title\nlimit: 2": [DUNES, KELP],
    "author: Zoe Abara": [DUNES],
    "venue: Saltmarsh 2026\nsort: oldest": [KELP, SALT],
    "venue: shoreline": [DUNES],
    "year: 2024": [DUNES],
    "year: 2025-2026\nlimit: 1": [SALT],
    "topic: Water": [KELP],
    "topic: plants": [KELP],
    "institution: Univ. of Bergen": [KELP],
    "query: marshes": [SALT],
    "query: kelp OR dunes\nsort: title": [DUNES, KELP],
    "award: true": [KELP],
    "award: best paper": [KELP],
}
FAULTS = """---
title: Faults
---
```papers
year: 2026
autor: Ida Noor
```

```papers
author: Nobody Known
```

```papers
year: 2024
venue: Saltmarsh
```

```papers
limit: [
```
"""
NESTED = """
````markdown
```papers
unknown: example
```
````

!!! note
    ```papers
    year: 2024
    ```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    portal = make_portal(tmp_path_factory.mktemp("blocks"), PAPERS, more="markdown_extensions: [admonition]")
    lists = "".join(f"Text\n```papers\n{block}\n```\n" for block in BLOCKS)
    write(portal / "content", {"a/lists.md": lists, "faults.md": FAULTS, "index.md": NESTED})
    return portal / "site", run_cli("build", cwd=portal).stderr


def read(site, address):
    return lxml.html.fromstring((site / address / "index.html").read_bytes())


def test_each_key_chooses_its_papers(built):
    blocks = read(built[0], "a/lists").find_class("pp-block")
    titles = [[title.text_content() for title in block.xpath(".//li/strong")] for block in blocks]
    assert dict(zip(BLOCKS, titles, strict=True)) == BLOCKS
    assert blocks[-1].xpath(".//a/@href") == ["../../papers/kelp-from-orbit/", "../../authors/ida-noor/"]


def test_a_fault_is_named_with_its_file_and_line(built):
    warnings = [line for line in built[1].splitlines() if ": warning: " in line]
    expected = {6: "unknown key 'autor'", 10: "'Nobody Known'", 13: "matches nothing", 20: "not valid YAML"}
    for warning, (line, words) in zip(warnings, expected.items(), strict=True):
        assert warning.startswith(f"content/faults.md:{line}: ") and words in warning
    assert "Did you mean 'author'?" in built[1]


def test_a_blog_shows_a_posts_list_and_links_in_its_excerpt_too_and_a_contact_address_is_no_error(
    cli, tmp_path
):
    social = "extra: {social: [{icon: material/email, link: 'mailto:desk@example.org'}]}"
    make_portal(tmp_path, PAPERS, more=f"  - blog\n{social}")
    post = "---\ndate: 2026-01-01\n---\n# Out\n\n[All](../../papers/index.md)\n\n```papers\nyear: 2024\n```"
    write(tmp_path / "content", {"blog/posts/out.md": post, "contact.md": "Write to chair@example.org."})
    said = cli("check").stdout
    assert "Errors: 0." in said and said.count("[e-mail]") == 1
    cli("build", "--strict")
    links = read(tmp_path / "site", "blog").xpath("//article//a/@href")
    assert {"../papers/", "../papers/dunes-in-motion-x/"} <= set(links)


def test_a_block_may_stand_in_an_admonition_or_be_shown_as_an_example(built):
    home = read(built[0], "")
    assert DUNES in home.find_class("admonition")[0].text_content()
    assert "unknown: example" in home.xpath("//pre")[0].text_content()
