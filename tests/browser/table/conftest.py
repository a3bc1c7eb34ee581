from contextlib import ExitStack

import pytest

from tests.browser.pages import DESKTOP
from tests.browser.table.scripted import Booth, ScriptedTable
from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 200, "ERS_PACE_NORMAL_MS": 100, "ERS_HAND_SIZE": 12, "ERS_BOT_AFTER_MS": 0}
    with embedded_site(tmp_path_factory.mktemp("table"), **quick) as running:
        yield running


@pytest.fixture(scope="package")
def booths(browser, site):
    """One page for each device, which the tests share: a new one costs more than most tests."""
    kept = {}
    with ExitStack() as stack:

        def booth(device):
            if repr(device) not in kept:
                context = stack.enter_context(browser.new_context(base_url=site.urls[0], **device))
                kept[repr(device)] = Booth(context.new_page())
            return kept[repr(device)]

        yield booth


@pytest.fixture(scope="module")
def table_url(booths):
    page = booths(DESKTOP).page
    page.goto("/")
    page.get_by_role("button", name="Create a table").click()
    page.wait_for_url("**/t/*/")
    page.context.clear_cookies()  # or the guest's preferences would follow from test to test
    return page.url


@pytest.fixture
def scripted(booths, table_url):
    """Opens the real page of a table, with a scripted socket behind it, in place of any opened before."""
    used = set()

    def open_table(device=DESKTOP, **position):
        used.add(booth := booths(device))
        return ScriptedTable(booth, **position).open(table_url)

    yield open_table
    assert not [fault for booth in used for fault in booth.clear()]
