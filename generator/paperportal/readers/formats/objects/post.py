"""One paper in the front matter of a Markdown file, as in PMLR's `_posts` folders."""

from __future__ import annotations

import re
from collections.abc import Iterator

import yaml

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry, broken_entry
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.yaml_file import parse_yaml
from paperportal.settings import ListingSettings

FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


def read_post(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    match = FRONT_MATTER.match(text)
    try:
        documents = parse_yaml(match[1] if match else text, file, first_line=2)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        remedy = "Check the indentation, and put quotes around text that holds a colon."
        yield broken_entry("invalid YAML front matter", remedy, file, mark.line + 2 if mark else 1, report)
        return
    for _, post in documents:
        if isinstance(post, dict) and "section" in post:
            post.setdefault("track", post.pop("section"))
    yield from entries_of(documents, file, settings, report)
