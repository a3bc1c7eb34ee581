from contextlib import ExitStack

import pytest

from tests.browser.table.scripted import ScriptedTable
from tests.harness.sites import embedded_site

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 200, "ERS_PACE_NORMAL_MS": 100, "ERS_HAND_SIZE": 12}
    with embedded_site(tmp_path_factory.mktemp("table"), **quick) as running:
        yield running


@pytest.fixture
def new_page(browser, site):
    """Opens a page for a new visitor. An exception in a script, or a breach of the CSP, fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(device=DESKTOP):
            context = stack.enter_context(browser.new_context(base_url=site.urls[0], **device))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
            return context.new_page()

        yield open_page
    assert not faults


@pytest.fixture(scope="module")
def table_url(browser, site):
    with browser.new_context(base_url=site.urls[0]) as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("button", name="Create a table").click()
        page.wait_for_url("**/t/*/")
        return page.url


@pytest.fixture
def scripted(new_page, table_url):
    """Opens the real page of a table, with a scripted socket behind it."""
    return lambda device=DESKTOP, **position: ScriptedTable(new_page(device), **position).open(table_url)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
