import pytest

from tests.catalog.scenes import Portal


@pytest.fixture
def portal():
    return Portal()


@pytest.fixture(params=[True, False], ids=["with a ledger", "without one"])
def any_portal(request):
    return Portal(keeps_ledger=request.param)
