import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, button, is_for_play, sign_up

WAITING = "a bot steps in after"


def queue_up(page, name):
    button(page, "Play ranked").click()
    sign_up(page, name)
    return page


def test_two_newcomers_sign_up_on_the_way_to_one_table(visit):
    first = queue_up(visit(), "Õie")
    expect(first.get_by_text(WAITING)).to_be_visible()
    second = queue_up(visit(), "李")
    for page in (first, second):
        page.wait_for_url(re.compile("/t/"))
    assert first.url == second.url
    expect(visit("/watch/").get_by_role("link", name="Õie")).to_contain_text("李")


def test_a_second_tab_takes_the_place_until_the_first_asks_for_it_back(visit):
    first = queue_up(visit(), "Tabitha")
    expect(first.get_by_text(WAITING)).to_be_visible()
    second = first.context.new_page()
    second.goto("/queue/")
    button(first, "Wait here instead").click()
    expect(second).to_have_title(re.compile("another tab"))
    button(first, "Cancel").click()
    expect(button(first, "Play ranked")).to_be_visible()


def test_a_dropped_connection_rejoins_the_queue(visit):
    page = visit()
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); if (url.includes("/ws/queue/")) window.line = this; }
        }"""
    )
    queue_up(page, "Dropped")
    expect(page.get_by_text(WAITING)).to_be_visible()
    with page.expect_websocket(is_for_play):
        page.evaluate("line.close()")
    expect(page.get_by_text(WAITING)).to_be_visible()


def test_the_pool_and_people_only_are_chosen_while_waiting(visit):
    page = queue_up(visit(), "Choosy")
    expect(page.get_by_role("link", name="Duels 1 waiting")).to_be_visible()
    page.get_by_label("People only").check()
    expect(page.get_by_text("No bot will step in")).to_be_visible()
    with page.expect_websocket(is_for_play) as opened:
        page.get_by_role("link", name="Tables of four").click()
    assert opened.value.url.endswith("?pool=four&people_only=true")
    expect(page).to_have_title(re.compile("Finding a table of four"))


@pytest.mark.parametrize("device", [DESKTOP, PHONE, PHONE_SIDEWAYS], ids=["desktop", "phone", "sideways"])
def test_no_choice_moves_or_is_undone_while_the_page_starts(visit, device):
    page, scripts = visit("/", device), []
    page.route("**/queue/queue.js", lambda route: scripts.append(route))  # noqa: PLW0108
    button(page, "Play ranked").click()
    sign_up(page, f"Early{device['viewport']['width']}")
    choices = [page.get_by_label("People only"), *(page.locator(".tabs a").nth(n) for n in range(3))]
    expect(choices[0]).to_be_disabled()
    expect(page.locator(".tabs")).to_have_css("display", "flex")
    page.evaluate("document.fonts.ready")
    before = [choice.bounding_box() for choice in choices]
    scripts[0].continue_()
    expect(page.get_by_text(WAITING)).to_be_visible()
    assert [choice.bounding_box() for choice in choices] == before


def test_a_match_ends_the_asking_so_that_a_slow_table_page_is_not_begun_again(visit):
    page, sockets = visit(), []

    def match(socket):
        sockets.append(socket)
        socket.send('{"type": "matched", "table": "FKPR9N"}')
        socket.close(code=1000)

    page.route_web_socket(re.compile("/ws/queue/"), match)
    page.route("**/t/FKPR9N/", lambda route: route.fulfill(status=204))  # so the queue's page stays
    page.clock.install()
    with page.expect_request("**/t/FKPR9N/"):
        queue_up(page, "Patient")
    page.clock.run_for(5000)
    page.evaluate("fetch('/healthz')")
    assert len(sockets) == 1
