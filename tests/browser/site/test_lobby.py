import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, PHONE_SIDEWAYS, button, fits_sideways


def seats(page):
    return page.locator("#lobby-seats li")


def add_bots(page, total):
    for count in range(seats(page).count(), total):
        button(page, "Add a bot").click()
        expect(seats(page)).to_have_count(count + 1)


@pytest.fixture
def host(visit):
    page = visit()
    button(page, "Create a table").click()
    expect(seats(page)).to_have_count(1)
    return page


@pytest.fixture
def friend(visit, host):
    page = visit(host.get_by_label("Link to this table", exact=True).input_value(), PHONE)
    expect(seats(page)).to_have_count(2)
    return page


def test_the_link_seats_a_visitor_and_the_host_starts_the_game(host, friend):
    expect(button(friend, "Start")).to_be_hidden()
    host.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    button(host, "Start").click()
    for page in (host, friend):
        expect(page.locator("[data-table]")).to_have_attribute("data-state", "playing")
        expect(page.locator("#lobby")).to_be_hidden()


def test_the_host_is_told_who_is_in_another_game(host, friend):
    elsewhere = friend.context.new_page()
    elsewhere.goto("/")
    button(elsewhere, "Play a bot").click()
    elsewhere.wait_for_url("**/t/*/")
    button(host, "Start").click()
    expect(host.locator("#lobby").get_by_role("alert")).to_contain_text("is still in another game")


def test_everyone_sees_the_rules_change(host, friend):
    host.get_by_role("radio", name="Party").check()
    expect(friend.get_by_role("radio", name="Party")).to_be_checked()
    host.get_by_role("checkbox", name="Joker").uncheck()
    host.get_by_label("Pace").select_option("blitz")
    host.get_by_label("Decks").select_option("2")
    host.get_by_label("Seconds for a turn").fill("99")
    host.get_by_label("slap back in").uncheck()
    expect(friend.get_by_label("slap back in")).not_to_be_checked()
    expect(friend.get_by_role("checkbox", name="Joker")).to_be_hidden()
    expect(friend.get_by_role("radio", name="Party")).not_to_be_checked()
    for label, value in {
        "Pace": "blitz",
        "Decks": "2",
        "Seconds for a turn": "30",
        "Card limit": "300",
    }.items():
        expect(friend.locator("#lobby").get_by_label(label)).to_have_value(value)
        expect(friend.locator("#lobby").get_by_label(label)).to_be_disabled()

    host.get_by_label("Seconds for a turn").fill("")
    host.get_by_label("Card limit").fill("0")
    host.get_by_label("Card limit").blur()
    expect(friend.get_by_label("Card limit")).to_have_value("")
    expect(friend.get_by_label("Seconds for a turn")).to_have_value("30")


def test_a_guest_renames_their_seat_and_stays_host(host, friend):
    name = "مريم WWWWWWWWWWWWWWWW 🎉"
    button(host, "Change name").click()
    host.get_by_label("Your name").fill("<b>Mia</b>")
    button(host, "Save name").click()
    expect(host.get_by_text("A name can have letters")).to_be_visible()
    host.get_by_label("Your name").fill(name)
    button(host, "Save name").click()
    expect(seats(friend).first).to_contain_text(name)
    expect(seats(friend).first).to_contain_text("host")
    assert fits_sideways(friend)


def test_someone_who_stands_up_sits_again_only_by_asking(host, friend):
    button(friend, "Stand up").click()
    expect(seats(host)).to_have_count(1)
    add_bots(host, 2)
    button(friend, "Take a seat").click()
    expect(seats(host)).to_have_count(3)


def test_someone_who_is_removed_is_told_that_they_cannot_sit(host, friend):
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Remove").click()
    expect(friend.get_by_text("The host removed you")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text("The host removed you")).to_be_visible()
    expect(button(friend, "Take a seat")).to_be_hidden()


def test_a_limit_is_suggested_from_four_seats_up(host):
    suggestion = host.get_by_role("button", name="Shorten it")
    add_bots(host, 3)
    expect(suggestion).to_be_hidden()
    add_bots(host, 4)
    length = host.locator("#lobby-length").inner_text()
    suggestion.click()
    expect(host.locator("#lobby-length")).not_to_have_text(length)
    expect(suggestion).to_be_hidden()


def test_a_full_table_says_so_and_offers_another(visit, host):
    add_bots(host, 10)
    late = visit(host.url, PHONE)
    expect(late.locator("#lobby-outside-why")).to_have_text("This table is full.")
    expect(button(late, "Stay and watch")).to_be_visible()
    button(late, "Create a table").click()
    expect(seats(late)).to_have_count(1)
