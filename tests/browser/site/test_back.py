"""Back, with the back-forward cache and without it. Playwright usually turns that cache off."""

import re
import secrets
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.pages import button, sign_up
from tests.harness import browsers, programs

WAITING = "a bot steps in after"
CREATE_A_TABLE = "[...document.querySelectorAll('button')].find(each => each.innerText == 'Create a table')"
NOTE_RESTORING = """
addEventListener("pageshow", ({persisted}) => persisted && (sessionStorage.restored = true));
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        if (url.includes("/ws/queue/")) sessionStorage.sockets = Number(sessionStorage.sockets ?? 0) + 1;
    }
};
"""


@pytest.fixture(scope="module")
def caching_browser(browser):
    """The headless shell has no back-forward cache."""
    with browser.browser_type.launch(
        executable_path=programs.chromium(),
        args=browsers.UNPAINTED,
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        yield caching


def steer(page):
    """Playwright's locators lose track of a restored page, so this speaks to the browser itself."""
    session = page.context.new_cdp_session(page)

    def do(action, then):
        session.send("Runtime.evaluate", {"expression": f"setTimeout(() => {{ {action} }})"})
        condition = {"expression": f"document.readyState == 'complete' && {then}"}
        for _ in range(400):
            with suppress(Error):  # the page is being replaced
                if session.send("Runtime.evaluate", condition)["result"].get("value"):
                    return
            page.wait_for_timeout(50)
        pytest.fail(f"Never true: {then}")

    return do


@pytest.mark.parametrize("cached", [True, False])
def test_back_shows_the_new_account_and_never_joins_the_queue(request, site, cached):
    chromium = request.getfixturevalue("caching_browser" if cached else "browser")
    with chromium.new_context(base_url=site.urls[0]) as context:
        page = context.new_page()
        page.add_init_script(NOTE_RESTORING)
        page.goto("/")
        button(page, "Play ranked").click()
        sign_up(page, f"Back {secrets.randbelow(10**6)}")
        expect(page.get_by_text(WAITING)).to_be_visible()
        entries = page.evaluate("history.length")
        page.get_by_role("link", name="Tables of four").click()
        expect(page).to_have_title(re.compile("Finding a table of four"))
        assert page.evaluate("history.length") == entries
        page.get_by_role("link", name="Rules").click()
        page.wait_for_url("**/rules/")

        is_out = "document.title.startsWith('You are not in the queue') && sessionStorage.sockets == 2"
        do = steer(page)
        do("history.back()", is_out)
        do("window.old = true; location.reload()", f"!('old' in window) && {is_out}")
        # The sign-up page sends someone who has signed up on to the queue.
        do("history.back()", f"location.search != '?pool=four' && {is_out}")
        do("document.querySelector('#queue-again').click()", "sessionStorage.sockets == 3")
        do("history.back()", "location.pathname == '/' && !!document.querySelector('.me')")
        do("", f"'restored' in sessionStorage == {str(cached).lower()}")
        do(f"{CREATE_A_TABLE}.click()", "location.pathname.startsWith('/t/')")


def test_cancel_leaves_no_way_back_into_the_queue(visit):
    page = visit("/accounts/signup/")
    sign_up(page, "Canceller")
    page.goto("/watch/")
    page.goto("/queue/")
    expect(page.get_by_text(WAITING)).to_be_visible()
    button(page, "Cancel").click()
    expect(button(page, "Play a bot")).to_be_visible()
    page.go_back()
    expect(page).to_have_url(re.compile("/watch/"))


def test_the_home_page_works_after_signing_up_in_another_tab(visit):
    page = visit()
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    sign_up(other, "Two Tabs")
    expect(other.locator(".me")).to_be_visible()
    button(page, "Create a table").click()
    page.wait_for_url("**/t/*/")
