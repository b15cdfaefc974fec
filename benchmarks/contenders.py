"""Other ways to build the same site from our Markdown tree, each set up as a competent user would."""

from __future__ import annotations

import os
import shutil
import sys
import time
from pathlib import Path

from benchmarks.measuring import Measure, measure

LUNR_INDEX = """
import json, lunr
papers = json.load(open("docs/downloads/papers.json", encoding="utf-8"))["papers"]
documents = [paper | {"authors": " ".join(a["name"] for a in paper["authors"])} for paper in papers]
index = lunr.lunr(ref="id", fields=("title", "authors", "abstract"), documents=documents)
json.dump(index.serialize(), open("lunr.json", "w", encoding="utf-8"))
"""

HUGO_CONFIG = """
baseURL = "https://example.org/conf/"
title = "Papers"
disableKinds = ["taxonomy", "term", "RSS"]
markup.goldmark.renderer.unsafe = true
markup.goldmark.extensions.typographer = false
markup.goldmark.extensions.linkify = false
"""
# A bare layout, which spares Hugo the header, menu and footer that our pages carry.
HUGO_LAYOUT = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title>
{{ .Params.head | safeHTML }}</head><body><main data-pagefind-body>{{ .Content }}</main></body></html>
"""


def stock_mkdocs(tree: Path, out: Path) -> Measure:
    """Our tree has the short `nav`, `not_in_nav` and no built-in search that keep MkDocs linear."""
    return measure([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "--site-dir", out], tree)


def lunr_index(tree: Path) -> Measure:
    return measure([sys.executable, "-c", LUNR_INDEX], tree)


def prepare_hugo(tree: Path, project: Path) -> None:
    pages = [path.relative_to(tree / "docs") for path in (tree / "docs").rglob("index.md")]
    branches = {parent for page in pages for parent in page.parent.parents}
    for page in pages:
        # Hugo wants _index.md for a page with pages below it, and reads a leaf quickest as a plain file.
        name = page.with_name("_index.md") if page.parent in branches else page.parent.with_suffix(".md")
        (project / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(tree / "docs" / page, project / "content" / name)
    (project / "layouts/_default").mkdir(parents=True)
    for kind in ("single", "list"):
        (project / f"layouts/_default/{kind}.html").write_text(HUGO_LAYOUT, encoding="utf-8")
    (project / "config.toml").write_text(HUGO_CONFIG, encoding="utf-8")


def hugo(project: Path, out: Path) -> Measure:
    return measure(["hugo", "--quiet", "--destination", out], project)


def pagefind(site: Path) -> Measure:
    from pagefind.service import get_executable

    return measure([get_executable(), "--silent", "--site", site, "--glob", "papers/*/index.html"], site)


def only_writing(site: Path, out: Path) -> Measure:
    """The floor: the finished site's files, from memory to disk."""
    files = [
        (str(out / path.relative_to(site)), path.read_bytes()) for path in site.rglob("*") if path.is_file()
    ]
    start = time.perf_counter()
    for name, content in files:
        os.makedirs(name.rpartition(os.sep)[0], exist_ok=True)  # noqa: PTH103
        with open(name, "wb") as file:  # noqa: PTH123
            file.write(content)
    return Measure(time.perf_counter() - start)
