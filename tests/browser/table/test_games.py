"""Whole games in real browsers, against the real server."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, PHONE_SIDEWAYS, button

PATIENCE_MS = 30_000
KEEP_FLIPPING = "setInterval(() => document.querySelector('.zone-flip[aria-disabled=false]')?.click(), 40)"
NOTE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); if (url.includes("/ws/t/")) sockets.push(this); }
};"""


def open_table(page, limit):
    page.goto("/")
    button(page, "Create a table").click()
    page.get_by_role("radio", name="To the last card").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Card limit").fill(str(limit))
    page.get_by_label("Card limit").blur()
    return page


def test_a_phone_and_a_desktop_play_by_house_rules_through_a_dropped_connection_to_a_rematch(new_page):
    desktop = open_table(new_page(), limit=6)
    phone = new_page(PHONE)
    phone.add_init_script(NOTE_SOCKETS)
    phone.goto(desktop.url)
    desktop.get_by_role("checkbox", name="Affair").uncheck()
    desktop.get_by_label("A false slap burns").select_option("3")
    desktop.get_by_label("Seconds for a turn").fill("30")
    desktop.get_by_label("Direction").select_option("counterclockwise")
    desktop.get_by_label("Seconds for a turn").blur()
    expect(phone.get_by_label("Direction")).to_have_value("counterclockwise")
    expect(desktop.locator("#lobby-seats li")).to_have_count(2)
    button(desktop, "Start").click()
    expect(phone.locator("[data-turn]")).to_be_visible(timeout=PATIENCE_MS)
    expect(phone.locator(".patterns .pattern-name")).to_have_text(["Pair", "Sandwich", "Marriage"])

    phone.evaluate("sockets[0].close()")
    phone.wait_for_function("() => sockets.length > 1 && document.querySelector('[data-connection=open]')")
    expect(phone.locator("[data-me]")).to_have_attribute("data-seat", "1")

    if phone.locator("[data-me][data-turn]").count():
        phone.locator(".zone-flip").tap()
    else:
        desktop.keyboard.press("f")
    expect(phone.locator("[data-table]")).to_have_attribute("data-laid", "1")
    phone.locator(".zone-slap").tap()  # one card is never a pattern
    expect(desktop.locator(".tally-burned")).to_have_text("Burned: 3")

    for page in (desktop, phone):
        page.evaluate(KEEP_FLIPPING)
    expect(phone.get_by_role("link", name="Watch the replay")).to_be_visible(timeout=PATIENCE_MS)
    expect(phone.locator(".results .is-own td").nth(4)).to_have_text("1")
    games_won = ".results td:last-child"
    expect(desktop.locator(games_won)).to_have_text(["1", "0"])

    first_game = phone.get_by_role("link", name="Watch the replay").get_attribute("href")
    button(phone, "Rematch").tap()
    replay = desktop.locator(f".results-replay:not([href='{first_game}'])")
    expect(replay).to_be_visible(timeout=PATIENCE_MS)
    assert sum(map(int, desktop.locator(games_won).all_text_contents())) == 2


def test_ten_seats_play_a_game_to_its_end_on_a_phone(new_page):
    page = open_table(new_page(PHONE_SIDEWAYS), limit=3)
    page.get_by_label("Bot to add").select_option("zap")
    for seats in range(2, 11):
        button(page, "Add a bot").click()
        expect(page.locator("#lobby-seats li")).to_have_count(seats)
    button(page, "Start").click()
    expect(page.locator("[data-seat]")).to_have_count(10, timeout=PATIENCE_MS)
    for seat in page.locator("[data-seat]").all():
        expect(seat).to_be_in_viewport(ratio=1)
    page.evaluate(KEEP_FLIPPING)
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible(timeout=2 * PATIENCE_MS)
    expect(page.locator(".results-place")).to_have_text([str(place) for place in range(1, 11)])
    assert (
        page.locator("[data-seat]").evaluate_all("all => all.reduce((n, s) => n + +s.dataset.cards, 0)") == 50
    )
    expect(button(page, "Rematch")).to_be_in_viewport(ratio=1)
