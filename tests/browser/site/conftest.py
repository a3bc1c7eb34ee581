import pytest

from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with embedded_site(folder, ERS_BOT_AFTER_MS=60_000, ERS_COUNTDOWN_MS=200) as running:
        yield running
