"""Gives each listing the settings that name it, and checks them."""

from __future__ import annotations

import fnmatch
from collections.abc import Iterable, Mapping, Sequence

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.messages import did_you_mean
from paperportal.readers.columns.synonyms import INPUTS
from paperportal.readers.files import ListingFile
from paperportal.settings import CONFIG_FILE, ListingSettings

_OTHER_NAMES = {"url": "page", "author": "authors", "kind": "type", "issue": "number", "status": "decision"}


def settings_for(
    files: Sequence[ListingFile], settings: Mapping[str, ListingSettings], report: Report
) -> list[ListingSettings]:
    """Every pattern that matches a file applies to it. Later ones override earlier, and a plain name all."""
    patterns = sorted(settings, key=lambda pattern: not any(sign in pattern for sign in "*?"))
    matched = [[pattern for pattern in patterns if _matches(pattern, file.name)] for file in files]
    used = {pattern for each in matched for pattern in each}
    for pattern in patterns:
        if pattern not in used:
            remedy = did_you_mean(pattern, (file.path.name for file in files)) or "Remove them."
            message = f"the settings for '{pattern}' match no listing"
            report.warn("unused-settings", message, remedy, CONFIG_FILE)
    return [_merged([settings[pattern] for pattern in each]) for each in matched]


def _matches(pattern: str, name: str) -> bool:
    """A pattern may leave out the folders above, and one that names a folder covers what is in it."""
    pattern = pattern.replace("\\", "/").removeprefix("./").rstrip("/")
    parts = name.split("/")
    runs = ("/".join(parts[start:end]) for end in range(len(parts), 0, -1) for start in range(end))
    return any(run == pattern or fnmatch.fnmatchcase(run, pattern) for run in runs)


def _merged(layers: Sequence[ListingSettings]) -> ListingSettings:
    merged = layers[0] if layers else ListingSettings()
    for layer in layers[1:]:
        update = layer.model_dump(exclude_unset=True)
        update["columns"] = {**merged.columns, **layer.columns}
        update["defaults"] = {**merged.defaults, **layer.defaults}
        merged = merged.model_copy(update=update)
    return merged


def checked(settings: ListingSettings, file: str) -> ListingSettings:
    """The settings with our own names for the format and the fields."""
    if not (settings.format or settings.columns or settings.defaults):
        return settings
    from paperportal.readers.formats.table import FORMATS, format_called  # which loads every reader

    name = format_called(settings.format) if settings.format else None
    if settings.format and name is None:
        raise _unknown("format", settings.format, FORMATS, file)
    columns = {_field(field, file): value for field, value in settings.columns.items()}
    defaults = {_field(field, file): value for field, value in settings.defaults.items()}
    return settings.model_copy(update={"format": name, "columns": columns, "defaults": defaults})


def _field(name: str, file: str) -> str:
    field = _OTHER_NAMES.get(name, name)
    if field not in INPUTS:
        raise _unknown("field", name, INPUTS, file)
    return field


def _unknown(what: str, name: str, known: Iterable[str], file: str) -> PortalError:
    remedy = did_you_mean(name, known) or f"The {what}s are: {', '.join(known)}."
    message = f"the settings for this listing in {CONFIG_FILE} name an unknown {what}, '{name}'"
    return failure(f"unknown-{what}", message, remedy, file)
