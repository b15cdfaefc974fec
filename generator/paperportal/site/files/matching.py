"""Gives each paper and volume its files, and keeps those of refused and hidden papers off the site."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from paperportal.diagnostics import Report, failure
from paperportal.model import Catalog, Paper
from paperportal.model.fields import Revision
from paperportal.model.types import NamedFile
from paperportal.model.volumes import Volume
from paperportal.settings import CONFIG_FILE
from paperportal.site.files.finding import REFUSED, FileFinder, folders_for
from paperportal.site.files.published import PaperFile, PublishedFiles, named_files
from paperportal.site.owners_files import hosts_pdfs, public_files
from paperportal.site.portal import CORRECTIONS, Portal
from paperportal.text.filenames import suffix_of

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")  # among the owner's pages, 1.png is no paper's

_Found = defaultdict[str, list[tuple[NamedFile, Path]]]


def match_files(portal: Portal, catalog: Catalog, report: Report) -> PublishedFiles:
    finder = FileFinder(portal, catalog)
    barred = set(finder.refused_files())
    found: _Found = defaultdict(list)
    archived: _Found = defaultdict(list)  # in a volume's repository; a file in pdfs/ takes its place
    missing, present = {}, set()
    for paper in catalog.papers:
        for file, path in _named(paper, finder):
            if path:
                present.add(file.name)
            if path in barred:
                _warn_of_doubt(path, portal, report)
            elif path and finder.is_archived(path, paper):
                archived[paper.id].append((file, path))
            elif path and not any(
                path == other or file.kind == one.kind == "pdf" for one, other in found[paper.id]
            ):
                found[paper.id].append((file, path))
            elif not path and file.kind == "pdf":
                missing[paper.id] = file.name
            elif not path and file.expected and finder.pool:
                report.note("file-missing", f"'{file.name}' is not there", _put_it(portal), *paper.listed_at)
    _warn_of_idle_patterns(portal, present, report)
    revised = {p.id: dict(_revised(p, finder, portal)) for p in catalog.papers if p.revisions}
    by_volume = {one.id: dict(_of_volume(one, finder, portal, report)) for one in catalog.volumes}
    used = {path for files in found.values() for _, path in files}
    used.update(path for paths in revised.values() for path in paths.values())
    used.update(file.path for files in by_volume.values() for file in files.values())
    of_host = {portal.file(name) for name in hosts_pdfs(portal)}  # these need be no paper's
    for path in finder.pool:
        if path not in used and path not in barred:
            _match_by_name(path, finder, found, portal, Report() if path in of_host else report)
    for name, kept in archived.items():
        replaced = {file.kind for file, _ in found[name]}
        found[name] += {path: (file, path) for file, path in kept if file.kind not in replaced}.values()

    by_paper = {
        paper.id: files
        for paper in catalog.papers
        if paper.id in found or paper.id in revised
        if (files := tuple(named_files(paper, found[paper.id], revised.get(paper.id, {}))))
    }
    withheld = _withheld(portal, finder, barred, used, report) if finder.refused or catalog.hidden else ()
    return PublishedFiles(by_paper, by_volume, frozenset(withheld), missing)


def _put_it(portal: Portal) -> str:
    return f"Put it in {portal.pdfs_shown}, or correct its name."


def _warn_of_idle_patterns(portal: Portal, present: set[str], report: Report) -> None:
    """`present` are the names, as the listings give them, of the files that were found."""
    patterns = (pattern for own in portal.settings.listings.values() for pattern in own.files.values())
    for pattern in dict.fromkeys(one for one in patterns if "://" not in one):
        shape = re.compile(".+".join(map(re.escape, re.split(r"\{\w+\}", pattern))))
        if any(map(shape.fullmatch, present)):
            continue
        remedy = f"Give its path from {portal.pdfs_shown}, or from the listing's folder."
        if "*" in pattern:
            remedy = "Only {id}, {year} and {volume} are filled in: * is no wildcard here."
        report.warn("file-missing", f"no file fits the pattern '{pattern}'", remedy, CONFIG_FILE)


def _named(paper: Paper, finder: FileFinder) -> Iterator[tuple[NamedFile, Path | None]]:
    for source in (record.source for record in paper.records):
        for file in source.files:
            folders = folders_for(source, paper.in_volume, paper.year)
            yield file, finder.named(file.name, source.file, file.kind, folders)


def _revised(paper: Paper, finder: FileFinder, portal: Portal) -> Iterator[tuple[Revision, Path]]:
    source = paper.records[0].source
    for item in (item for item in paper.revisions if item.file):
        if path := finder.named(
            item.file, source.file, "pdf", folders_for(source, paper.in_volume, paper.year)
        ):
            yield item, path
        else:  # to go on would announce a new version, and hand out the old one
            message = f"'{item.file}', {item.kind} {item.number} of {paper.address}, is not there"
            raise failure("file-missing", message, _put_it(portal), portal.shown(portal.file(CORRECTIONS)))


def _of_volume(
    volume: Volume, finder: FileFinder, portal: Portal, report: Report
) -> Iterator[tuple[str, PaperFile]]:
    for field, name, ending in (
        ("pdf", volume.pdf, ""),
        ("front_matter", volume.front_matter, "-front-matter"),
    ):
        if not name or "://" in name:
            continue
        if path := finder.named(name, volume.file, "pdf", (volume.id, str(volume.year))):
            yield field, PaperFile("pdf", "", f"{volume.id}{ending}{suffix_of(name)}", path)
        else:
            report.warn("file-missing", f"'{name}' is not there", _put_it(portal), volume.file, volume.line)


def _match_by_name(path: Path, finder: FileFinder, found: _Found, portal: Portal, report: Report) -> None:
    owners, kind = finder.owners(path)
    if REFUSED in owners and len(owners) > 1:
        _warn_of_doubt(path, portal, report)
        return
    is_second = kind == "pdf" and any(file.kind == "pdf" for one in owners for file, _ in found.get(one, ()))
    if len(owners) == 1 and REFUSED not in owners and not is_second:
        found[min(owners)].append((NamedFile(kind, path.name), path))
        return
    why = ("no published paper", "a paper that has one", "several papers")[min(len(owners - {REFUSED}), 2)]
    is_pdf = suffix_of(path.name) == ".pdf"
    (report.warn if is_pdf and REFUSED not in owners else report.note)(
        "pdf-unmatched",
        f"this {'PDF' if is_pdf else 'file'} is named after {why}, and is not published",
        "Name it after the last part of its paper's address, as in some-paper-id.pdf, or remove it. "
        "A new version needs a `revision` in corrections.yml.",
        portal.shown(path),
    )


def _warn_of_doubt(path: Path, portal: Portal, report: Report) -> None:
    message = "this file could also be that of a refused or hidden paper, and is not published"
    remedy = "Name it after its paper's address, or keep each year's files in a folder such as pdfs/2026/."
    report.warn("pdf-unmatched", message, remedy, portal.shown(path))


def _withheld(
    portal: Portal, finder: FileFinder, barred: set[Path], used: set[Path], report: Report
) -> list[str]:
    """Among the files that MkDocs would copy as they are."""
    names = []
    for name, path in public_files(portal).items():
        by_its_name = suffix_of(name) not in ("", *_PICTURES) and path not in used
        if path in barred or (by_its_name and finder.owners(path)[0] == {REFUSED}):
            names.append(name)
            message = "this file is named after a refused or hidden paper, and is not published"
            report.note("file-withheld", message, "If it is something else, rename it.", portal.shown(path))
    return names
