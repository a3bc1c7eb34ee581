import pytest

from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 500, "ERS_PACE_NORMAL_MS": 150, "ERS_HAND_SIZE": 4}
    with embedded_site(tmp_path_factory.mktemp("tournaments"), **quick) as running:
        yield running
