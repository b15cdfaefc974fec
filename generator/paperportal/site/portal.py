"""Where a portal keeps its things, and what its owner has set."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from paperportal.diagnostics import failure
from paperportal.settings import CONFIG_FILE, Identity, Settings

PUBLIC_MEMBERS = "public-members.json"  # beside mkdocs.yml, it stands in for a list that git ignores
PLUGIN = "paperportal"
LISTINGS, CORRECTIONS, LEDGER, PDFS = "listings", "corrections.yml", "ledger.jsonl", "pdfs"

PACKAGE = Path(__file__).resolve().parent.parent
# An editable install keeps a stale copy inside the package, so a checkout uses its own folder.
TEMPLATES = (PACKAGE.parent.parent if PACKAGE.parent.name == "generator" else PACKAGE) / "site_templates"


@dataclass(frozen=True, slots=True)
class Portal:
    """A folder with mkdocs.yml, or some listings on their own, which have no `config_file` or `content`."""

    listings: tuple[Path, ...]
    identity: Identity = field(default_factory=Identity)  # a nameless one is named after its papers
    settings: Settings = field(default_factory=Settings)
    site_dir: Path = Path("site")
    config_file: Path | None = None
    content: Path | None = None
    overrides: Path | None = None
    config: Mapping[str, Any] = field(default_factory=dict)  # mkdocs.yml as MkDocs reads it

    @property
    def root(self) -> Path | None:
        return self.config_file and self.config_file.parent

    @property
    def cache(self) -> Path | None:
        return self.root / ".cache" / PLUGIN if self.root else None

    @property
    def members(self) -> Path | None:
        """The file or folder that lists them."""
        return (self.root / self.settings.members).resolve() if self.root and self.settings.members else None

    def with_options(
        self,
        url: str | None = None,
        name: str | None = None,
        language: str | None = None,
        site_dir: Path | None = None,
    ) -> Portal:
        """The portal with what a command's options say in place of its own settings."""
        own = self.identity
        identity = replace(
            own, url=site_url(url or own.url), name=name or own.name, language=language or own.language
        )
        return replace(self, identity=identity, site_dir=site_dir or self.site_dir)

    def require_private(self, path: Path) -> None:
        """Refuses a place from which a file would be published."""
        for folder in filter(None, (self.content, self.overrides, self.site_dir)):
            if path.resolve().is_relative_to(folder.resolve()):
                message = f"a file in {self.shown(folder)}/ would be published"
                raise failure("would-publish", message, "Write it somewhere else.", str(path))

    def file(self, name: str) -> Path | None:
        """A place in content/, such as CORRECTIONS, LEDGER or PDFS."""
        return self.content and self.content / name

    def shown(self, path: Path | None) -> str:
        """A path as messages give it."""
        if path and self.root and path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        return str(path or "")

    @property
    def pdfs_shown(self) -> str:
        """The folder for the papers' files, as a remedy names it."""
        return f"{self.shown(self.file(PDFS)) or f'content/{PDFS}'}/"

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that a build reads."""
        if self.content is None:
            return list(self.listings)
        # Lab Website Template keeps the photos beside its folder of members.
        members = [self.members, self.members.parent / "images"] if self.members else []
        members += [self.root / PUBLIC_MEMBERS] if self.root else []
        paths = (self.config_file, self.content, self.overrides, *filter(Path.exists, members))
        return [path for path in paths if path]

    @property
    def watched(self) -> list[Path]:
        """What a preview watches: the inputs, and what mkdocs.yml has MkDocs watch or run."""
        named = (name for key in ("watch", "hooks") for name in self.config.get(key) or ())
        return [*self.inputs, *(self.root / str(name) for name in named if self.root)]


def site_url(url: str, file: str = "", line: int | None = None) -> str:
    """An address for the whole site, with its closing slash."""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.netloc and not (parts.query or parts.fragment)
    except ValueError:
        sound = False
    if url and not sound:
        remedy = "Write the whole address, as https://example.org/conf/2026/."
        raise failure("site-url", f"'{url}' is no address for a site", remedy, file, line)
    return url and url.rstrip("/") + "/"


def other_plugins(portal: Portal) -> list[object]:
    """The owner's plugins but ours. Material's search is left out too, unless it is a host's."""
    plugins = portal.config.get("plugins") or []
    dropped = {PLUGIN} if portal.settings.mount else {PLUGIN, "search"}
    entries = [{name: options} for name, options in plugins.items()] if isinstance(plugins, dict) else plugins
    return [entry for entry in entries if not dropped & set(entry if isinstance(entry, dict) else [entry])]


def is_portal(folder: Path) -> bool:
    try:
        return PLUGIN.encode() in (folder / CONFIG_FILE).read_bytes()
    except OSError:
        return False


def is_private(path: str) -> bool:
    """Whether a path in content/ is an input, which is never copied to the site."""
    top = path.partition("/")[0].lower()
    # Editors leave copies such as corrections.yml~ and corrections.yml.bak, and git leaves ledger.jsonl.orig.
    copies = top.lstrip("#").startswith(
        ("corrections.y", "corrections.csv", "corrections.xls", "~$corr", LEDGER)
    )
    return copies or top in (LISTINGS, PDFS)
