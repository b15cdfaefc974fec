"""The package works when installed, away from the checkout."""

import os
import subprocess
import sys

from tests.support import ROOT, invented_papers, run_module, write_jsonl


def installed(wheel, folder):
    """Installs a wheel ahead of this environment's own paperportal, and gives a way to run it."""
    run_module(
        "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", folder, wheel, cwd=folder.parent
    )

    def python(*args, cwd):
        environment = {**os.environ, "PYTHONPATH": str(folder)}
        return subprocess.check_output([sys.executable, *args], cwd=cwd, env=environment, encoding="utf-8")

    where = python("-c", "from paperportal.site.portal import TEMPLATES; print(TEMPLATES)", cwd=folder.parent)
    assert where.startswith(str(folder))
    return lambda *args, cwd: python("-m", "paperportal", *args, cwd=cwd)


def test_the_wheel_from_the_sdist_makes_a_portal_whose_own_wheel_builds_it(tmp_path):
    run_module("build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT, cwd=tmp_path)
    released = installed(next((tmp_path / "dist").glob("*.whl")), tmp_path / "released")
    assert (tmp_path / "released/paperportal/py.typed").exists()
    write_jsonl(tmp_path / "papers.jsonl", invented_papers(3))
    released("init", "portal", "papers.jsonl", cwd=tmp_path)

    portal = tmp_path / "portal"
    carried = installed(next((portal / ".github/wheels").glob("*.whl")), tmp_path / "carried")
    assert carried("--version", cwd=portal) == released("--version", cwd=portal)
    carried("build", "--strict", cwd=portal)
    for name in ("assets/portal/portal.css", "assets/portal/search/box.js", "search/index.html", "404.html"):
        assert (portal / "site" / name).stat().st_size > 0
