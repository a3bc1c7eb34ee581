"""Past the limit of games, each way into a new one waits and then starts by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, survey
from tests.browser.pages import PHONE, button
from tests.browser.screen.room import overhear
from tests.harness.sites import embedded_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("full"), ERS_MAX_GAMES=1, ERS_COUNTDOWN_MS=200) as running:
        yield running


def expect_playing(page):
    expect(page.locator("[data-state=playing]")).to_be_visible()


def leave(page):
    page.locator(".tool-leave").click()
    page.locator("[data-ask=leave]").click()
    expect(page.locator("[data-state=over]")).to_be_visible()


def test_a_bot_a_table_and_a_challenge_each_wait_for_the_game_before(visit):
    host, first, second = visit(), visit(), visit(device=PHONE)
    frames = overhear(host)
    button(host, "Create a table").click()
    button(host, "Add a bot").click()
    button(first, "Play a bot").click()
    expect_playing(first)

    with second.expect_response(
        lambda answer: answer.request.resource_type == "fetch" and answer.status == 503
    ):
        button(second, "Play a bot").tap()
    expect(second.get_by_role("heading")).to_have_text("Waiting for a free table")
    assert not survey(second, [(screen, 100) for screen in SCREENS], "main")
    second.reload()
    button(second, "Play a bot").tap()
    expect(second.get_by_role("heading")).to_have_text("Waiting for a free table")
    leave(first)
    expect_playing(second)

    button(host, "Start").click()
    expect(button(host, "Stop waiting")).to_be_focused()
    host.keyboard.press("Enter")
    expect(host.locator("#lobby-next")).to_have_text("Ready when you are.")
    button(host, "Start").dblclick(delay=150)
    expect(host.locator("#lobby-next")).to_contain_text("will start as soon as there is room")
    heard = len(frames)
    (sprint := host.get_by_role("radio", name="Sprint")).focus()
    while "not_started" not in [frame["type"] for frame in frames[heard:]]:
        host.wait_for_timeout(100)
    expect(sprint).to_be_focused()
    leave(second)
    expect_playing(host)

    second.goto("/rules/")
    first.goto(f"/players/{second.locator('.me .name').inner_text()}/challenge/")
    button(first, "Challenge").click()
    button(second, "Accept").tap()
    expect(second.locator(".toasts")).to_contain_text("will start as soon as there is room")
    second.route("**/accept/", lambda route: route.abort(), times=1)
    second.wait_for_event("requestfailed")
    leave(host)
    expect_playing(first)
    expect_playing(second)
