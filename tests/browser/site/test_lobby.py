import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, PHONE_SIDEWAYS, button, fits_sideways, is_for_play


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
    for page in (host, friend):
        page.get_by_text("House rules").click()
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
        "Card limit": "400",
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
    host.get_by_role("dialog").get_by_label("Your name").fill("<b>Mia</b>")
    button(host, "Save").click()
    expect(host.get_by_text("A name can have letters")).to_be_visible()
    host.get_by_role("dialog").get_by_label("Your name").fill(name)
    button(host, "Save").click()
    expect(seats(friend).first).to_contain_text(name)
    expect(seats(friend).first).to_contain_text("host")
    assert fits_sideways(friend)


def test_someone_who_stands_up_sits_again_only_by_asking(host, friend):
    button(friend, "Stand up").click()
    expect(seats(host)).to_have_count(1)
    friend.reload()
    expect(button(friend, "Take a seat")).to_be_visible()
    add_bots(host, 2)
    expect(seats(friend)).to_have_count(2)
    button(friend, "Take a seat").click()
    expect(seats(host)).to_have_count(3)


def test_someone_who_is_removed_is_told_that_they_cannot_sit(host, friend):
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Remove").click()
    expect(friend.get_by_text("The host removed you")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text("The host removed you")).to_be_visible()
    expect(button(friend, "Take a seat")).to_be_hidden()


def test_a_full_table_says_so_and_offers_another(visit, host):
    add_bots(host, 10)
    late = visit(host.url, PHONE)
    expect(late.locator("#lobby-outside-why")).to_have_text("This table is full.")
    expect(button(late, "Stay and watch")).to_be_visible()
    button(late, "Create a table").click()
    expect(seats(late)).to_have_count(1)


def test_the_big_code_copies_as_itself_and_the_box_says_when_it_finds_none(visit, host):
    host.locator(".lobby-code").click()
    copied = host.evaluate("getSelection().toString()").strip()
    assert host.url.endswith(f"/t/{copied}/")
    page = visit("/", PHONE)
    page.get_by_label("Have a code?").fill("see you at eight")
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="There is no table code in that")).to_be_visible()
    page.get_by_label("Have a code?").fill(f"{host.url}?fbclid=abc see you at eight")
    button(page, "Join").click()
    expect(seats(host)).to_have_count(2)


def test_the_host_locks_the_table_and_hands_it_over(visit, host, friend):
    host.get_by_label("Lock the table").check()
    expect(friend.get_by_text("The table is locked")).to_be_visible()
    late = visit(host.url, PHONE)
    expect(late.locator("#lobby-outside-why")).to_have_text("The host has locked this table.")
    expect(button(late, "Take a seat")).to_be_hidden()
    button(host, "Make host").click()
    expect(button(host, "Start")).to_be_hidden()
    friend.get_by_label("Lock the table").uncheck()
    button(late, "Take a seat").click()
    expect(seats(host)).to_have_count(3)


def test_during_a_game_a_latecomer_is_renamed_a_removed_player_is_not_offered_a_seat_and_the_host_stops_it(
    visit, host, friend
):
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Remove").click()
    expect(seats(host)).to_have_count(1)
    add_bots(host, 2)
    button(host, "Start").click()
    expect(friend.locator(".sidelines")).to_contain_text("The host removed you")
    expect(button(friend, "Sit down for the next game")).to_be_hidden()

    late = visit(host.url, PHONE)
    button(late, "Sit down for the next game").click()
    button(late, "Change name").click()
    late.get_by_role("dialog").get_by_label("Your name").fill("Latecomer")
    with late.expect_websocket(is_for_play):
        button(late, "Save").click()

    host.get_by_role("link", name="Leave").click()
    button(host, "Call the game off").click()
    expect(late.locator(".results-why")).to_have_text("The host called the game off.")
    late.close()
    expect(host.locator(".results-absent")).to_have_text("A rematch will be without Latecomer.")
    button(host, "Rematch").click()
    expect(host.locator("[data-table]")).to_have_attribute("data-state", "playing")
    expect(host.locator("[data-seat]")).to_have_count(2)


def test_a_score_is_still_there_after_standing_up_and_watching_the_replay(host, friend):
    host.get_by_role("radio", name="To the last card").check()
    button(host, "Start").click()
    expect(host.locator("[data-table]")).to_have_attribute("data-state", "playing")
    host.get_by_role("link", name="Leave").click()
    button(host, "Leave the game").click()
    expect(friend.locator(".results tbody tr").last).to_contain_text("Gone")
    expect(friend.locator(".results-cards").first).to_have_text("26")
    expect(button(friend, "Rematch")).to_be_disabled()
    replay = friend.get_by_role("link", name="Watch the replay")
    expect(replay).to_be_visible()
    address = replay.get_attribute("href")
    button(friend, "Change settings").click()
    button(friend, "Stand up").click()
    expect(seats(friend)).to_have_count(0)
    friend.goto(address)
    friend.get_by_role("link", name="Back to the table").click()
    expect(seats(friend)).to_contain_text("1 win")


def test_a_bot_game_waits_behind_the_preferences_but_not_behind_a_reload(visit):
    page = visit()
    button(page, "Play a bot").click()
    expect(page.locator("[data-table]")).to_have_attribute("data-state", "playing")
    for uncover in (lambda: page.keyboard.press("Escape"), page.reload):
        button(page, "Preferences").click()
        expect(page.get_by_role("dialog").get_by_text("The game is paused.")).to_be_visible()
        expect(page.locator(".zone-slap")).to_have_attribute("aria-disabled", "true")
        uncover()
        expect(page.locator(".zone-slap")).to_have_attribute("aria-disabled", "false")
