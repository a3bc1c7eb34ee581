import pytest

from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with embedded_site(
        tmp_path_factory.mktemp("screen"), ERS_COUNTDOWN_MS=300, ERS_PACE_RELAXED_MS=900
    ) as running:
        yield running
