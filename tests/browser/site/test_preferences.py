"""What a reader has chosen, and where they are."""

from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, button, fits_sideways, sign_up

KEEP_A_LATE_DUEL = """
from datetime import UTC, datetime
from tests.games.replays.played import keep, short_duel
keep(short_duel(), [None, None], id="late", kind="private", created_at=datetime(2026, 3, 3, 23, tzinfo=UTC))
"""


def member(page, name):
    page.goto("/accounts/signup/")
    sign_up(page, name)
    expect(page.locator(".me")).to_have_text(name)
    page.wait_for_load_state()  # its buttons do nothing until its scripts have run
    return page


def saving(page):
    return page.expect_response(lambda response: "/preferences/" in response.url and response.ok)


def test_a_key_chosen_on_the_home_page_is_named_in_the_rules_in_both_languages(visit):
    page = visit("/", PHONE)
    button(page, "Preferences").click()
    page.get_by_role("button", name="Key to slap").click()
    page.keyboard.press("ArrowLeft")
    assert fits_sideways(page)
    page.goto("/rules/")
    expect(page.get_by_text("F flips and Left arrow slaps")).to_be_visible()
    button(page, "Eesti").click()
    expect(page.locator("#slap-key")).to_have_text("Vasaknool")


def test_a_choice_made_while_disconnected_outlasts_a_reload_and_reaches_the_account(new_page):
    page = member(new_page(), "Offline")
    button(page, "Preferences").click()
    with saving(page):
        page.get_by_label("Sound").uncheck()
    page.route("**/accounts/preferences/", lambda route: route.abort())
    page.get_by_label("Four-colour deck").check()
    page.reload()
    button(page, "Preferences").click()
    expect(page.get_by_label("Four-colour deck")).to_be_checked()
    page.unroute("**/accounts/preferences/")
    page.context.set_offline(True)
    with saving(page) as saved:
        page.context.set_offline(False)
    assert saved.value.json() == {"sound": False, "fourColours": True}


def test_people_only_stays_with_its_account(new_page):
    page = member(new_page(), "Humanist")
    page.goto("/queue/")
    with saving(page):
        page.get_by_label("People only").check()
    page.reload()
    expect(page.get_by_text("No bot will step in")).to_be_visible()
    page.goto("/accounts/logout/")
    button(page, "Sign out").click()
    member(page, "Sibling").goto("/queue/")
    expect(page.get_by_text("a bot steps in after")).to_be_visible()


def test_even_the_first_page_shows_the_readers_own_time(site, visit):
    site.ers("shell", "-c", KEEP_A_LATE_DUEL)
    page = visit("/matches/late/", DESKTOP | {"timezone_id": "Asia/Tokyo"})
    expect(page.locator("time")).to_contain_text("Mar 4, 2026, 8:00")
    page.reload()
    expect(page.locator("time")).to_have_text("March 4, 2026, 8 a.m. JST")
