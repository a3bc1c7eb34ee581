"""From signing up to the admin, in real browsers, on each way of running the site."""

import re

from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PASSWORD, PHONE, button, sign_up

PATIENCE_MS = 30_000
KEEP_FLIPPING = "setInterval(() => dispatchEvent(new KeyboardEvent('keydown', {key: 'f', code: 'KeyF'})), 30)"


def test_two_people_sign_up_play_a_ranked_game_and_find_it_kept(site, visit):
    names = ("Left Hand", "Right Hand")
    desktop, phone = players = visit(site.urls[0], DESKTOP), visit(site.urls[-1], PHONE)
    for page, name in zip(players, names, strict=True):
        button(page, "Play ranked").click()
        sign_up(page, name)
    for page in players:
        expect(page.locator("[data-state=playing]")).to_be_visible(timeout=PATIENCE_MS)

    if phone.locator("[data-me][data-turn]").count():
        phone.locator(".zone-flip").tap()
    else:
        desktop.keyboard.press("f")
    expect(desktop.locator("[data-table]")).to_have_attribute("data-laid", "1")
    desktop.locator(".zone-slap").click()  # one card is never a pattern
    expect(phone.locator(".tally-burned")).to_have_text("Burned: 2")
    first_card = phone.locator("[data-table]").get_attribute("data-pile")[:2]
    seat = desktop.locator("[data-me]").get_attribute("data-seat")
    desktop.reload()
    expect(desktop.locator("[data-me]")).to_have_attribute("data-seat", seat)

    for page in players:
        page.evaluate(KEEP_FLIPPING)
    for page in players:
        ratings = page.locator(".results tbody td:last-child")
        expect(ratings).to_have_text(["1579 +79", "1421 −79"], timeout=PATIENCE_MS)

    phone.goto(site.urls[-1] + "/matches/")
    phone.get_by_role("link", name=re.compile(names[0])).click()
    button(phone, "Step forward").click()
    expect(phone.locator("[data-table]")).to_have_attribute("data-pile", first_card)
    button(phone, "Play").click()
    expect(phone.locator("[data-table]")).to_have_attribute("data-state", "over", timeout=PATIENCE_MS)

    site.ers("createsuperuser", "--no-input", "--username", "Keeper", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    admin = visit("/admin/accounts/user/")
    admin.get_by_label("Name").fill("Keeper")
    admin.get_by_label("Password").fill(PASSWORD)
    button(admin, "Sign in").click()
    expect(admin.locator("#result_list")).to_contain_text(names[1])
    admin.goto("/admin/games/match/")
    expect(admin.locator("#result_list")).to_contain_text(names[0])
