"""Leads an old site's addresses here: by small pages on any host, and by rules where a host takes them."""

from __future__ import annotations

import html
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from paperportal.diagnostics import Report
from paperportal.model import Catalog, Paper
from paperportal.site.files.published import PublishedFiles
from paperportal.site.owners_files import public_files
from paperportal.site.portal import Portal
from paperportal.text.filenames import suffix_of

NETLIFY, APACHE, NGINX = "_redirects", "redirects/apache.conf", "redirects/nginx.conf"

_SAFE_PATH = re.compile(r"(?:/(?![./])[\w .,~+=@()'’-]{1,200})+/?")
_PAGE = (
    '<!doctype html>\n<meta charset="utf-8">\n<title>{target}</title>\n'
    '<meta http-equiv="refresh" content="0; url={target}">\n<link rel="canonical" href="{whole}">\n'
    '<a href="{target}">{whole}</a>\n'
)


@dataclass(frozen=True, slots=True)
class Redirect:
    """One former address."""

    path: str  # on the old host, from its root
    target: str  # from this site's root, or a whole address
    file: str  # of this site, where a page can stand at the old address


@dataclass(frozen=True, slots=True)
class FormerAddresses:
    """All of a site's."""

    redirects: tuple[Redirect, ...] = ()
    own_rules: bool = False  # the owner has a _redirects file


def find_former(
    portal: Portal, catalog: Catalog, files: PublishedFiles, site_url: str, report: Report
) -> FormerAddresses:
    """The owner's own pages and files keep their addresses."""
    if not any(record.source.former_addresses for paper in catalog.papers for record in paper.records):
        return FormerAddresses()
    own_files = public_files(portal)
    base = urlsplit(site_url).path or "/"
    found: dict[str, Redirect] = {}
    taken = {re.sub(r"(?:/index|/README)?\.md$", "/index.html", name) for name in own_files}
    for paper in catalog.papers:
        for source in (record.source for record in paper.records):
            for address in source.former_addresses:
                redirect, fault = _redirect(address, paper, files, base)
                if redirect and (
                    redirect.file in taken or found.setdefault(redirect.path, redirect) != redirect
                ):
                    fault = "is already that of another paper or page"
                if fault:
                    message = f"the former address {address} {fault}, and gets no redirect"
                    report.warn("former-address", message, "Correct or remove it.", source.file, source.line)
    if found and NETLIFY in own_files:
        message = f"your own {NETLIFY} is published in place of the one with the former addresses"
        report.warn("former-address", message, f"Add the lines of the site's redirects/{NETLIFY} to it.")
    return FormerAddresses(tuple(found[path] for path in sorted(found)), NETLIFY in own_files)


def _redirect(address: str, paper: Paper, files: PublishedFiles, base: str) -> tuple[Redirect | None, str]:
    """Or else what is wrong with the address. One without a leading slash starts at this site's root."""
    path = unquote(re.sub(r"^https?://[^/]*", "", address.partition("#")[0]))
    path = path if path.startswith("/") else base + path
    if not _SAFE_PATH.fullmatch(path):
        return None, "has a query or signs that a static site cannot answer"
    page = paper.address
    if suffix_of(path):
        if suffix_of(path) == ".pdf" and (pdf := files.pdf(paper)):
            return Redirect(path, page + pdf, ""), ""
        remote = next((link.url for link in paper.links if link.kind == "pdf" and link.url), "")
        elsewhere = suffix_of(path) == ".pdf" and not unquote(remote).endswith(path)
        return Redirect(path, remote if remote and elsewhere else page, ""), ""
    inside = path.removeprefix(base)
    if not inside.endswith((".html", ".htm")):
        inside = f"{inside.rstrip('/')}/index.html"
    return Redirect(path, page, inside if path.startswith(base) and path != base else ""), ""


def redirect_files(
    former: FormerAddresses, site_url: str, pages: Collection[str]
) -> Iterator[tuple[str, bytes]]:
    """`pages` are this site's addresses, which no former one takes over."""
    base = urlsplit(site_url).path or "/"
    rules = []
    for one in former.redirects:
        if (
            one.file == "index.html"
            or one.file.removesuffix("index.html") in pages
            or one.path == base + one.target
        ):
            continue
        whole = one.target if "://" in one.target else (site_url or "/") + one.target
        rules.append((one.path, whole.replace("$", "%24").replace(";", "%3B")))
        if one.file:
            target = "../" * one.file.count("/") + one.target
            yield (
                one.file,
                _PAGE.format(target=target, whole=html.escape(whole if site_url else target)).encode(),
            )
    if not rules:
        return
    lines = {
        f"redirects/{NETLIFY}": [f"{quote(old, safe='/,~+=@()')} {new} 301" for old, new in rules],
        APACHE: [f'RedirectMatch 301 "^{re.escape(old)}$" "{new}"' for old, new in rules],
        NGINX: [f'location = "{old}" {{ return 301 "{new}"; }}' for old, new in rules],
    }
    if not former.own_rules:
        lines[NETLIFY] = lines[f"redirects/{NETLIFY}"]
    yield from ((name, "".join(f"{line}\n" for line in own).encode()) for name, own in lines.items())
