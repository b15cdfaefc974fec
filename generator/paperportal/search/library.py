"""Lunr itself, as a module that the site's scripts can import."""

from __future__ import annotations

import re
from importlib.util import find_spec
from pathlib import Path

from paperportal.diagnostics import failure

_STOP_WORD_LIST = re.compile(r"""generateStopWordFilter\(\s*(['"])(.*?)\1\s*\.split""", re.DOTALL)
_COMMENT = re.compile(r"^[ \t]*(?:/\*.*?\*/|//[^\n]*)", re.DOTALL | re.MULTILINE)


def _in_mkdocs(name: str) -> Path | None:
    package = find_spec("mkdocs")  # finds the folder without the cost of importing it
    path = Path(package.origin).parent / "contrib/search" / name if package and package.origin else None
    return path if path and path.is_file() else None


def lunr_stop_words(language: str) -> str:
    """The stop words of the Lunr language pack that MkDocs ships, if it has one."""
    path = _in_mkdocs(f"lunr-language/lunr.{language}.js")
    found = _STOP_WORD_LIST.search(path.read_text(encoding="utf-8")) if path else None
    return found[2] if found else ""


def lunr_module() -> bytes:
    """The lunr.js that MkDocs ships. Comments are three fifths of its gzipped size, so only credits stay."""
    path = _in_mkdocs("templates/search/lunr.js")
    if path is None:
        raise failure(
            "search-library",
            "lunr.js is missing from the installed MkDocs",
            "Reinstall it: pip install --force-reinstall 'mkdocs>=1.6.1,<2'",
        )
    source = path.read_text(encoding="utf-8")
    credits = dict.fromkeys(re.findall(r"(?:lunr - http|Copyright|Includes code|@license).*", source))
    lines = ["/*!", *credits, "*/", "const exports = {}, module = {};", bare_script(source)]
    return "\n".join([*lines, "export default module.exports;\n"]).encode()


def bare_script(source: str) -> str:
    """JavaScript without indentation and whole-line comments. No string in it may depend on those."""
    return "\n".join(filter(None, (line.strip() for line in _COMMENT.sub("", source).split("\n"))))
