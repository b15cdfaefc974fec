"""Puts names for the user names, such as `admin`, by which a site's publications refer to its people."""

from __future__ import annotations

import functools
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from paperportal.diagnostics import PortalError, Report
from paperportal.model import Name
from paperportal.readers.entry import Entry
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.objects.post import front_matter
from paperportal.readers.generators.bundles import citation_beside, cited_authors, text_in
from paperportal.readers.site_folders import BUNDLE_PAGE, JEKYLL_DATA
from paperportal.readers.values import items_of, text_of
from paperportal.text.names.parsing import is_initials

_SLUG = re.compile(r"\w[\w.-]{0,60}")
_OWNER = ("admin", "me")  # the templates' own
_LEVELS = 5  # from content/en/publication/paper/ up to the site's root
_PROFILES = (
    "authors/{}/_index.md", "author/{}/_index.md", "data/authors/{}.yaml", "data/authors/{}.yml",
    "_authors/{}.md", "_people/{}.md", "_members/{}.md",
)  # fmt: skip
_DIRECTORIES = ("authors", "people", "members", "team", "coauthors")
_ID_KEYS = ("id", "key", "slug", "username", "short_name", "handle")
_NAME_KEYS = ("name", "display_name", "full_name", "fullname", "display", "title")
_PART_KEYS = (("first_name", "last_name"), ("firstname", "lastname"), ("given", "family"), ("first", "last"))
_REMEDY = "Keep the site's authors/ or _data/ folder beside its publications, or write the name in full."


def resolve_slugs(entries: list[Entry], file: ListingFile, report: Report) -> None:
    names: dict[str, str | Name] = {}
    for entry in entries:
        listed = entry.fields.get("authors")
        authors = [item.rstrip(", ") if isinstance(item, str) else item for item in items_of(listed)]
        slugs = [item for item in authors if isinstance(item, str) and _SLUG.fullmatch(item)]
        for slug in slugs:
            if slug not in names:
                names[slug] = _name_for(slug, file, entry.line, report)
        if slugs:
            entry.fields["authors"] = [names[item] if item in slugs else item for item in authors]


def _name_for(slug: str, file: ListingFile, line: int, report: Report) -> str | Name:
    path = file.path.absolute()
    for folder in path.parents[:_LEVELS]:
        if name := next(filter(None, map(_name_in, _profiles(folder, slug))), ""):
            return name
    section = path.parent.parent
    if path.name == BUNDLE_PAGE and (cited := _cited_names(section, section.stat().st_mtime_ns).get(slug)):
        return cited
    if slug.lower() in _OWNER or (slug.islower() and slug.isascii()):
        shown = "" if slug.lower() in _OWNER else re.sub(r"[-_.]", " ", slug)
        message = f"no profile says who the author '{slug}' is, who is " + (
            "shown under that name" if shown else "left off this paper"
        )
        report.warn("author-slug", message, _REMEDY, file.name, line)
        return shown or "et al."
    return slug


def _profiles(folder: Path, slug: str) -> Iterator[object]:
    for pattern in _PROFILES:
        for spelling in dict.fromkeys((slug, slug.lower())):
            yield _head(folder / pattern.format(spelling))
    for name in _DIRECTORIES if (folder / JEKYLL_DATA).is_dir() else ():
        for suffix in (".yml", ".yaml", ".json"):
            yield from _in_directory(_head(folder / JEKYLL_DATA / (name + suffix)), slug)


def _in_directory(value: object, slug: str) -> Iterator[object]:
    """People are keyed by their slugs or carry them, perhaps in groups."""
    if isinstance(value, dict):
        if any(value.get(key) == slug for key in _ID_KEYS):
            yield value
        if slug in value:
            yield value[slug]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _in_directory(inner, slug)


def _head(path: Path) -> object:
    try:
        return _parsed(path, path.stat().st_mtime_ns)
    except OSError:
        return None


@functools.lru_cache(maxsize=256)
def _parsed(path: Path, modified: int) -> object:
    try:
        return next((head for _, head in front_matter(text_in(path), path.name)[0]), None)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, PortalError):
        return None


def _name_in(profile: object) -> str:
    if not isinstance(profile, dict):
        return profile if isinstance(profile, str) else ""
    for value in (profile.get(key) for key in _NAME_KEYS):
        if (name := _name_in(value)) and " " in name:
            return name
    parts = (" ".join(text_of(profile.get(key)) for key in keys).strip() for keys in _PART_KEYS)
    return next(filter(None, parts), "") or _name_in(profile.get("name") or profile.get("title"))


@functools.lru_cache(maxsize=4)
def _cited_names(section: Path, modified: int) -> Mapping[str, Name]:
    """For each slug, whom the cite.bib files of a section have in its place."""
    votes: dict[str, list[Name]] = {}
    for page in sorted(section.glob(f"*/{BUNDLE_PAGE}")):
        if isinstance(head := _head(page), dict):
            listed = [*map(text_of, items_of(head.get("authors")))]
            cited = cited_authors(citation_beside(page, text_of(head.get("title"))))
            for item, author in zip(listed, cited, strict=True) if len(listed) == len(cited) else ():
                if _SLUG.fullmatch(item):
                    votes.setdefault(item, []).append(author.name)
    return {slug: _usual(names) for slug, names in votes.items()}


def _usual(names: list[Name]) -> Name:
    """The commonest spelling, of those with more than initials if there are any."""
    family = Counter(name.family for name in names).most_common(1)[0][0]
    counts = Counter(name for name in names if name.family == family)
    return max(counts, key=lambda name: (not all(map(is_initials, name.given.split())), counts[name]))
