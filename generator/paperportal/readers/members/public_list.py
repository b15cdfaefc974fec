"""The members as the site shows them, which stands in for a list that git does not keep."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from paperportal.diagnostics import failure
from paperportal.model.members import Member
from paperportal.readers.members.profiles import PROFILE_SUFFIXES
from paperportal.readers.members.reading import PHOTO_SUFFIXES


@dataclass(frozen=True, slots=True)
class _PublicList:
    format: Literal[1]
    members: tuple[Member, ...]


def profile_files(path: Path) -> list[Path]:
    """Those of a list of members that are at hand."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    found = (file for file in path.rglob("[!.]*") if file.name.lower().endswith(PROFILE_SUFFIXES))
    return sorted(filter(Path.is_file, found))


def dump_members(members: Sequence[Member], root: Path) -> bytes:
    def placed(photo: Path | None) -> Path | None:
        return photo and photo.resolve().relative_to(root.resolve())

    listed = _PublicList(1, tuple(replace(one, photo=placed(one.photo)) for one in members))
    return TypeAdapter(_PublicList).dump_json(listed, indent=1, exclude_defaults=True) + b"\n"


def read_public_list(path: Path) -> tuple[Member, ...]:
    """Pages trust a member's key, links and photo, and this file may have been edited."""
    remedy = "Restore it from version control, or run `paperportal share` where the list of members is."
    damaged = failure("members", "this is no copy of the members that can be read here", remedy, path.name)
    try:
        members = TypeAdapter(_PublicList).validate_json(path.read_bytes()).members
    except ValidationError:
        raise damaged from None
    for one in members:
        links = filter(None, (one.homepage, *(url for _, url in one.links)))
        if not re.fullmatch(r"[\w-]+", one.key) or not all(re.match("(?i)https?://", url) for url in links):
            raise damaged
    year = datetime.date.today().year
    return tuple(
        replace(one, photo=_photo(one, path.parent), alumni=one.alumni or (one.until or year) < year)
        for one in members
    )


def _photo(member: Member, root: Path) -> Path | None:
    photo = (root / (member.photo or "")).resolve()
    is_own = photo.is_file() and photo.is_relative_to(root.resolve())
    return photo if is_own and photo.suffix.lower() in PHOTO_SUFFIXES else None
