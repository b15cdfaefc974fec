"""Commits a built site to a branch of a git remote, leaving the owner's work tree and branches alone."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from paperportal.diagnostics import failure
from paperportal.settings import CONFIG_FILE
from paperportal.site.browser import assets
from paperportal.version import __version__

_GITHUB = re.compile(r"github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?$")
# What a branch that only holds a domain or says "coming soon" has. A folder may be an earlier year's site.
_PLACEHOLDER = re.compile(r"CNAME|\.nojekyll|\.gitignore|.+\.(?:html|md|txt)")
_FALLBACK_IDENTITY = ("-c", "user.name=paperportal", "-c", "user.email=paperportal@localhost")


@dataclass(frozen=True, slots=True)
class Branch:
    """A remote's branch as it stands now. `tip` is empty before the first deploy."""

    root: Path
    remote: str
    name: str
    tip: str
    cname: str

    @property
    def pages_url(self) -> str:
        """Where GitHub Pages serves this branch, or "" for another host."""
        if self.cname:
            return f"https://{self.cname.split()[0]}/"
        match = _GITHUB.search(_git(self.root, "ls-remote", "--get-url", "--", self.remote))
        if not match:
            return ""
        host = f"{match[1]}.github.io".lower()
        return f"https://{host}/" if match[2].lower() == host else f"https://{host}/{match[2]}/"


def fetch_branch(root: Path, remote: str, name: str, allow_removals: bool) -> Branch:
    _git(root, "rev-parse", "--git-dir", remedy="Run `git init`, and `git remote add origin URL`.")
    reference = f"refs/heads/{name}"
    _git(root, "check-ref-format", reference, remedy="Give a plain name such as gh-pages.")
    remedy = f"Check that `git remote -v` lists '{remote}' and that you can reach it."
    tip, files = "", []
    if _git(root, "ls-remote", "--", remote, reference, remedy=remedy):
        _git(root, "fetch", "--quiet", "--", remote, reference, remedy=remedy)
        tip = _git(root, "rev-parse", "FETCH_HEAD")
        files = _git(root, "ls-tree", "--full-tree", "--name-only", tip).splitlines()
    if CONFIG_FILE in files or name == _git(root, "branch", "--show-current"):
        raise failure(
            "deploy",
            f"the branch '{name}' holds sources, which the site would replace",
            "Name another with --branch.",
        )
    foreign = [file for file in files if not _PLACEHOLDER.fullmatch(file)]
    if foreign and not allow_removals and not _git(root, "ls-tree", "--full-tree", tip, assets.FOLDER):
        raise failure(
            "deploy",
            f"the branch '{name}' holds what paperportal did not put there, such as {foreign[0]}",
            "Copy what must stay online among your pages and add --allow-removals, or name another --branch.",
        )
    return Branch(root, remote, name, tip, _git(root, "show", f"{tip}:CNAME") if "CNAME" in files else "")


def push_site(branch: Branch, site: Path, dry_run: bool) -> str:
    """Makes `site` the branch's next commit, and says what that changed. History is never rewritten."""
    (site / ".nojekyll").touch()
    if branch.cname and not (site / "CNAME").exists():
        (site / "CNAME").write_bytes(f"{branch.cname}\n".encode())
    root, place = branch.root, f"{branch.remote}/{branch.name}"
    with tempfile.TemporaryDirectory() as scratch:
        environment = {
            "GIT_DIR": _git(root, "rev-parse", "--absolute-git-dir"),
            "GIT_WORK_TREE": str(site),
            "GIT_INDEX_FILE": str(Path(scratch) / "index"),
        }
        empty = _git(site, "write-tree", environment=environment)
        _git(site, "-c", "core.autocrlf=false", "add", "--all", "--force", environment=environment)
        tree = _git(site, "write-tree", environment=environment)
        differences = _git(
            site, "diff-tree", "-r", "--name-status", branch.tip or empty, tree, environment=environment
        )
    kinds = Counter(line[0] for line in differences.splitlines())
    if not kinds:
        return f"{place} already has this site."
    counts = f"{kinds['A']:,} files added, {kinds['M']:,} changed, {kinds['D']:,} removed"
    if dry_run:
        return f"Dry run, nothing pushed. {place} would have {counts}."
    identity = () if _git(root, "config", "--default", "", "user.email") else _FALLBACK_IDENTITY
    parent = ("-p", branch.tip) if branch.tip else ()
    commit = _git(
        root, *identity, "commit-tree", tree, *parent, "-m", f"Deploy with paperportal {__version__}"
    )
    remedy = "Check that you may push there, and deploy again."
    _git(root, "push", "--quiet", "--", branch.remote, f"{commit}:refs/heads/{branch.name}", remedy=remedy)
    return f"Pushed to {place}: {counts}."


def _git(
    folder: Path,
    *arguments: str,
    environment: dict[str, str] | None = None,
    remedy: str = "Check the repository.",
) -> str:
    try:
        result = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env={**os.environ, **(environment or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        raise failure(
            "git", "git is not installed", "Install it, or copy the built site to your host."
        ) from None
    if result.returncode:
        reason = " ".join(result.stderr.split()) or " ".join(arguments)
        raise failure("git", f"git failed: {reason}", remedy)
    return result.stdout.strip()
