import pytest

from tests.harness.clients import QUICK
from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site"), **QUICK, ERS_BOT_AFTER_MS=60_000) as running:
        yield running
