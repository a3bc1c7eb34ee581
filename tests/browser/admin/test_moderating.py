import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, button, fits_sideways, is_for_play
from tests.harness.clients import at_table, opened, sign_up

MAKE_MODERATOR = f"""
from django.contrib.auth.models import Group
from accounts.models import User
User.objects.create_user("Mona", password={PASSWORD!r}, is_staff=True).groups.add(Group.objects.get())
"""


@pytest.fixture(scope="module")
def sessions(site):
    return sign_up(site, 3)


@pytest.fixture
def page_of(site, new_page):
    def open_page(session, address):
        page = new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.urls[0]}])
        page.goto(address)
        return page

    return open_page


async def play_duel(url, sessions):
    """A real ranked game. Returns its id, with the winner's session and the loser's."""

    async def play(session):
        async with opened(url, "/ws/queue/", session) as queue:
            code = (await queue.next("matched"))["table"]
        async with at_table(url, code, session) as player:
            results = (await player.play())["results"]
            return results[player.seat]["rating_after"], session, player.match

    loser, winner = sorted(await asyncio.gather(*map(play, sessions)))
    assert loser[0] < 1500 < winner[0]
    return winner[2], winner[1], loser[1]


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_case_goes_from_report_to_ban_and_refund(site, sessions, page_of, visit):
    site.ers("shell", "-c", MAKE_MODERATOR)
    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop
        match, winner, loser = thread.submit(asyncio.run, play_duel(site.urls[0], sessions[:2])).result()

    victim = page_of(loser, f"/matches/{match}/")
    victims_name = victim.locator(".site-account .name").inner_text()
    link(victim, "Report a player").click()
    victim.get_by_label("What did you see?").fill("Slaps in <no> time")
    button(victim, "Send the report").click()
    expect(victim.get_by_text("A moderator will look at your report")).to_be_visible()

    moderator = visit("/admin/", PHONE)
    moderator.get_by_label("Name").fill("Mona")
    moderator.get_by_label("Password").fill(PASSWORD)
    button(moderator, "Sign in").click()
    link(moderator, "Open cases").click()
    moderator.locator("#result_list tbody a").click()
    expect(moderator.get_by_text("Slaps in <no> time")).to_be_visible()
    assert fits_sideways(moderator)
    link(moderator, "Uphold").click()
    moderator.get_by_label("Reason").fill("Played with a script")
    moderator.get_by_label("Ban", exact=True).select_option(label="For good")
    moderator.get_by_label("Refund their opponents").check()

    cheat = page_of(winner, "/")
    with cheat.expect_websocket(is_for_play) as opening:
        button(cheat, "Play ranked").click()
    opening.value.wait_for_event("framereceived")
    assert not opening.value.is_closed()
    with opening.value.expect_event("close"):
        button(moderator, "Uphold").click()
    cheat.goto("/")
    expect(cheat.get_by_text("You are banned from playing for good. Reason: Played with")).to_be_visible()

    expect(moderator.get_by_text("Losses refunded: 1")).to_be_visible()
    expect(link(moderator, "Refund their opponents")).to_have_count(0)
    link(moderator, victims_name).click()
    expect(moderator.locator(".figures")).to_contain_text("1500?")


def test_a_choice_at_the_table_follows_the_account_to_another_browser(sessions, page_of):
    here = page_of(sessions[2], "/")
    button(here, "Create a table").click()
    expect(here.locator("#lobby")).to_be_visible()
    with here.expect_response("**/accounts/preferences/"):
        here.locator(".tool-mute").click()
    elsewhere = page_of(sessions[2], here.url)
    expect(elsewhere.locator(".tool-mute")).to_have_attribute("aria-pressed", "true")
