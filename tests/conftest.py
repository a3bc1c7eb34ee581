"""The fixtures that any test may ask for."""

import math
import os
import sys
from contextlib import contextmanager

import pytest
from django.utils import translation

from accounts import site
from ers_site.processes.startup import calm_garbage_collector
from tests.harness import browsers, forking, migrated, programs, services

# Without cached bytecode, every process that a test starts would compile the whole product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@contextmanager
def _skipping_if_missing():
    try:
        yield
    except programs.Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session", autouse=True)
def _quick_starts(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "migrated"
    shared.mkdir(exist_ok=True)
    migrated.keep_in(shared)
    forking.turn_on()
    calm_garbage_collector()


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active on the thread, where the next test would find it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _usual_site(monkeypatch):
    """The usual settings, which stay fresh until they are saved, so that no test depends on the clock."""
    monkeypatch.setattr(site, "COPY", site.Copy())
    site.COPY.site, site.COPY.fresh_until = site.Site(), math.inf


@pytest.fixture(scope="session")
def redis_url():
    """A server that the session shares. `services.fresh_redis` gives an empty database on it."""
    with _skipping_if_missing(), services.redis_server() as url:
        yield url


@pytest.fixture(scope="session")
def postgres_url():
    """A server that the session shares. `services.fresh_database` gives an empty database on it."""
    with _skipping_if_missing(), services.postgres_server() as url:
        yield url


@contextmanager
def chromium_for_tests():
    """Playwright keeps an event loop running, so no async test can run until the block ends."""
    with (
        _skipping_if_missing(),
        browsers.chromium(programs.lightest_chromium, browsers.UNPAINTED) as chromium,
        pytest.MonkeyPatch.context() as patch,
    ):
        # Django mistakes that loop for async code, which must not query the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield chromium


@pytest.fixture
def firefox(tmp_path):
    with _skipping_if_missing(), browsers.firefox(tmp_path) as tab:
        yield tab


@pytest.fixture(scope="module")
def browser():
    """Chromium, for a module with no async test. The modules in tests/browser share one."""
    with chromium_for_tests() as chromium:
        yield chromium


def _forbid_skip(report):
    if os.environ.get("ERS_TEST_NO_SKIPS") == "1" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"ERS_TEST_NO_SKIPS forbids this skip. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
