"""The released portal, built once by today's code."""

import pytest

from tests.released.record import copy_portal
from tests.support import run_cli, static_server


@pytest.fixture
def portal(tmp_path):
    """As the release left it, in the folder where `cli` runs."""
    return copy_portal(tmp_path)


@pytest.fixture(scope="session")
def released_site(tmp_path_factory):
    portal = copy_portal(tmp_path_factory.mktemp("released"))
    run_cli("build", cwd=portal)
    return portal / "site"


@pytest.fixture(scope="session")
def released_url(released_site):
    with static_server(released_site) as url:
        yield url
