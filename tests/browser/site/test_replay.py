"""A replay in the browser, from a match's page and from a file."""

import json
import secrets

import msgspec
from playwright.sync_api import expect

from tests.browser.pages import PHONE, button, fits_sideways
from tests.games.replays.played import short_duel

KEEP_A_DUEL = """
from accounts.models import User
from tests.games.replays.played import keep, short_duel
keep(short_duel(), [User.objects.create_user(name) for name in ("Near", "Far")], id="duel", kind="private")
"""


def hand(page, seat):
    return page.locator(f".hands-list .tint-{seat} [data-card]").evaluate_all(
        "cards => cards.map(card => card.dataset.card).join(' ')"
    )


def test_a_link_leads_to_a_photo_finish_and_the_keys_lead_on(site, visit):
    site.ers("shell", "-c", KEEP_A_DUEL)
    page = visit("/matches/duel/?card=4")
    table, finish = page.locator("[data-table]"), page.locator(".finish")
    expect(table).to_have_attribute("data-pile", "2C 3D 4H 4S")
    expect(finish.locator(".lane-head")).to_have_text(["FarWon380 ms", "Near+20 ms400 ms"])
    expect(finish.locator(".lane").first.locator("dd")).to_have_text(["380", "580", "200", "225"])
    expect(finish).to_contain_text("By arrival alone, Near would have won instead, by 160 ms.")

    page.keyboard.press("h")
    assert (hand(page, 0), hand(page, 1)) == ("9C 7D KS", "9H 6C")
    expect(page.locator(".hands-removed [data-card]")).to_have_count(42)
    page.keyboard.press("n")
    assert hand(page, 1) == "9H 6C 2C 3D 4H 4S"
    button(page, "Copy a link to this moment").click()
    expect(page.get_by_label("Link to this moment")).to_have_value(
        f"{site.urls[0]}/matches/duel/?card=4&step=1"
    )
    page.reload()
    expect(page.locator("[data-seat='1']")).to_have_attribute("data-cards", "6")
    page.keyboard.press("p")
    expect(finish.locator(".lane-head")).to_have_text(["FarFalse slap300 ms"])

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.keyboard.press("-")
    page.keyboard.press(" ")
    page.clock.run_for(590)  # card 3 came 300 ms after the false slap, and this is half speed
    assert table.get_attribute("data-laid") == "2"
    page.clock.run_for(20)
    assert table.get_attribute("data-laid") == "3"


def test_a_link_keeps_the_senders_photo_finish_and_space_plays_after_a_click(site, visit):
    site.ers("shell", "-c", KEEP_A_DUEL.replace('"duel"', '"sent"').replace('"Near", "Far"', '"To", "Fro"'))
    page = visit("/matches/sent/?card=3")
    button(page, "Step forward").click()
    expect(page.locator("[data-table]")).to_have_attribute("data-laid", "4")
    expect(page.locator(".finish-card")).to_have_text("Card 2")
    button(page, "Copy a link to this moment").click()
    page.goto(page.get_by_label("Link to this moment").input_value())
    expect(page.locator("[data-table]")).to_have_attribute("data-laid", "4")
    expect(page.locator(".finish-card")).to_have_text("Card 2")

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    button(page, "Step back").click()
    page.keyboard.press(" ")
    expect(button(page, "Pause")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press(" ")
    expect(page.locator("[data-table]")).to_have_attribute("data-laid", "4")


def test_a_phone_opens_a_file_that_is_larger_than_any_other_request_may_be(visit):
    page = visit("/matches/open/", PHONE)
    replay = msgspec.to_builtins(short_duel()) | {"padding": secrets.token_urlsafe(1_200_000)}
    saved = json.dumps(replay, indent=2).encode("utf-16")

    def choose(raw):
        page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "application/json", "buffer": raw})

    choose(saved[:2000])
    expect(page.locator(".opener-news")).to_have_text("The file is cut short. Download it again.")
    choose(saved)
    page.get_by_text("2 patterns that everyone missed").tap()
    page.get_by_role("button", name="Pair Card 6").tap()
    table = page.locator("[data-table]")
    expect(table).to_have_attribute("data-pile", "9H 9C")
    page.get_by_label("Position in the game").tap(position={"x": 3, "y": 20})
    expect(table).to_have_attribute("data-laid", "0")
    button(page, "Next slap").tap()
    expect(table).to_have_attribute("data-laid", "2")
    assert fits_sideways(page)


def test_a_page_that_is_told_busy_asks_again_by_itself(visit):
    page = visit("/matches/open/")
    page.clock.install()
    busy = {"status": 429, "headers": {"Retry-After": "100"}, "json": {"busy": True}}
    page.route("**/matches/open/", lambda route: route.fulfill(**busy), times=1)
    chosen = {"name": "a.json", "mimeType": "application/json", "buffer": msgspec.json.encode(short_duel())}
    page.set_input_files("[type=file]", chosen)
    expect(page.locator(".opener-news")).to_have_text("The site is busy. The replay will open by itself.")
    page.clock.fast_forward(200_000)
    expect(page.locator("[data-table]")).to_have_attribute("data-laid", "0")


def test_the_api_can_be_tried_on_its_page(visit):
    page = visit("/api/v1/")
    page.get_by_text("A leaderboard").click()
    form = page.locator("form[data-path*=leaderboards]")
    form.get_by_label("limit").fill("3")
    button(form, "Send").click()
    expect(form.get_by_role("status")).to_have_text("/api/v1/leaderboards/duel?limit=3 → 200")
    expect(form.locator("pre")).to_contain_text('"standings": []')
