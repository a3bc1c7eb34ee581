"""What the table of a ranked game adds."""

import pytest
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Ending, SeatResult
from tests.browser.pages import DESKTOP, PHONE, button
from tests.harness.clients import sign_up

QUEUE = "/queue/?pool=four"


@pytest.fixture(scope="module")
def table_url(browser, site):
    with browser.new_context(base_url=site.urls[0], **DESKTOP) as context:
        context.add_cookies([{"name": "sessionid", "value": sign_up(site, 1)[0], "url": site.urls[0]}])
        page = context.new_page()
        page.goto("/")
        page.get_by_role("radio", name="Four").check()
        button(page, "Play ranked").click()
        expect(page.locator("[data-seat]")).to_have_count(4, timeout=30_000)
        return page.url


def next_address(page, action):
    with page.expect_request("**/queue/*") as request:
        action()
    page.wait_for_url("**/accounts/**")  # the scripted page is signed out
    return request.value.url


def test_a_player_with_no_cards_can_queue_again_at_once(scripted):
    table = scripted(PHONE, kind="ranked", seats=4)
    link = table.page.get_by_role("link", name="Queue again")
    expect(link).to_be_hidden()
    table.lay("4H", counts=(0, 13, 13, 13), turn=1)
    assert next_address(table.page, link.tap).endswith(QUEUE)


def test_a_game_that_the_bots_spoiled_says_so_and_leads_to_the_same_pool(scripted):
    table = scripted(PHONE, kind="ranked", seats=4)
    table.tell(events.Over(Ending((0, 1, 2, 3), bots_failed=True), table.board))
    expect(table.page.locator(".results-why")).to_have_text("Not rated, because the server's bots failed.")
    assert next_address(table.page, button(table.page, "Play ranked").click).endswith(QUEUE)


def test_a_rating_that_does_not_move_is_still_shown(scripted):
    table = scripted(PHONE, kind="ranked")
    table.tell(events.Over(Ending((0, 1)), table.board))
    table.tell(events.Recorded((SeatResult(1, 0, 300, 300, 1500, 1520), SeatResult(0, 0, None, None, 900))))
    expect(table.page.locator(".results td:last-child")).to_have_text(["1520 +20", "900"])


def test_a_no_show_sends_only_the_others_back_to_the_queue(scripted):
    front = "You are back at the front of the queue."
    table = scripted(PHONE, kind="ranked", seats=4, me="1")
    table.tell(events.Over(Ending(void="no_show", absent=(1, 2)), table.board))
    expect(table.page.locator(".results-why")).to_have_text("You did not show up.")
    expect(table.page.get_by_text(front)).to_be_hidden()

    table = scripted(PHONE, kind="ranked", seats=4)

    def call_off():
        table.tell(events.Over(Ending(void="no_show", absent=(1, 2)), table.board))
        expect(table.page.locator(".results-why")).to_have_text("Blue, Clover did not show up.")
        expect(table.page.get_by_text(front)).to_be_visible()

    assert next_address(table.page, call_off).endswith(QUEUE)
