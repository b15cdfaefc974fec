"""Finds the files of site_templates/, an owner's overrides first, and sets Jinja up for Markdown."""

from __future__ import annotations

import html
import marshal
import re
from collections.abc import MutableMapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.runtime import Context
from markupsafe import Markup

from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.site.portal import TEMPLATES
from paperportal.site.templating import richtext
from paperportal.site.templating.summaries import short_byline, summary
from paperportal.text.markup.escaping import escape_url
from paperportal.text.markup.spans import plain_title

OVERRIDE_FOLDER = "paperportal"  # inside the theme's custom_dir

# A blank line would end the HTML block, and a macro plugin would take `{{` or `{%` for its own.
_UNSAFE_IN_PRE = re.compile(r"\{(?=[{%#])|\n(?=\s*\n)")


def folders(part: str, overrides: Path | None) -> list[Path]:
    """Where the files of one part ("pages", "styles", …) are, in falling precedence."""
    own = [overrides / OVERRIDE_FOLDER / part] if overrides else []
    return [folder for folder in (*own, TEMPLATES / part) if folder.is_dir()]


def files(part: str, overrides: Path | None) -> dict[str, Path]:
    """The files of one part by relative name, sorted."""
    found = {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders(part, overrides))
        for path in folder.rglob("[!.]*")
        if path.is_file()
    }
    return dict(sorted(found.items()))


class Escaped(str):
    """Markdown that a template has made, and that must not be escaped again. Far cheaper than `Markup`."""

    __slots__ = ()


_SAFE = (Escaped, int, Markup)


_CODE: dict[tuple[str, str], tuple[object, CodeType]] = {}


class RememberingLoader(FileSystemLoader):
    """Spares a rebuild and a preview's reload from compiling the templates, which is a third of a second."""

    def __init__(self, folders: Sequence[Path | str], memory: Memory, kind: str) -> None:
        super().__init__(folders)
        self._memory, self._kind = memory, kind

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        source, path, is_current = self.get_source(environment, name)
        inputs = source, path, sorted(environment.extensions)
        if (kept := _CODE.get((self._kind, name))) is None or kept[0] != inputs:
            # A stage each, since any of a build's processes may be the one to need it.
            stage = self._memory.stage(f"{self._kind}-template-{crc32(name.encode()):08x}")
            code = stage.recall(
                path, inputs, Report(), lambda: marshal.dumps(environment.compile(source, name, path))
            )
            stage.save()
            kept = _CODE[self._kind, name] = inputs, marshal.loads(code)
        return environment.template_class.from_code(environment, kept[1], globals or {}, is_current)


class _PlainCalls(Context):
    """Our templates call nothing that wants Jinja's context, and asking each call is a twelfth of a page."""

    def call(self, function: Any, /, *args: Any, _loop_vars: object = None, **kwargs: Any) -> Any:
        return function(*args, **kwargs)


class _MarkdownEnvironment(Environment):
    """Jinja's own autoescaping would take a third of a large build, so `_escape` does that work alone."""

    concat = staticmethod(lambda parts: Escaped("".join(parts)))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, as each render copies it, and Jinja's ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}


def markdown_environment(overrides: Path | None, memory: Memory = NO_MEMORY) -> Environment:
    """Templates in which every value is inert as Markdown and as HTML, unless it is `Escaped` or `Markup`."""
    environment = _MarkdownEnvironment(
        loader=RememberingLoader(folders("pages", overrides), memory, "page"),
        finalize=_escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # there are no constants to fold, and looking for them slows a small build
    )
    if len(folders("pages", overrides)) == 1:
        environment.context_class = _PlainCalls
        vars(environment)["getattr"] = getattr  # nor do they write an item as an attribute
    environment.filters.update(
        title_markdown=lambda title, in_link=True: Escaped(richtext.title_markdown(title, in_link)),
        title_html=lambda title: Escaped(richtext.title_html(title)),
        abstract_markdown=lambda abstract: Escaped(richtext.abstract_markdown(abstract)),
        url=lambda url: Escaped(escape_url(url)),
        verbatim=_verbatim,
        summary=summary,
        plain_title=plain_title,
        short_byline=short_byline,
    )
    return environment


# Most values need no escaping, and this tells so more quickly than the cache.
_is_plain = re.compile(r"[A-Za-z][A-Za-z0-9 ,.-]*+(?<! )").fullmatch
_escaped = lru_cache(maxsize=1 << 16)(richtext.escape_markdown)


def _escape(value: object) -> object:
    if type(value) is str:
        return value if _is_plain(value) else _escaped(value)
    return value if isinstance(value, _SAFE) else _escaped(str(value))


def _verbatim(text: str) -> Escaped:
    """Text for a <pre> inside a block of HTML."""
    return Escaped(_UNSAFE_IN_PRE.sub(lambda match: f"&#{ord(match[0])};", html.escape(text.strip(), False)))
