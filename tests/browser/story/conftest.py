import pytest

from tests.harness.clients import QUICK
from tests.harness.sites import running_site


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    with running_site(request, tmp_path_factory.mktemp(request.param), **QUICK) as running:
        yield running
