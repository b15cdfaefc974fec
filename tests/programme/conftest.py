import json
from types import SimpleNamespace

import pytest

from tests.programme.meeting import FERNS, MOTHS, SECRET, write_meeting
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
