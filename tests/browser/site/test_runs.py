"""Playing alone, as a guest would."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, survey
from tests.browser.pages import PHONE, button
from tests.harness.sites import embedded_site

# It knows pairs only, and presses a key or touches the screen soon after one is drawn.
SLAP_PAIRS = """touch => {
  const table = document.querySelector("[data-table]");
  new MutationObserver(() => {
    const ranks = table.dataset.pile.split(" ").map(card => card[0]);
    if (ranks.length < 2 || ranks.at(-1) !== ranks.at(-2)) return;
    const press = () => touch
      ? document.querySelector(".zone-slap").dispatchEvent(
          new PointerEvent("pointerdown", {bubbles: true, pointerType: "touch", isPrimary: true}))
      : document.body.dispatchEvent(new KeyboardEvent("keydown", {code: "Space", key: " ", bubbles: true}));
    requestAnimationFrame(() => setTimeout(press));
  }).observe(table, {attributeFilter: ["data-laid"]});
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    quick = {"ERS_COUNTDOWN_MS": 400, "ERS_PACE_NORMAL_MS": 100, "ERS_PACE_RELAXED_MS": 200}
    with embedded_site(tmp_path_factory.mktemp("runs"), **quick) as running:
        yield running


def play_out(page, touch=False):
    page.wait_for_url("**/runs/*/")
    page.evaluate(SLAP_PAIRS, touch)
    expect(page.locator("[data-state=over] .result-score")).to_be_visible(timeout=60_000)


def test_a_guest_drills_pairs_and_a_friend_on_a_phone_races_the_ghost(visit):
    page = visit("/drill/?pattern=pair")
    page.keyboard.press("Enter")
    play_out(page)
    expect(page.locator(".result")).to_contain_text("Your match among the bots")
    expect(page.locator(".result-head")).to_contain_text("Pair · Keys")
    link = re.search(r"http\S+", page.locator("#brag").input_value())[0]

    friend = visit(link, PHONE)
    button(friend, "Start").tap()
    play_out(friend, touch=True)
    expect(friend.locator(".result-score")).to_have_text(re.compile(r"^\d+–\d+$"))
    assert not survey(friend, [(screen, 100) for screen in SCREENS], ".results")

    page.get_by_role("link", name="Every pile").click()
    page.locator(".run-list a").click()
    expect(page.locator(".piles tbody tr")).to_have_count(12)
    expect(button(page, "Step forward")).to_be_enabled()
    assert not survey(page, [(screen, 100) for screen in SCREENS])


def test_the_daily_resumes_after_a_reload_or_a_dialog_and_one_key_goes_again(visit):
    page = visit("/daily/")
    button(page, "Play the daily").click()
    expect(page.locator(".scoreline")).to_have_text(re.compile(r"^[1-9]"))
    address = page.url
    page.reload()
    expect(page.locator(".scoreline")).to_have_text(re.compile(r"^[1-9]"))
    button(page, "Preferences").click()
    button(page, "Close").click()
    expect(page.locator(".result-score")).to_have_text("18.00 s", timeout=60_000)
    expect(page.locator(".result")).to_contain_text("Streak: 1 day")
    assert page.url == address
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Daily practice")
