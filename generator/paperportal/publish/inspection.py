"""Checks a built site for broken links, missing Scholar tags and e-mail addresses, and measures its size."""

from __future__ import annotations

import gzip
import html
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from paperportal.diagnostics import Report
from paperportal.model.entities import PAPER
from paperportal.publish.stamp import file_sizes_and_mtime
from paperportal.site.context import Site
from paperportal.site.page import root_of
from paperportal.text.emails import has_email

SCHOLAR_TAGS = ("citation_title", "citation_author", "citation_publication_date")
_TEXT_FILES = (".html", ".json", ".xml", ".bib", ".ris", ".csv", ".txt", ".md", ".yml", ".tsv", ".jsonl")
_TAG = re.compile(r"""<(?:a|link|script|img|form|source|iframe)\b[^>]*?\s(?:href|src|action)="([^"]*)""")
_AT_DOMAIN = re.compile(r"@(?<=\w@)[\w-]+(?:\.[\w-]+)+")
_LOCAL_PART = re.compile(r"^.*?([\w.+-]+@[\w.-]+)$", re.DOTALL)
_JSON_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[nt])(?=[\w.+-]+@)")
_OUTSIDE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")


@dataclass(frozen=True, slots=True)
class SiteSize:
    files: int
    bytes: int
    largest: int


def inspect(site: Site, folder: Path, own_files: Collection[str], extra: str, report: Report) -> SiteSize:
    """`own_files` are the owner's pages and files, in which an e-mail address may be meant.

    One in `extra`, that part of mkdocs.yml, or on a host's 404 page belongs to the frame of every page.
    """
    host = folder / "404.html"
    framed = extra + (host.read_text("utf-8", "replace") if site.mounted and host.is_file() else "")
    sizes, _ = file_sizes_and_mtime(folder)
    targets = {*sizes, *(name.removesuffix("index.html") for name in sizes if name.endswith("index.html"))}
    broken: dict[str, list[str]] = {}
    for name in sorted(sizes):
        is_packed = name.endswith(".json.gz") and name not in own_files
        if not (is_packed or name.endswith(_TEXT_FILES)):
            continue
        content = (folder / name).read_bytes()
        text = (gzip.decompress(content) if is_packed else content).decode(errors="replace")
        _report_emails(name, text, name in own_files, framed, report)
        if name.endswith(".html"):
            for target in _link_targets(name, text, site.identity.url.removesuffix(site.settings.mount)):
                if target not in targets and f"{target}/" not in targets:
                    broken.setdefault(target, []).append(name)
            _report_missing_tags(site, name.removeprefix(site.base), text, report)
    for target, pages in sorted(broken.items()):
        others = f" (and from {len(pages) - 1:,} more pages)" if len(pages) > 1 else ""
        message = f"the link to {target} leads nowhere{others}"
        # A fault of the host's own must not hold up the week's new papers.
        say = report.warn if site.mounted and any(page in own_files for page in pages) else report.error
        say("broken-link", message, "Correct the link, or add the file that it names.", pages[0])
    return SiteSize(len(sizes), sum(sizes.values()), max(sizes.values()))


def _link_targets(page: str, text: str, site_url: str) -> Iterator[str]:
    """The paths from the site's root that a page links to."""
    root, base = root_of(page), urlsplit(site_url).path or "/"
    for link in set(_TAG.findall(text)):
        # Entities first, since the "#" in "&#47;" starts no fragment.
        link = unquote(html.unescape(link).partition("#")[0].partition("?")[0])
        if root and link.startswith(root) and "./" not in link[len(root) :]:
            yield link[len(root) :]
        elif site_url and link.startswith(site_url):
            yield link[len(site_url) :]
        elif link.startswith("/") and not link.startswith("//"):
            yield re.sub(r"^\./?$", "", link.removeprefix(base))
        elif link and not _OUTSIDE.match(link):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
            yield "" if path == "." else path


def _report_emails(name: str, text: str, own: bool, framed: str, report: Report) -> None:
    around = (text[max(0, match.start() - 64) : match.end()] for match in _AT_DOMAIN.finditer(text))
    addresses = (_LOCAL_PART.sub(r"\1", _JSON_ESCAPE.sub(" ", piece)) for piece in around)
    found = next((one for one in addresses if one not in framed and has_email(one)), None)
    if found is None:
        return
    message = f"the e-mail address {found} would be public"
    if own:
        report.warn("e-mail", message, "Remove it from your page, unless it is meant to be.", name)
    else:
        report.error(
            "e-mail", message, "Remove it from the listing, setting or template that gives it.", name
        )


def _report_missing_tags(site: Site, name: str, text: str, report: Report) -> None:
    paper = site.papers.get(PAPER.id_in(name.removesuffix("index.html")))
    if paper is None:
        return
    if missing := [tag for tag in SCHOLAR_TAGS if f'name="{tag}"' not in text]:
        lacks = "a real title" if paper.title_inferred else "authors" if not paper.authors else "a year"
        report.warn(
            "scholar-tags",
            f"Google Scholar will ignore this page, which has no {', '.join(missing)}",
            f"Give it {lacks} in corrections.yml, in its listing, or in that listing's `defaults`.",
            paper.address,
        )
