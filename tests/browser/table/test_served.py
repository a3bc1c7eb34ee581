"""The table against the real server."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, button

PATIENCE_MS = 30_000
FLIP_AND_NOTE_PILES = """() => {
    const table = document.querySelector("[data-table]");
    window.piles = {};
    new MutationObserver(() => piles[table.dataset.laid] ??= table.dataset.pile)
        .observe(table, {attributeFilter: ["data-laid"]});
    setInterval(() => table.dataset.laid < 4 && document.querySelector(".zone-flip").click(), 50);
}"""


def play_a_bot(page):
    page.goto("/")
    button(page, "Play a bot").click()
    expect(page.locator("[data-state=playing]")).to_be_visible(timeout=PATIENCE_MS)
    return page


def leave(page):
    page.get_by_role("link", name="Leave").click()
    button(page, "Leave the game").click()


def test_the_replay_shows_the_piles_that_the_player_saw(new_page):
    page = play_a_bot(new_page())
    page.evaluate(FLIP_AND_NOTE_PILES)
    table = page.locator("[data-table]")
    expect(table).not_to_have_attribute("data-laid", re.compile("^[0-3]$"), timeout=PATIENCE_MS)
    seen = page.evaluate("piles")
    leave(page)
    page.get_by_role("link", name="Watch the replay").click()
    expect(button(page, "Step forward")).to_be_enabled()

    while table.get_attribute("data-laid") != "4":
        page.keyboard.press("ArrowRight")
    expect(table).to_have_attribute("data-pile", seen["4"])
    button(page, "Step back").click()
    expect(table).to_have_attribute("data-laid", "3")
    page.get_by_label("Position in the game").fill("0")
    expect(table).to_have_attribute("data-laid", "0")

    button(page, "Play").click()
    button(page, "Pause").click()
    page.get_by_label("Speed").select_option("4")
    button(page, "Play").click()
    expect(table).to_have_attribute("data-state", "over", timeout=PATIENCE_MS)
    expect(button(page, "Play")).to_be_visible()
    expect(page.locator(".match-figures tbody tr").first).to_contain_text("Bot")


def test_a_second_tab_takes_the_seat_and_the_first_says_so(new_page):
    first = play_a_bot(new_page())
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("[data-me]")).to_be_visible()
    expect(first.get_by_text("Your seat is open in another tab.")).to_be_visible()
    button(first, "Play here").click()
    expect(second.get_by_text("Your seat is open in another tab.")).to_be_visible()


def test_a_second_visit_to_a_table_fetches_nothing_but_the_page(new_page):
    page = play_a_bot(new_page())
    fetched = "performance.getEntriesByType('resource').filter(e => e.transferSize).map(e => e.name)"
    assert 0 < len(page.evaluate(fetched)) < 15
    page.goto(page.url, wait_until="networkidle")
    expect(page.locator("[data-me]")).to_be_visible()
    assert page.evaluate(fetched) == []


def test_a_latecomer_gets_a_light_page_and_can_sit_down_for_the_next_game(new_page):
    host = play_a_bot(new_page())
    late = new_page(PHONE)
    late.goto(host.url)
    expect(late.get_by_text("You are watching.")).to_be_visible()
    weight = late.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)")
    assert 0 < weight < 200_000
    button(late, "Sit down for the next game").click()
    expect(late.get_by_text("You have a seat in the next game.")).to_be_visible()
    leave(host)
    button(late, "Rematch").click()
    expect(late.locator("[data-me]")).to_be_visible(timeout=PATIENCE_MS)
