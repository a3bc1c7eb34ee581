import pytest

from tests.harness.clients import QUICK
from tests.harness.sites import running_site


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(request):
    return request.param


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, server, tmp_path_factory):
    with running_site(request, tmp_path_factory.mktemp(request.param), ERS_SERVER=server, **QUICK) as running:
        yield running
