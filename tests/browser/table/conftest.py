import pytest

from tests.browser.pages import DESKTOP
from tests.browser.table.scripted import ScriptedTable
from tests.harness.sites import embedded_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 200, "ERS_PACE_NORMAL_MS": 100, "ERS_HAND_SIZE": 12}
    with embedded_site(tmp_path_factory.mktemp("table"), **quick) as running:
        yield running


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
