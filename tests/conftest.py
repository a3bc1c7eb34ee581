"""The fixtures that any test may ask for."""

import os
from contextlib import contextmanager

import pytest

from tests.harness import browsers, programs, services


@contextmanager
def _skipping_if_missing():
    try:
        yield
    except programs.Missing as missing:
        pytest.skip(str(missing))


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


@pytest.fixture(scope="module")
def browser():
    """Chromium. Playwright keeps an event loop running, so a module that uses it can have no async test."""
    with _skipping_if_missing(), browsers.chromium() as chromium, pytest.MonkeyPatch.context() as patch:
        # Django mistakes that loop for async code, which must not query the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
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
