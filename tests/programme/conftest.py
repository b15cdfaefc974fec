import json
from types import SimpleNamespace

import pytest

from tests.programme.meeting import FERNS, MOTHS, SECRET, write_meeting
from tests.programme.reading import Reading
from tests.support import run_cli, static_server


@pytest.fixture(scope="session")
def meeting(tmp_path_factory):
    """Built once: its address, its folder, and its papers' ids."""
    portal = write_meeting(tmp_path_factory.mktemp("meeting"))
    run_cli("build", "--strict", cwd=portal)
    papers = json.loads((portal / "site/downloads/papers.json").read_bytes())["papers"]
    ids = {paper["title"]: paper["id"] for paper in papers}
    boards = {slot["board"]: paper["id"] for paper in papers for slot in paper["slots"]}
    with static_server(portal / "site") as url:
        yield SimpleNamespace(
            url=url, portal=portal, moths=ids[MOTHS], ferns=ids[FERNS], secret=ids[SECRET], boards=boards
        )


@pytest.fixture
def read(tmp_path):
    def read_files(files, *corrections, **settings):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return Reading(tmp_path, *corrections, **settings)

    return read_files
