"""A TV and three phones, over plain HTTP on a home network."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import unreadable
from tests.browser.pages import PHONE, button
from tests.browser.screen.room import choose_rules, is_readable_from_afar, overhear, patterns, races
from tests.browser.site.test_lan import NAME, browser
from tests.harness.sites import running_site

__all__ = ["browser"]

TV = {"viewport": {"width": 1920, "height": 1080}}
NAMES = ["Mari", "Vanaisa", "Liis"]
FEEL = "window.buzzes = []; navigator.vibrate = pattern => buzzes.push(pattern.length);"


@pytest.fixture(scope="module", params=["embedded", "cluster"])
def site(request, tmp_path_factory):
    settings = {
        "ERS_COUNTDOWN_MS": 600,
        "ERS_PACE_RELAXED_MS": 1000,
        "ERS_ALLOWED_HOSTS": f"{NAME},127.0.0.1",
    }
    with running_site(request, tmp_path_factory.mktemp(request.param), **settings) as running:
        yield running


def join(new_page, link, name, device=PHONE):
    phone = new_page(device)
    phone.add_init_script(FEEL)
    phone.goto(link)
    phone.locator("#welcome").get_by_label("Your name").fill(name)
    button(phone, "That's me").click()
    expect(phone.locator("#lobby-seats .mine .name")).to_have_text(name)
    return phone


def host(site, new_page):
    """Returns the TV, the frames that it is sent, and a link to another web process if there is one."""
    tv = new_page(TV)
    frames = overhear(tv)
    tv.goto("/")
    button(tv, "Host on this screen").click()
    expect(tv).to_have_url(re.compile(r"/t/\w{6}/screen/$"))
    expect(tv.locator(".tv-code")).to_be_visible()
    return tv, frames, f"{site.urls[-1].replace('127.0.0.1', NAME)}/t/{tv.locator('.tv-code').inner_text()}/"


def test_three_phones_join_a_tv_buzz_outlast_reloads_and_call_a_rematch(site, new_page):
    tv, frames, link = host(site, new_page)
    assert tv.locator(".tv-invitation img").bounding_box()["width"] >= 500
    phones = [join(new_page, link, name) for name in NAMES]
    expect(tv.locator("#lobby-seats .name")).to_have_text(NAMES)
    assert is_readable_from_afar(tv, ".tv-invitation p, #lobby-seats .name, #lobby-next")
    assert unreadable(tv, ".tv-invitation") == []
    expect(button(phones[1], "Start")).to_be_hidden()
    choose_rules(tv, target=2)
    expect(phones[0].locator("#lobby-goal")).to_contain_text("First to 2")
    button(phones[0], "Start").tap()
    expect(tv.locator(".fan-card").first).to_be_visible()
    assert is_readable_from_afar(tv, ".player-name, .player-count, .tally")

    address = tv.url
    tv.goto("about:blank")
    expect(phones[2].get_by_role("heading", name="Waiting for the screen…")).to_be_visible()
    phones[1].reload()
    expect(phones[1].locator(".buzzer .name")).to_have_text("Vanaisa")
    expect(phones[1].locator(".buzzer")).to_have_css("--tint", "#62b8ff")
    expect(phones[1].locator(".pile")).to_be_hidden()
    box = phones[1].locator(".buzzer-slap").bounding_box()
    assert box["width"] * box["height"] > 0.65 * 390 * 844
    expect(phones[1].locator("video")).to_have_js_property("paused", False)
    tv.goto(address)
    for _ in patterns(tv):
        for phone in phones[::-1]:
            phone.touchscreen.tap(195, 500)
    assert "pause" in [frame["countdown"]["cause"] for frame in frames if frame["type"] == "unpaused"]
    assert [2, 1, 0] in [[slap["seat"] for slap in race] for race in races(frames)]
    expect(tv.get_by_role("heading", name="Liis wins")).to_be_visible()
    assert is_readable_from_afar(tv, ".results h2, .results td, .results-who bdi")
    assert 3 in phones[2].evaluate("buzzes")  # the pattern for a pile
    assert 1 in phones[0].evaluate("buzzes")
    button(phones[1], "Rematch").tap()
    expect(tv.locator("[data-table]")).to_have_attribute("data-state", "playing")


def test_someone_elsewhere_sees_the_cards_and_the_phones_can_carry_on_without_the_screen(site, new_page):
    tv, frames, link = host(site, new_page)
    phone, far = join(new_page, link, "Mari"), join(new_page, link, "Liis", {})
    expect(far.locator("#lobby").get_by_label("I am somewhere else")).to_be_checked()
    choose_rules(tv, target=50)
    button(tv, "Start").click()
    for _ in patterns(tv):
        far.keyboard.press("Space")
        phone.touchscreen.tap(195, 500)
        if [1, 0] in [[slap["seat"] for slap in race] for race in races(frames)]:
            break
    expect(far.locator(".pile")).to_be_visible()
    button(phone, "Pause").tap()
    expect(far.get_by_role("heading", name="The game is paused.")).to_be_visible()
    expect(button(far, "Resume")).to_be_hidden()
    button(tv, "Resume").click()
    expect(far.locator(".paused")).to_be_hidden()
    tv.close()
    button(phone, "Carry on without the screen").tap()
    expect(phone.locator(".pile")).to_be_visible()
    expect(phone.locator(".buzzer")).to_be_hidden()
