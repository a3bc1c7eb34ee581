"""Steps that the tests of a shared screen have in common."""

import json

from playwright.sync_api import expect

from games.rules.patterns import PATTERNS, patterns_on
from tests.browser.pages import is_for_play

SMALLEST_AT_A_QUARTER = 8  # px
_SIZES = """selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility())
    .map(each => parseFloat(getComputedStyle(each).fontSize))"""
_NEXT_CARD = """last => {
  const {laid, pile, state} = document.querySelector("[data-table]").dataset;
  return (state === "over" || (pile && laid !== last)) && {laid, pile, state};
}"""


def overhear(page):
    """The frames that this page is sent from now on, on sockets that it has yet to open."""
    frames = []

    def follow(socket):
        if is_for_play(socket):
            socket.on("framereceived", lambda text: frames.append(json.loads(text)))

    page.on("websocket", follow)
    return frames


def choose_rules(page, **numbers):
    """Every pattern, so that races come quickly, and no burn, so that a late test harms nobody."""
    page.get_by_text("House rules").click()
    for pattern in PATTERNS:
        page.locator(f"input[name=patterns][value={pattern}]").check()
    page.get_by_label("A false slap burns").select_option("0")
    for name, value in numbers.items():
        page.locator(f"input[name={name}]").fill(str(value))
        page.keyboard.press("Tab")


def patterns(page):
    """Yields whenever the screen has shown a pattern for a moment, until the game is over."""
    shown = {"laid": ""}
    while (shown := page.wait_for_function(_NEXT_CARD, arg=shown["laid"]).json_value())["state"] != "over":
        if patterns_on(shown["pile"].split(), PATTERNS):
            page.wait_for_timeout(260)  # any sooner, and a slap could count for a pattern that was missed
            yield


def races(frames):
    """Each verdict's slaps, with those that came after it."""
    found = []
    for frame in frames:
        if frame["type"] == "taken" and frame["taking"]["slaps"]:
            found.append(list(frame["taking"]["slaps"]))
        elif frame["type"] == "late_slap":
            found[-1].append(frame["slap"])
    return found


def is_readable_from_afar(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    return min(page.evaluate(_SIZES, selector)) / 4 >= SMALLEST_AT_A_QUARTER
