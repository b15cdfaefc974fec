"""Makes each profile a clean `Member`."""

from __future__ import annotations

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from paperportal.diagnostics import Report, failure
from paperportal.model import Name
from paperportal.model.members import Member
from paperportal.readers.files import find_listings
from paperportal.readers.members.profiles import PROFILE_SUFFIXES, Profile, known, profiles_in
from paperportal.readers.values import flag_of, items_of, text_of
from paperportal.settings import CONFIG_FILE
from paperportal.text.cleaning import clean_line
from paperportal.text.emails import has_email
from paperportal.text.folding import words
from paperportal.text.links import host_of, service_id, web_url
from paperportal.text.markup.prose import clean_abstract
from paperportal.text.names.bylines import parse_author
from paperportal.text.names.parsing import name_from_parts
from paperportal.text.slugs import slugify

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif")  # an SVG file could hold a script
_ID_KEYS = ("orcid", "openalex", "dblp", "semanticscholar", "openreview")
_PROFILE_SITES = {
    "googlescholar": ("Google Scholar", "scholar.google.", "https://scholar.google.com/citations?user="),
    "github": ("GitHub", "github.com", "https://github.com/"),
}
_HOME_ICONS = frozenset(words("home house globe link website"))
_FORMER = frozenset(
    words("alum alums alumni alumnus alumna alumnae former past previous graduated ancien anciens ancienne")
)
_CURRENT = frozenset(words("current active present"))
_PRESENT = _CURRENT | frozenset(words("members member team"))
_ABBREVIATIONS = {word.lower(): word for word in ("PI", "PhD", "MSc", "BSc", "MS", "MD")}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_REMARK = re.compile(r" ?\([^()]*\)$")  # after years: "(18 months)"
_SEVERAL = re.compile(r"[|;\n]")
# What a page has beside its prose: comments, Liquid tags, Hugo shortcodes, images, and all from a heading on.
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|!\[[^\[\]]*\]\([^()]*\)|(?:\{%|\{\{|(?<=\S)\s*\n#{1,6} ).*|^#{1,6} [^\n]*",
    re.S | re.M,
)
_LOCAL_LINK = re.compile(r"\[([^\[\]]*)\]\((?!https?://)[^()]*\)")
_UNDERSCORED = re.compile(r"(?<![\w/])_([^_\n]+)_(?![\w/])")


def read_members(path: Path, root: Path, report: Report) -> tuple[Member, ...]:
    """In the order of the list. `root` is the portal's folder."""
    if not path.exists():
        message = f"the setting 'members' names {path.name}, which is not there"
        raise failure("members", message, "Give its path from the folder of mkdocs.yml.", CONFIG_FILE)
    members: dict[str, list[Member]] = {}  # namesakes together
    listed: list[tuple[Member, Profile]] = []
    profiles = list(_profiles(path, root, report))
    sizes = Counter(profile.file for profile in profiles)
    for profile in profiles:
        if member := _member(profile, sizes[profile.file] > 1, path, root, report):
            namesakes = members.setdefault(member.key, [])
            if namesakes and (at := _other_stay(member, profile, listed)) is not None:
                listed[at] = _joined(listed[at], (member, profile))
                continue
            if any(_are_one(one, member) for one in namesakes):
                remedy = "Make one entry of the two. If they are two people, give each their own ORCID."
                message = f"{member.name.full} is listed twice, and this entry is passed over"
                report.warn("member-repeated", message, remedy, profile.file.name, profile.line)
                continue
            namesakes.append(member)
            key = f"{member.key}-{len(namesakes)}" if len(namesakes) > 1 else member.key
            listed.append((replace(member, key=key), profile))
    if not listed:
        raise failure("members", "no member was found here", "Give each a 'name'.", path.name)
    return tuple(_without_shared_ids(listed, report))


def _profiles(path: Path, root: Path, report: Report) -> Iterator[Profile]:
    for file in find_listings([path], root, report):
        is_section = file.path.parent == path and file.path.stem == "_index"  # Hugo's page for the folder
        if not file.in_folder or (file.path.name.lower().endswith(PROFILE_SUFFIXES) and not is_section):
            yield from profiles_in(file, report)


def _other_stay(member: Member, profile: Profile, listed: Sequence[tuple[Member, Profile]]) -> int | None:
    """An intern who came back for a thesis is in the file of alumni, and in that of present members too."""
    for at, (other, of_other) in enumerate(listed):
        differ = member.ids and other.ids and set(member.ids).isdisjoint(other.ids)
        moved = member.alumni != other.alumni and profile.file != of_other.file
        if other.key == member.key and moved and not differ:
            return at
    return None


def _joined(*stays: tuple[Member, Profile]) -> tuple[Member, Profile]:
    (present, profile), (past, _) = sorted(stays, key=lambda stay: stay[0].alumni)
    since = min(present.since, past.since) if present.since and past.since else None
    return replace(present, since=since, ids=present.ids or past.ids), profile


def _are_one(one: Member, namesake: Member) -> bool:
    if one.ids and namesake.ids:
        return not set(one.ids).isdisjoint(namesake.ids)
    return (one.groups, one.years) == (namesake.groups, namesake.years)


def _without_shared_ids(listed: Sequence[tuple[Member, Profile]], report: Report) -> Iterator[Member]:
    """A new profile is often a copy of a colleague's, ORCID and all."""
    holders = Counter(one for member, _ in listed for one in member.ids)
    for member, profile in listed:
        for shared in (one for one in member.ids if holders[one] > 1):
            message = f"{member.name.full} has the same id as another member, {shared}, so it is not used"
            report.warn(
                "member-id-shared", message, "Remove it where it is wrong.", profile.file.name, profile.line
            )
        yield replace(member, ids=tuple(one for one in member.ids if holders[one] == 1))


def _member(profile: Profile, among_several: bool, path: Path, root: Path, report: Report) -> Member | None:
    values = dict(profile.values)

    def warn(message: str, remedy: str) -> None:
        report.warn("member", message, remedy, profile.file.name, profile.line)

    if isinstance(parts := values.get("name"), dict):  # as Hugo Blox has it since 2025
        values |= {"name": parts.get("display"), **known(parts)}
        values["aliases"] = [*items_of(values.get("aliases")), parts.get("alternate")]
    for key in ("links", "years"):
        if isinstance(inner := values.get(key), dict):
            values = known(inner) | values
    names = list(_names(values))
    if not names:
        if values.keys() - {"sections"}:
            warn("a member without a name is left out", "Give them a 'name'.")
        return None
    addresses = list(_addresses(values.get("links")))
    ids = [service_id(key, text_of(values[key])) for key in _ID_KEYS if key in values]
    for key, found in zip(filter(values.__contains__, _ID_KEYS), ids, strict=True):
        if not found:
            warn(f"the {key} id of {names[0].full} cannot be read", "Paste the address of their profile.")
    ids += [service_id(key, url) for _, url in addresses for key in _ID_KEYS if key in host_of(url)]
    since, until = _years(values)
    if since and until and until < since:
        warn(f"{names[0].full} left before they came, so their years are not used", "Correct the years.")
        since = until = None
    groups = _several(values.get("groups"))
    title = text_of(values.get("title"))
    role = clean_line(text_of(values.get("role")) or ("" if names[0].family in title else title))
    # A folder or a list may be called "alumni"; a person's own page is called after them.
    place = profile.file.path.relative_to(path) if profile.file.in_folder else Path()
    is_list = among_several or set(words(place.stem)) <= _FORMER | _PRESENT | {"people"}
    folders = (place.stem,) if is_list and len(place.parts) == 1 else place.parts[:-1]
    labels = [*groups, *_several(values.get("sections")), role, *folders[:1]]
    homepage = _address(text_of(values.get("homepage")))
    return Member(
        key=slugify(names[0].full, "member"),
        name=names[0],
        aliases=tuple(dict.fromkeys(name for name in names[1:] if name.full != names[0].full)),
        ids=tuple(sorted(set(filter(None, ids)))),
        role=_spelt_out(role),
        groups=tuple(name for name in groups if not set(words(name)) <= _FORMER | _PRESENT),
        photo=_photo(profile, path, root, report),
        homepage=homepage or next((url for icon, url in addresses if _HOME_ICONS & set(words(icon))), ""),
        links=tuple(_profile_links(values, [url for _, url in addresses])),
        about=_about(_NOT_PROSE.sub("", profile.body)) or _about(text_of(values.get("about"))),
        since=since,
        until=until,
        alumni=bool(
            flag_of(values.get("alumni"))
            or (until and until < datetime.date.today().year)
            or any(map(_says_former, labels))
        ),
    )


def _says_former(label: str) -> bool:
    """A list of "past and present members" says it of nobody."""
    return not _FORMER.isdisjoint(words(label)) and _CURRENT.isdisjoint(words(label))


def _names(values: Mapping[str, object]) -> Iterator[Name]:
    """The name to show, and then the other spellings."""
    name, given, family = (clean_line(text_of(values.get(key))) for key in ("name", "given", "family"))
    if given and name and not family and given not in name:  # "Name" beside "First name"
        name, family = "", name
    split = name_from_parts(given, family) if given and family else None
    shown = name or ("" if split else text_of(values.get("title")) or family)
    if (author := parse_author(clean_line(shown))) and not (split and split.full == author.name.full):
        yield author.name
    elif not split:
        return
    if split:
        yield split
    yield from (one.name for alias in _several(values.get("aliases")) if (one := parse_author(alias)))


def _spelt_out(role: str) -> str:
    """Lab Website Template gives a role as a key, such as "principal-investigator"."""
    if not re.fullmatch(r"[a-z_-]+", role):
        return role
    text = " ".join(_ABBREVIATIONS.get(word, word) for word in words(role)) or role
    return text[0].upper() + text[1:]


def _several(value: object) -> list[str]:
    texts = (piece for item in items_of(value) for piece in _SEVERAL.split(text_of(item)))
    return [line for text in texts if not has_email(text) and (line := clean_line(text))]


def _years(values: Mapping[str, object]) -> tuple[int | None, int | None]:
    """From two columns, or from one that says "2019-2023", "2019-" or "2021"."""
    span = text_of(values.get("years")).strip()
    found = _YEAR.findall(span)
    first = [] if span.startswith(("-", "–")) else found[:1]
    is_closed = _REMARK.sub("", span)[-1:].isdigit() and (len(found) > 1 or len(span) <= len("-2023"))
    last = found[-1:] if is_closed else []
    since = _YEAR.findall(text_of(values.get("since"))) or first
    until = _YEAR.findall(text_of(values.get("until"))) or last
    return int(since[0]) if since else None, int(until[-1]) if until else None


def _address(text: str) -> str:
    """People leave out the scheme, and type an e-mail address where a page is asked for."""
    text = text.strip()
    if has_email(text) or "." not in text or text.startswith(("/", ".", "#")):
        return ""
    return web_url(text if ":" in text else f"https://{text}")


def _addresses(links: object) -> Iterator[tuple[str, str]]:
    """The icon and address of each item in a list of links."""
    for item in items_of(links) if not isinstance(links, dict) else ():
        link = item if isinstance(item, dict) else {"url": item}
        if "://" in (text := text_of([link.get("link"), link.get("url")])) and (url := _address(text)):
            yield text_of(link.get("icon")), url


def _profile_links(values: Mapping[str, object], addresses: list[str]) -> Iterator[tuple[str, str]]:
    for key, (label, host, prefix) in _PROFILE_SITES.items():
        given = text_of(values.get(key)).strip().lstrip("@")
        own = prefix + given if re.fullmatch(r"[\w-]+", given) else _address(given)
        if url := next((url for url in (own, *addresses) if url and host_of(url).startswith(host)), ""):
            yield label, url


def _about(markdown: str) -> str:
    prose = _LOCAL_LINK.sub(r"\1", markdown)
    return clean_abstract(_UNDERSCORED.sub(r"*\1*", prose))


def _photo(profile: Profile, path: Path, root: Path, report: Report) -> Path | None:
    """A named file is sought from the profile, the site that the list came with, and the portal."""
    folder, named = profile.file.path.parent, text_of(profile.values.get("photo")).strip()
    if named:
        site = path.parent
        names = [named.lstrip("/") + suffix for suffix in ("", *PHOTO_SUFFIXES)]  # a template may add it
        found = [
            base / name for name in names for base in (folder, site, site.parent, root, root / "content")
        ]
    elif profile.file.path.stem in ("_index", "index"):  # Hugo keeps a page's picture beside it
        found = sorted(folder.glob("avatar.*"))
    else:
        return None
    allowed = (root.resolve(), path.parent.resolve())
    for photo in filter(Path.is_file, found):
        if photo.suffix.lower() in PHOTO_SUFFIXES and any(map(photo.resolve().is_relative_to, allowed)):
            return photo
    if named:
        message = "the photo is no JPEG, PNG, WebP, GIF or AVIF file of this portal, so initials are shown"
        remedy = "Copy it beside the list of members, under the path that the entry gives."
        report.note("member-photo", message, remedy, profile.file.name, profile.line)
    return None
