"""The owner's files in content/: which are published, and which were put in the wrong place."""

from __future__ import annotations

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from paperportal.diagnostics import Report, failure
from paperportal.model.members import Member
from paperportal.settings import CONFIG_FILE
from paperportal.site.portal import CORRECTIONS, LISTINGS, PDFS, PUBLIC_MEMBERS, Portal, is_private

# The file types of listings. Published by mistake, one could reveal reviews and e-mail addresses.
_DATA = re.compile(
    r"\.(xls[xm]?|ods|[ct]sv|tab|jsonl?|ya?ml|xml|txt|bib|ris|nbib|enw|ciw|gz|bz2|xz|zip)$", re.IGNORECASE
)
# Files that browsers and crawlers request by name, without a link.
_WELL_KNOWN = re.compile(
    r"\.well-known/.*|(robots|humans|llms|ads)\.txt|(browserconfig|bingsiteauth)\.xml|manifest\.json"
    r"|(.*/)?(licen[cs]e|ofl)\.txt",
    re.IGNORECASE,
)
_LINKING = (".md", ".html", ".js")


def public_files(portal: Portal) -> dict[str, Path]:
    """The files that are no input of the catalogue, and that MkDocs does not exclude, by their names."""
    if (content := portal.content) is None:
        return {}
    from pathspec import GitIgnoreSpec

    patterns = (str(portal.config.get(key) or "") for key in ("exclude_docs", "draft_docs"))
    excluded = GitIgnoreSpec.from_lines([".*", *"\n".join(patterns).splitlines()])
    named = ((path.relative_to(content).as_posix(), path) for path in sorted(content.rglob("*")))
    of_members, of_host = _members_files(portal), hosts_pdfs(portal)
    return {
        name: path
        for name, path in named
        if (name in of_host or not is_private(name))
        and not (name in of_members or excluded.match_file(name))
        and path.is_file()
    }


def hosts_pdfs(portal: Portal) -> frozenset[str]:
    """The files in pdfs/ that a host's own pages link to, and that therefore stay where they were."""
    content = portal.content
    if not (portal.settings.mount and content and (content / PDFS).is_dir()):
        return frozenset()
    files = {path.relative_to(content).as_posix(): path for path in content.rglob("*") if path.is_file()}
    pages = _linking_texts(portal, {name: path for name, path in files.items() if not is_private(name)})
    return frozenset(
        name
        for name in files
        if name.startswith(f"{PDFS}/")
        and any(
            name in text and _links_to(name, page, text, portal.identity.url) for page, text in pages.items()
        )
    )


def _linking_texts(portal: Portal, files: dict[str, Path]) -> dict[str, str]:
    pages = {
        name: unquote(path.read_text("utf-8", "replace"))
        for name, path in files.items()
        if name.endswith(_LINKING)
    }
    return {**pages, CONFIG_FILE: unquote(repr(portal.config.get("nav")))}


def _members_files(portal: Portal) -> frozenset[str]:
    """The list of members holds e-mail addresses, so what of it lies in content/ is an input too."""
    members, content = portal.members, portal.content and portal.content.resolve()
    if not (members and content and members.is_relative_to(content)):
        return frozenset()
    # Editors leave copies beside a file, as members.csv~ and members.csv.bak.
    paths = members.rglob("*") if members.is_dir() else members.parent.glob(f"*{members.name}*")
    return frozenset(path.relative_to(content).as_posix() for path in paths)


def withheld_files(portal: Portal, report: Report) -> frozenset[str]:
    """Data files that no page of the owner's links to, and that are probably misplaced listings."""
    if portal.settings.mount:  # the host's files were public before the portal came
        return _members_files(portal)
    files = public_files(portal)
    data = [name for name in files if _DATA.search(name) and not _WELL_KNOWN.fullmatch(name)]
    if not data:
        return _members_files(portal)
    pages = _linking_texts(portal, files)
    withheld = [
        name
        for name in data
        if not any(_links_to(name, page, text, portal.identity.url) for page, text in pages.items())
    ]
    for name in withheld:
        remedy = (
            f"If it is a listing, move it into {LISTINGS}/. To publish it as it is, link to it from a page."
        )
        report.warn(
            "stray-file", "this file is neither read nor published", remedy, portal.shown(files[name])
        )
    return _members_files(portal).union(withheld)


def _links_to(name: str, page: str, text: str, site_url: str) -> bool:
    """By its whole path, so that a link to our downloads/papers.csv does not publish their papers.csv."""
    paths = (name, posixpath.relpath(name, posixpath.dirname(page) or "."))
    roots = filter(None, (site_url, urlsplit(site_url).path))
    prefix = "|".join((r"(?:\.{0,2}/)*", *map(re.escape, roots)))
    return bool(
        re.search(rf"""(?:[(<"'`=]|\]: *)(?:{prefix})(?:{"|".join(map(re.escape, paths))})(?!\.?\w)""", text)
    )


def require_corrections_in_place(portal: Portal) -> None:
    """Corrections that are passed over would bring back hidden papers and former names."""
    right = portal.file(CORRECTIONS)
    if portal.root is None or right is None:
        return
    for folder in (portal.root, right.parent):
        for path in folder.glob("[cC]orrection*.y*ml"):
            if not (right.exists() and path.samefile(right)):
                remedy = f"Move its entries to {portal.shown(right)}, and delete it."
                raise failure("stray-file", "these corrections would not be read", remedy, portal.shown(path))
        for path in folder.glob("[cC]orrections.*"):
            known = right.with_suffix(path.suffix.lower())
            is_read = known.suffix in (".csv", ".xlsx") and known.exists() and path.samefile(known)
            if known.suffix in (".csv", ".xlsx", ".tsv", ".xls", ".ods") and not is_read:
                remedy = f"Save it as {portal.shown(right.with_suffix('.csv'))} or .xlsx, and delete it."
                raise failure("stray-file", "these corrections would not be read", remedy, portal.shown(path))


def load_members(portal: Portal, report: Report) -> tuple[Member, ...]:
    if portal.members is None or portal.root is None:
        return ()
    from paperportal.readers.members.public_list import profile_files, read_public_list
    from paperportal.readers.members.reading import read_members

    if (copy := portal.root / PUBLIC_MEMBERS).is_file() and not profile_files(portal.members):
        return read_public_list(copy)
    if any(portal.members.is_relative_to(folder.resolve()) for folder in portal.listings):
        remedy = "Move it out of that folder, and correct the setting 'members'."
        raise failure("members", "the list of members would be read as a listing", remedy, CONFIG_FILE)
    return read_members(portal.members, portal.root, report)


def report_missing_logo(portal: Portal, report: Report) -> None:
    logo = portal.identity.logo
    folders = filter(None, (portal.content, portal.overrides))
    if (
        logo
        and not portal.settings.mount
        and "://" not in logo
        and not any((folder / logo).is_file() for folder in folders)
    ):
        remedy = f"Put the file in {portal.shown(portal.content)}/, and give its name from there."
        report.warn("no-logo", f"the logo '{logo}' is not there", remedy, portal.shown(portal.config_file))
