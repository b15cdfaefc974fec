"""Finds whose each of the owner's files is: by a name that a listing gives, or else by its own name."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from paperportal.model import Catalog, LinkKind, Paper, Source
from paperportal.model.entities import PAPER
from paperportal.model.reasons import Cause
from paperportal.readers.files import ACLPUB2_FOLDERS
from paperportal.readers.site_folders import PMLR_POSTS, asset_folders
from paperportal.site.portal import PDFS, Portal
from paperportal.text.filenames import suffix_of
from paperportal.text.folding import text_key
from paperportal.text.links import kind_of_label
from paperportal.text.slugs import slugify

REFUSED = ""  # stands for the id of any paper that is not published
_NEVER_PAPERS = (Cause.NOT_A_PAPER, Cause.NO_TITLE)
_LAST_WORD = re.compile(r"(.+?)[ ._-]+(supp\w*(?:[ _-]materials?)?|[^\W\d_]+)", re.IGNORECASE)
_NUMBERED_TITLE = re.compile(r"(\d+)[ ._-]+(.+)")
_SHORTEST_CUT_TITLE = 10  # letters; fewer may be a word such as "final"
# Reference managers name their user's own copies of other people's papers.
_PRIVATE_LIBRARY = (".ris", ".enw")


@dataclass(frozen=True, slots=True)
class _Claim:
    paper: str
    folders: frozenset[str] = frozenset()  # for an id from a listing, the folders that it may be sorted into
    title: str = ""  # and its paper's title


class FileFinder:
    """Looks in content/pdfs/ and, for a file that is named, beside the listing that names it."""

    def __init__(self, portal: Portal, catalog: Catalog) -> None:
        self._portal, self._catalog = portal, catalog
        self.folder = portal.file(PDFS)
        everything = sorted(self.folder.rglob("[!.]*")) if self.folder and self.folder.is_dir() else []
        self.pool = [path for path in everything if suffix_of(path.name) and path.is_file()]
        self._by_name: defaultdict[str, list[Path]] = defaultdict(list)
        for path in self.pool:
            self._by_name[path.name.lower()].append(path)

    def named(
        self, name: str, listing: str, kind: LinkKind = "pdf", folders: Collection[str] = ()
    ) -> Path | None:
        """`folders` tell apart files of one name, as in pdfs/2025/17.pdf and pdfs/2026/17.pdf."""
        name, beside = name.replace("\\", "/"), (self._portal.root or Path()) / listing
        if beside.name == name:  # a PDF that is its own listing
            return beside if beside.is_file() else None
        places = [beside.parent / ACLPUB2_FOLDERS[kind != "pdf"], beside.parent, *asset_folders(beside)]
        places = [] if listing.lower().endswith(_PRIVATE_LIBRARY) else places
        for folder in filter(None, (*places, self.folder, self._portal.content)):
            if os.path.isfile(folder / name):  # noqa: PTH113 (unlike Path.is_file, it never raises)
                return folder / name
        # The file may be in a folder of its volume's, but not in one of another's.
        wanted = PurePosixPath(name.lower())
        found = [
            path
            for path in self._by_name.get(wanted.name, ())
            if (sorted_into := self._folders_of(path)).isdisjoint(self._known_folders)
            or sorted_into & {*folders}
            if kind == "pdf" or len(wanted.parts) == 1 or path.as_posix().lower().endswith(f"/{wanted}")
        ]
        return found[0] if len(found) == 1 else None

    def is_archived(self, path: Path, paper: Paper) -> bool:
        """Whether a file lies in the PMLR repository that lists its paper."""
        posts = (((self._portal.root or Path()) / record.source.file).parent for record in paper.records)
        return any(folder.name == PMLR_POSTS and path.is_relative_to(folder.parent) for folder in posts)

    @cached_property
    def refused(self) -> list[tuple[Source, str]]:
        """With their titles' keys. One that is also published, as after a resubmission, is not refused."""
        entries = [entry for entry in self._catalog.left_out if entry.cause not in _NEVER_PAPERS]
        published = {text_key(paper.title) for paper in self._catalog.papers} if entries else set()
        return [(one.source, key) for one in entries if (key := text_key(one.title)) not in published]

    def owners(self, path: Path) -> tuple[set[str], LinkKind]:
        """The papers that a file is named after, as in 17.pdf, 17-slides.pdf or its title, and what it is."""
        stem, folders = path.name[: -len(suffix_of(path.name))], self._folders_of(path)
        plain: LinkKind = "pdf" if suffix_of(path.name) == ".pdf" else "supplement"
        readings = [(stem, next(filter(None, map(_kind, sorted(folders - {"pdf"}))), plain))]
        if (parts := _LAST_WORD.fullmatch(stem)) and (kind := _kind(parts[2])):
            readings.append((parts[1], plain if kind == "pdf" else kind))
        for name, kind in readings:
            titled = _NUMBERED_TITLE.fullmatch(name)
            for key in (name.lower(), f" {text_key(name)}", titled and f" {text_key(titled[2])}"):
                if claims := self._claims_on(key or "", folders):
                    return {claim.paper for claim in claims}, kind
        for name, kind in readings:  # 17_Counting_Moss_in_Fo.pdf
            if titled := _NUMBERED_TITLE.fullmatch(name):
                claims = self._claims_on(titled[1].lstrip("0"), folders)
                if papers := {claim.paper for claim in claims if _opens(claim.title, titled[2])}:
                    return papers, kind
        return set(), plain

    def _claims_on(self, key: str, folders: frozenset[str]) -> list[_Claim]:
        claims = self._claims.get(key, [])
        if folders.isdisjoint(self._known_folders):
            return claims
        return [claim for claim in claims if not claim.folders or claim.folders & folders]

    @cached_property
    def _claims(self) -> dict[str, list[_Claim]]:
        """By a name in lower case, or by a space and a title's key. An address beats any other name."""
        catalog = self._catalog
        claims: defaultdict[str, list[_Claim]] = defaultdict(list)
        for paper in catalog.papers:
            for key in {paper.citation_key.lower(), f" {text_key(paper.title)}"}:
                claims[key].append(_Claim(paper.id))
            for source in (record.source for record in paper.records if record.source.id):
                folders = folders_for(source, paper.in_volume, paper.year)
                claims[(source.id or "").lower()].append(_Claim(paper.id, folders, paper.title))
        for source, title in self.refused:
            claims[f" {title}"].append(_Claim(REFUSED))
            if source.id:
                claims[source.id.lower()].append(
                    _Claim(REFUSED, self._folders_by_listing[source.file], title)
                )
        addresses = {name.lower(): REFUSED for name in catalog.hidden}
        moved = ((PAPER.id_in(old), PAPER.id_in(new)) for old, new in catalog.redirects.items())
        standing = {paper.id for paper in catalog.papers}
        addresses |= {old: new for old, new in moved if old and new in standing}
        addresses |= {name: name for name in standing}
        return {**claims, **{name: [_Claim(paper)] for name, paper in addresses.items()}}

    @cached_property
    def _folders_by_listing(self) -> defaultdict[str, frozenset[str]]:
        """A refused paper has no volume or year, so it goes by those of its listing's other papers."""
        folders: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
        for paper in self._catalog.papers:
            for record in paper.records:
                folders[record.source.file] |= folders_for(record.source, paper.in_volume, paper.year)
        return folders

    @cached_property
    def _known_folders(self) -> frozenset[str]:
        return frozenset().union(*self._folders_by_listing.values())

    def refused_files(self) -> Iterator[Path]:
        """Those that the rows of refused and hidden papers name."""
        for source, _ in self.refused:
            for file in source.files:
                if path := self.named(
                    file.name, source.file, file.kind, self._folders_by_listing[source.file]
                ):
                    yield path

    def _folders_of(self, path: Path) -> frozenset[str]:
        top = self.folder if self.folder and path.is_relative_to(self.folder) else self._portal.content
        return frozenset(slugify(part, "") for part in path.relative_to(top or path.parent).parts[:-1])


def folders_for(source: Source, volume: str, year: int | None) -> frozenset[str]:
    """The names of the folders that an owner might keep a paper's files in."""
    listing = source.file.rpartition("/")[2].partition(".")[0]
    return frozenset(filter(None, (volume, str(year or ""), slugify(listing, ""))))


def _opens(title: str, start: str) -> bool:
    """Scripts that name files after titles may drop the letters with accents."""
    spellings = title, title.encode("ascii", "ignore").decode()
    key = text_key(start)
    return len(key) >= _SHORTEST_CUT_TITLE and any(text_key(one).startswith(key) for one in spellings)


def _kind(word: str) -> LinkKind | None:
    if word.lower().startswith("supp"):
        return "supplement"
    return kind_of_label(word) or kind_of_label(word.removesuffix("s"))
