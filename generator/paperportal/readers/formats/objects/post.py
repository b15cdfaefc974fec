"""One paper in the front matter of a Markdown file, as PMLR, Hugo Blox and academicpages keep them."""

from __future__ import annotations

import datetime
import re
import tomllib
from collections.abc import Iterator

import yaml

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry, broken_entry
from paperportal.readers.formats.objects import hugo, jekyll
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.yaml_file import parse_yaml
from paperportal.settings import ListingSettings
from paperportal.validation import YAML_REMEDY

FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
TOML_FRONT_MATTER = re.compile(r"\s*+\+\+\+[ \t]*+\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)


def front_matter(text: str, file: str) -> tuple[list[tuple[int, object]], str]:
    """Its documents, and the text under it. Raises `yaml.YAMLError` or `tomllib.TOMLDecodeError`."""
    if match := TOML_FRONT_MATTER.match(text):
        try:
            return [(2, _as_text(tomllib.loads(match[1])))], text[match.end() :]
        except RecursionError:
            raise tomllib.TOMLDecodeError("nested too deeply") from None
    match = FRONT_MATTER.match(text)
    return parse_yaml(match[1] if match else text, file, first_line=2), text[match.end() :] if match else ""


def _as_text(value: object) -> object:
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def read_post(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    try:
        documents, body = front_matter(text, file)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 2 if mark else 1
        yield broken_entry("invalid YAML front matter", YAML_REMEDY, file, line, report)
        return
    except tomllib.TOMLDecodeError as error:
        yield broken_entry("invalid TOML front matter", f"Correct it: {error}.", file, 1, report)
        return
    for _, post in documents:
        if not isinstance(post, dict):
            continue
        if "section" in post:
            post.setdefault("track", post.pop("section"))
        if hugo.is_publication(post):
            hugo.translate(post)
        elif jekyll.is_publication(post, file):
            jekyll.translate(post, body)
    yield from entries_of(documents, file, settings, report)
