"""Makes MkDocs' template environment quicker to set up, which is much of a small build and of each reload."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader

from paperportal.site.templating import templates

if TYPE_CHECKING:
    from mkdocs.theme import Theme


class _Loader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs lists Material's 14,000 icons only to pass them over, as it does all hidden files."""
        folders = [Path(folder) for folder in self.searchpath]
        tops = [(folder, top) for folder in folders for top in folder.glob("[!.]*")]
        paths = ((folder, path) for folder, top in tops for path in (top, *top.glob("**/*")))
        return sorted({path.relative_to(folder).as_posix() for folder, path in paths if path.is_file()})


def speed_up(theme: Theme) -> None:
    make = theme.get_env

    def get_env() -> Environment:
        environment = make()
        environment.loader = _Loader(theme.dirs)
        environment.bytecode_cache = templates.COMPILED
        environment.optimized = False  # the theme is rendered too seldom for that to pay
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]
