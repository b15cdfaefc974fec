"""Whatever happens to a build, the last good site and ledger stay whole."""

import itertools
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support import COMMAND, contents_of, invented_papers, make_portal, run_cli, write_jsonl

# Runs a build that meets its fate just before a chosen change to the portal's folder. Audit hooks see every
# such change, so the points follow the code as it evolves. With no fate, it prints the changes.
SABOTAGE = """
import errno, os, signal, sys
from paperportal.cli import main
from paperportal.publish import staging

fate, point, changes = sys.argv[1], int(sys.argv[2]), []
if sys.argv[3] == "renames":
    staging._exchange = lambda one, other: False

def hook(event, args):
    writes = event == "open" and isinstance(args[2], int) and args[2] & (os.O_WRONLY | os.O_RDWR)
    alters = event in ("os.rename", "os.remove", "os.rmdir")
    alters |= event == "os.mkdir" and not os.path.isdir(args[0])
    if (writes or alters) and "__pycache__" not in str(args[0]):
        changes.append(event)
        if fate == "none":
            print(event, args[0])
        elif len(changes) == point:
            if fate == "full":
                raise OSError(errno.ENOSPC, "No space left on device")
            os.kill(os.getpid(), getattr(signal, fate))

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it ignored
sys.addaudithook(hook)
main(["build"])
"""


def state(portal):
    return contents_of(portal / "site"), (portal / "content/ledger.jsonl").read_bytes()


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A built portal whose listing has since changed, with its state before and after the next build."""
    portal = make_portal(tmp_path_factory.mktemp("edited"), invented_papers(3))
    run_cli("build", cwd=portal)
    write_jsonl(portal / "content/listings/papers.jsonl", invented_papers(5))
    rebuilt = shutil.copytree(portal, tmp_path_factory.mktemp("rebuilt") / "portal")
    run_cli("build", cwd=rebuilt)
    return portal, state(portal), state(rebuilt)


def sabotaged(portal, fate, point=0, swap="exchange"):
    command = [sys.executable, "-c", SABOTAGE, fate, str(point), swap]
    return subprocess.run(command, cwd=portal, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("fate", "status", "spread"), [("SIGKILL", -9, 6), ("SIGINT", 130, 2), ("full", 1, 2)]
)
def test_a_build_that_dies_at_any_point_leaves_site_and_ledger_whole(edited, tmp_path, fate, status, spread):
    original, old, new = edited
    changes = sabotaged(shutil.copytree(original, tmp_path / "count"), "none").stdout.splitlines()
    ledger = next(point for point, change in enumerate(changes, 1) if "ledger" in change)
    points = {ledger * part // (spread + 1) for part in range(1, spread + 1)} | {
        ledger,
        ledger + 1,
        ledger + 3,
    }
    if fate == "SIGKILL":
        points |= {2, ledger + 2, ledger + 4, ledger + 20, len(changes)}
    elif fate == "full":  # which is no fault where it only keeps the cache from being written
        points = {
            next(n for n in itertools.count(point) if ".cache" not in changes[n - 1]) for point in points
        }
    outcomes = set()
    for point in sorted(points):
        portal = shutil.copytree(original, tmp_path / str(point))
        result = sabotaged(portal, fate, point)
        assert result.returncode == status, (point, result.stderr)
        assert "Traceback" not in result.stderr
        site, ledger_file = state(portal)
        assert (site, ledger_file) in (old, (old[0], new[1]), new), changes[point - 1]
        outcomes.add((site == new[0], ledger_file == new[1]))
        if point in (ledger + 1, ledger + 20):
            run_cli("build", cwd=portal)
            assert state(portal) == new
            assert not list(portal.rglob("*.paperportal-*"))
    assert len(outcomes) == (3 if fate == "SIGKILL" else 2)


def test_where_folders_cannot_be_exchanged_the_next_build_brings_back_the_site_set_aside(edited, tmp_path):
    original, old, new = edited
    changes = sabotaged(
        shutil.copytree(original, tmp_path / "count"), "none", swap="renames"
    ).stdout.splitlines()
    second_rename = max(
        point
        for point, change in enumerate(changes, 1)
        if change.endswith(".site.paperportal-new") and change.startswith("os.rename")
    )
    portal = shutil.copytree(original, tmp_path / "portal")
    sabotaged(portal, "SIGKILL", second_rename, swap="renames")
    assert contents_of(portal / ".site.paperportal-old") == old[0]
    listing = portal / "content/listings/papers.jsonl"
    listing.write_bytes(b"")
    run_cli("build", cwd=portal, status=1)
    assert contents_of(portal / "site") == old[0]
    write_jsonl(listing, invented_papers(5))
    run_cli("build", cwd=portal)
    assert state(portal) == new


def test_builds_at_once_take_turns(edited, tmp_path):
    original, _, new = edited
    portal = shutil.copytree(original, tmp_path / "portal")
    builds = [
        subprocess.Popen([*COMMAND, "build", "--force"], cwd=portal, stderr=subprocess.DEVNULL) for _ in "abc"
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert state(portal) == new


def test_workers_do_not_outlive_a_killed_build(tmp_path):
    write_jsonl(tmp_path / "papers.jsonl", invented_papers(30))
    script = """
import os, signal
from paperportal.cli import main
from paperportal import processes
from paperportal.site import context
processes.FEWEST_PAPERS, processes.core_count = 5, lambda: 3
context.Site.relate_all = lambda site: os.kill(os.getpid(), signal.SIGKILL)
main(["build", "papers.jsonl"])
"""
    # The pipe stays open for as long as any worker lives.
    killed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, timeout=120)
    assert killed.returncode == -signal.SIGKILL
    assert "Waiting" not in run_cli("build", "papers.jsonl", cwd=tmp_path).stderr


def test_it_refuses_to_clear_a_folder_that_it_did_not_make(cli, tmp_path):
    make_portal(tmp_path, invented_papers(1))
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/draft.tex").write_text("years of work", "utf-8")
    before = contents_of(tmp_path)
    commands = (("build", "--site-dir"), ("generate", "--out"))
    for command, folder in itertools.product(commands, ("thesis", os.curdir, "content/out")):
        assert "[output-folder]" in cli(*command, folder, status=1).stderr
    assert contents_of(tmp_path) == before
