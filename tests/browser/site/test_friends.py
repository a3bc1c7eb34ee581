"""Two people on different web processes of a cluster, from a request to a rematch."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, survey
from tests.browser.pages import DESKTOP, PHONE, button
from tests.harness.clients import sign_up
from tests.harness.sites import cluster_site


@pytest.fixture(scope="module")
def site(tmp_path_factory, redis_url, postgres_url):
    with cluster_site(
        tmp_path_factory.mktemp("friends"), redis_url, postgres_url, ERS_COUNTDOWN_MS=200
    ) as running:
        yield running


@pytest.fixture
def member(site, new_page):
    def arrive(process, device=DESKTOP):
        page = new_page(device | {"base_url": site.urls[process]})
        page.context.add_cookies(
            [{"name": "sessionid", "value": sign_up(site, 1)[0], "url": site.urls[process]}]
        )
        page.goto("/friends/")
        return page, page.locator(".me .name").inner_text()

    return arrive


def playing(*pages):
    for page in pages:
        expect(page.locator("[data-state=playing]")).to_be_visible()
    (table,) = {page.locator("[data-table]").get_attribute("data-table") for page in pages}
    return table


def test_from_a_request_to_a_rematch(member):
    (ada, adas_name), (bo, bos_name), (cy, _) = member(0), member(1, PHONE), member(1)
    ada.get_by_label("Or by their name").fill(bos_name)
    ada.keyboard.press("Enter")
    expect(bo.locator(".bell b")).to_have_text("1")
    button(bo, "Accept").tap()
    expect(ada.locator(".people")).to_contain_text("Online")
    assert not survey(ada, [(screen, 100) for screen in SCREENS], "main")
    ada.set_viewport_size(DESKTOP["viewport"])
    ada.get_by_role("link", name="Notices").click()
    expect(ada.locator(".news")).to_contain_text("are now friends")
    expect(ada.locator(".bell b")).to_be_hidden()

    bo.goto("/rules/")
    ada.goto(f"/players/{bos_name}/")
    button(ada, "Challenge").click()
    expect(bo).to_have_title(re.compile(f"{adas_name} challenges you"))
    button(bo, "Decline").tap()
    expect(ada.locator(".toasts")).to_contain_text("declined")
    expect(bo).not_to_have_title(re.compile("challenges"))

    ada.get_by_role("link", name="Choose the game").click()
    ada.get_by_label("Rated", exact=True).check()
    button(ada, "Challenge").click()
    expect(bo.locator(".toast.is-incoming")).to_contain_text("Rated · Sprint")
    button(bo, "Accept").tap()
    first = playing(ada, bo)

    cy.goto(f"/players/{adas_name}/")
    button(cy, "Challenge").click()
    expect(cy.locator(".toast")).to_contain_text("Waiting for")
    bo.get_by_role("link", name="Leave").tap()
    assert ada.locator(".toast").count() == 0
    button(bo, "Leave the game").tap()
    button(ada, "Decline").click()

    button(bo, "Rematch").tap()
    expect(ada.locator(".toast.is-incoming")).to_contain_text("wants a rematch")
    button(ada, "Accept").click()
    for page in (ada, bo):
        expect(page).not_to_have_url(re.compile(first))
    assert playing(ada, bo) != first


def test_a_rooms_table_is_listed_and_a_stranger_sits_down_from_the_home_page(member, visit):
    ada, _ = member(0)
    ada.get_by_label("A new room’s name").fill("Kitchen")
    button(ada, "Create a room").click()
    button(ada, "Take a seat").click()
    expect(ada.locator("#lobby-url")).to_have_value(re.compile("/r/kitchen/$"))
    ada.get_by_label("List it on the home page").check()
    expect(ada.locator("#lobby-listed")).to_be_visible()
    stranger = visit("/", PHONE)
    while not stranger.get_by_role("link", name="Take a seat").count():
        stranger.reload()
    stranger.get_by_role("link", name="Take a seat").tap()
    expect(ada.locator("#lobby-seats li")).to_have_count(2)


def test_take_a_seat_seats_you_after_a_game_whether_or_not_anyone_has_stayed(member):
    (ada, _), (bo, _), (cy, _) = member(0), member(1), member(1)
    ada.get_by_label("A new room’s name").fill("Den")
    button(ada, "Create a room").click()

    def take_a_seat(page):
        page.goto("/r/den/")
        button(page, "Take a seat").click()

    ada.wait_for_url("**/r/den/")
    take_a_seat(ada)
    take_a_seat(bo)
    expect(ada.locator("#lobby-seats li")).to_have_count(2)
    button(ada, "Start").click()
    playing(ada, bo)
    bo.get_by_role("link", name="Leave").click()
    button(bo, "Leave the game").click()
    expect(ada.locator("[data-state=over]")).to_be_visible()
    take_a_seat(cy)
    expect(button(cy, "Rematch")).to_be_visible()
    for page in (ada, bo, cy):
        page.goto("/r/den/")
    while bo.get_by_text("At the table now").count():
        bo.reload()
    take_a_seat(bo)
    expect(bo.locator("#lobby-seats li")).to_have_count(1)


def test_a_challenge_reaches_the_tutorial_and_calls_its_sender_out_of_it(member):
    (ada, _), (bo, bos_name) = member(0), member(1)
    bo.goto("/tutorial/")
    ada.goto(f"/players/{bos_name}/")
    button(ada, "Challenge").click()
    expect(ada.locator(".toast")).to_contain_text("Waiting for")
    ada.goto("/tutorial/")
    button(bo, "Accept").click()
    for page in (ada, bo):
        page.wait_for_url("**/t/*/")
    playing(ada, bo)


def test_a_slow_double_click_does_not_take_back_a_request(member):
    (ada, _), (_, bos_name) = member(0), member(1)
    ada.goto(f"/players/{bos_name}/")
    box = button(ada, "Add friend").bounding_box()
    devtools, began = ada.context.new_cdp_session(ada), time.time()

    def click(after):
        spot = {"x": box["x"] + 20, "y": box["y"] + 10, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", spot | {"type": kind, "timestamp": began + after})

    click(0)
    expect(button(ada, "Withdraw the request")).to_be_visible()
    ada.evaluate("addEventListener('submit', () => window.wasSent = true)")
    click(0.48)
    assert not ada.evaluate("window.wasSent")
    click(1)
    expect(button(ada, "Add friend")).to_be_visible()
