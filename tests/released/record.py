"""Reads what the release gave, and compares today's results with it."""

import json
import shutil
from pathlib import Path

import yaml

FOLDER = Path(__file__).parent


def recorded(name):
    text = (FOLDER / "recorded" / name).read_text("utf-8")
    return {".json": json.loads, ".yml": yaml.safe_load, ".txt": str.split}[Path(name).suffix](text)


def copy_portal(folder):
    return shutil.copytree(FOLDER / "portal", folder, dirs_exist_ok=True)


def losses(then, now, place=""):
    """Where `now` lacks something of `then`. It may have more keys, and more items among those of a list."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from losses(value, now[key], f"{place}.{key}") if key in now else [f"{place}.{key} is gone"]
    elif isinstance(then, list) and isinstance(now, list | tuple):
        if len(then) == len(now):
            for number, pair in enumerate(zip(then, now, strict=True)):
                yield from losses(*pair, f"{place}[{number}]")
        else:
            rest = iter(now)
            if not all(any(not any(losses(item, other)) for other in rest) for item in then):
                yield f"{place} was {then!r} and is {now!r}"
    elif not isinstance(now, type(then)) or now != then:
        yield f"{place} was {then!r} and is {now!r}"


def missing_addresses(site):
    files = (a + "index.html" if a.endswith("/") else a for a in recorded("addresses.txt"))
    return [file for file in files if not (site / file).is_file()]
