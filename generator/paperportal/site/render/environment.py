"""MkDocs' template environment. Setting it up would be much of a small build, and of each reload."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment

from paperportal.memory import Memory
from paperportal.site.templating.templates import RememberingLoader

if TYPE_CHECKING:
    from mkdocs.theme import Theme


_EXTENDS_BASE = re.compile(r"""(\{%-?\s*extends\s*["'])base\.html""")


def on_portal(name: str, source: str) -> str:
    """An owner's template that extends base.html, as Material's manual has it, gets the portal's page too."""
    return source if name == "portal.html" else _EXTENDS_BASE.sub(r"\1portal.html", source)


class _Loader(RememberingLoader):
    mounted = False

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        return source if self.mounted else on_portal(template, source), path, is_current

    def list_templates(self) -> list[str]:
        """MkDocs lists Material's 14,000 icons only to pass them over, as it does all hidden files."""
        folders = [Path(folder) for folder in self.searchpath]
        tops = [(folder, top) for folder in folders for top in folder.glob("[!.]*")]
        paths = ((folder, path) for folder, top in tops for path in (top, *top.glob("**/*")))
        return sorted({path.relative_to(folder).as_posix() for folder, path in paths if path.is_file()})


def prepare(theme: Theme, mounted: bool, memory: Memory) -> None:
    make = theme.get_env

    def get_env() -> Environment:
        environment = make()
        environment.loader = loader = _Loader(theme.dirs, memory, "theme")
        loader.mounted = mounted
        environment.optimized = False  # the theme is rendered too seldom for that to pay
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]
