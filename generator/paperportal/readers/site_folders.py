"""Where Hugo and Jekyll sites keep their publications, among much else."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

BUNDLE_PAGE = "index.md"  # Hugo gives each publication a folder, with this page, its cite.bib and its files
JEKYLL_POSTS, JEKYLL_BIBLIOGRAPHY, JEKYLL_DATA = "_publications", "_bibliography", "_data"
PMLR_POSTS = "_posts"
_SECTION_PAGE = "_index.md"
_SECTIONS = ("publication", "publications", "en/publication", "en/publications")
_HUGO_CONFIG = re.compile(r"config|(?:config|hugo)\.(?:toml|ya?ml)")
_PAGES = (".md", ".markdown")
_DATA_NAME = re.compile(
    r"pub|paper|citation|article|accepted|bib|preprint|proceeding|journal|conference|poster"
)
_AUTHOR_KEY = re.compile(rb"author\w*+[\"']? ?:", re.IGNORECASE)
_HEAD = 1 << 14


def publications_among(children: Sequence[Path]) -> list[Path] | None:
    """What to read in a folder of such a site. None for any other folder."""
    if not children:
        return None
    folder, named = children[0].absolute().parent, {child.name: child for child in children}
    jekyll = [named[name] for name in (JEKYLL_BIBLIOGRAPHY, JEKYLL_DATA, JEKYLL_POSTS) if name in named]
    if jekyll and "_config.yml" in named:
        return jekyll
    if "content" in named and any(map(_HUGO_CONFIG.fullmatch, named)):
        return _sections(named["content"]) or None
    if folder.name == "content":
        return _sections(children[0].parent) or None
    if BUNDLE_PAGE in named and _is_bundle(folder):
        return [named[BUNDLE_PAGE]]
    if _SECTION_PAGE in named and (folder.name in _SECTIONS or any(map(_is_bundle, children))):
        pages = (one for one in children if one.suffix in _PAGES or one.is_dir())
        return [page for page in pages if not page.name.startswith("_index.")]
    if folder.name == JEKYLL_POSTS:
        return [child for child in children if child.suffix in (*_PAGES, ".html") or child.is_dir()]
    if folder.name == JEKYLL_BIBLIOGRAPHY:
        return [child for child in children if child.suffix in (".bib", ".bibtex") or child.is_dir()]
    if folder.name == JEKYLL_DATA:
        return [child for child in children if _lists_papers(child)]
    return None


def is_publication_page(file: str) -> bool:
    """By its place alone."""
    *folders, name = file.split("/")
    return JEKYLL_POSTS in folders or (
        name == BUNDLE_PAGE and any(one in _SECTIONS for one in folders[-2:-1])
    )


def asset_folders(listing: Path) -> list[Path]:
    """Where such a site keeps the PDFs that its publications name."""
    for folder in listing.parents[:4]:
        if folder.name in (JEKYLL_POSTS, JEKYLL_BIBLIOGRAPHY, JEKYLL_DATA):
            return [folder.parent / "assets" / "pdf", folder.parent]
        if folder.name == PMLR_POSTS:
            return [folder.parent, folder.parent / "assets"]
        if folder.name in _SECTIONS and folder.parent.name == "content":
            return [folder.parent.parent / "static"]
    return []


def _is_bundle(folder: Path) -> bool:
    head = _head(folder / BUNDLE_PAGE)
    return b"publication_types" in head or (bool(head) and (folder / "cite.bib").is_file())


def _sections(content: Path) -> list[Path]:
    found = (content / name for name in _SECTIONS)
    return [one for one in found if (one / _SECTION_PAGE).is_file() or any(one.glob(f"*/{BUNDLE_PAGE}"))][:1]


def _lists_papers(path: Path) -> bool:
    """Menus, news and members have titles and authors too, and al-folio's citations.yml only counts."""
    if path.is_dir():
        return path.name in ("papers", "publications", "pubs")
    is_named = bool(_DATA_NAME.search(path.name.lower()))
    return is_named and (path.suffix in (".csv", ".tsv", ".bib") or bool(_AUTHOR_KEY.search(_head(path))))


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as stream:
            return stream.read(_HEAD)
    except OSError:
        return b""


def is_in_a_site(path: Path) -> bool:
    """If so, what is read from it depends on other files too."""
    folders = {folder.name for folder in path.absolute().parents[:2]}
    return path.name == BUNDLE_PAGE or not folders.isdisjoint(
        (JEKYLL_BIBLIOGRAPHY, JEKYLL_DATA, JEKYLL_POSTS)
    )
