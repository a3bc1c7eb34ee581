"""Choosing a game's length, handicaps and a face, at home and in the waiting room."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, button, sign_up
from tests.browser.site.test_lobby import add_bots, friend, host, seats

__all__ = ["friend", "host"]


def length(page, name):
    return page.get_by_role("radio", name=name)


def test_the_length_follows_the_seats_until_the_host_chooses_and_the_next_table_starts_from_that(host):
    expect(length(host, "Sprint about 2 min")).to_be_checked()
    expect(host.get_by_label("Card limit")).to_be_hidden()
    add_bots(host, 5)
    expect(length(host, "Five minutes about 5 min")).to_be_checked()
    length(host, "To the last card Classic").check()
    add_bots(host, 6)
    expect(host.locator("#lobby-length")).to_have_text(re.compile(r"about \d\d minutes"))
    button(host, "Shorten it to five minutes").click()
    host.get_by_text("House rules").click()
    host.get_by_label("Pace").select_option("blitz")
    host.get_by_role("checkbox", name="Joker").check()
    expect(host.get_by_label("Card limit")).to_have_value("400")

    host.goto("/")
    button(host, "Create a table").click()
    expect(length(host, "Five minutes")).to_be_checked()
    expect(host.locator("#lobby-rules-gist")).to_contain_text("Joker")
    button(host, "Back to Classic").click()
    host.reload()
    expect(length(host, "To the last card Classic")).to_be_checked()


def test_a_bot_is_played_at_the_length_that_was_chosen_and_the_home_page_remembers(visit):
    page = visit()
    button(page, "Play a bot").click()
    expect(page.locator("[data-me]")).to_have_attribute("data-points", "0")
    page.get_by_role("link", name="Leave").click()
    button(page, "Leave the game").click()
    expect(page.locator(".results")).to_be_visible()
    page.goto("/")
    length(page, "Five minutes").check()
    with page.expect_response(lambda answer: "otto" in (answer.request.post_data or "")):
        page.get_by_label("Opponent").select_option("otto")
    page.reload()
    expect(page.locator("#bot-portrait")).to_have_attribute("src", re.compile("otto"))
    button(page, "Play a bot").click()
    expect(page.locator(".tally-limit")).to_contain_text("of 300")
    expect(page.locator("[data-seat='1']")).to_contain_text("Otto")
    expect(page.locator("[data-points]")).to_have_count(0)


def test_a_newcomer_gives_a_name_and_a_face_in_one_step_or_skips_it_for_good(host, friend):
    friend.locator("#welcome").get_by_label("Your name").fill("Hop")
    friend.locator("#welcome").get_by_role("radio", name="Frog").check()
    button(friend, "That's me").dblclick()
    expect(seats(host).last).to_contain_text("Hop")
    expect(seats(host).last.locator("img")).to_have_attribute("src", re.compile("frog"))
    with friend.expect_response(lambda answer: '"sound":false' in (answer.request.post_data or "")):
        button(friend, "Mute").click()
    with host.expect_response("**/preferences/"):
        button(host, "Skip").click()
    for page in (host, friend):
        page.reload()
        expect(seats(page)).to_have_count(2)
        expect(page.locator("#welcome")).to_be_hidden()
    expect(button(friend, "Mute")).to_have_attribute("aria-pressed", "true")


def test_everyone_sees_the_handicap_that_the_host_sets(host, friend):
    host.get_by_role("heading", name="Handicaps").click()
    expect(button(host, "Even it up")).to_be_disabled()
    host.locator("#lobby-handicaps").get_by_role("slider").first.fill("120")
    expect(seats(friend).first).to_contain_text("+120 ms")
    expect(friend.locator("#lobby-handicaps")).to_be_hidden()
    button(host, "Start").click()
    expect(friend.locator("[data-seat='0']")).to_contain_text("+120 ms")


def test_play_a_bot_now_deals_a_ranked_sprint_without_the_wait(visit):
    page = visit("/", PHONE)
    page.locator("#play-ranked").get_by_role("radio", name="Sprint").check()
    button(page, "Play ranked").click()
    sign_up(page, "Hasty")
    page.get_by_label("People only").check()
    expect(page.get_by_role("link", name="Sprint 1 waiting")).to_be_visible()
    button(page, "Play a bot now").click()
    expect(page.locator("[data-me]")).to_have_attribute("data-points", "0")
    expect(page.locator("[data-me] .player-rating")).to_have_text("1500")


def test_the_home_pages_picture_times_a_slap_on_its_pair_and_refuses_one_before_it(new_page):
    page = new_page()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto("/")
    expect(page.locator("#demo-pile > *")).to_have_count(2)
    page.locator("#demo").dispatch_event("click")
    expect(page.locator("#demo-words")).to_have_text("Too soon!")
    page.clock.run_for(8000)
    page.locator("#demo").dispatch_event("click")
    expect(page.locator("#demo-words")).to_have_text(re.compile(r"\d+ (ms!|s\.)"))
