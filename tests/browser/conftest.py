"""Pages on the `site` that each package of browser tests defines for itself."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP
from tests.conftest import chromium_for_tests

expect.set_options(timeout=20_000)  # a busy machine must not fail a test


@pytest.fixture(scope="package")
def browser():
    """One Chromium for every module in this folder, so none of them can have an async test."""
    with chromium_for_tests() as chromium:
        yield chromium


@pytest.fixture
def new_page(browser, site):
    """Opens a page for a new visitor. An exception in a script, or a breach of the CSP, fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(device=DESKTOP):
            context = stack.enter_context(browser.new_context(**{"base_url": site.urls[0]} | device))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
            return context.new_page()

        yield open_page
    assert not faults


@pytest.fixture
def visit(new_page):
    def open_page(address="/", device=DESKTOP):
        page = new_page(device)
        page.goto(address)
        return page

    return open_page
