import json

from playwright.sync_api import expect

from games.sockets import protocol
from tests.browser.pages import PHONE, button
from tests.browser.table.scripted import MATCH

# Presses made up in the page, because only there can their time be chosen.
PRESS = """(type, at, more) => {
    const Kind = type === "keydown" ? KeyboardEvent : PointerEvent;
    const event = new Kind(type, {bubbles: true, key: " ", ...more});
    Object.defineProperty(event, "timeStamp", {value: at});
    document.querySelector(".zone-slap").dispatchEvent(event);
}"""
NOTE_FRAMES = """() => {
    const request = window.requestAnimationFrame;
    window.firstDrawn = {};
    window.requestAnimationFrame = callback => request(time => {
        firstDrawn[document.querySelector("[data-table]").dataset.laid] ??= time;
        callback(time);
    });
}"""


def press(table, kind, at):
    table.page.evaluate(f"({PRESS})({json.dumps(kind)}, {at})")


def test_a_reaction_runs_from_the_frame_that_drew_the_card_to_the_press(scripted):
    table = scripted()
    table.page.evaluate(NOTE_FRAMES)
    table.lay("4H 4S")
    press(table, "keydown", table.page.evaluate("firstDrawn[2]") + 312)
    assert table.sent() == [protocol.Slap(MATCH, 2, 312)]


def test_a_press_made_before_the_newest_card_was_drawn_names_the_card_before(scripted):
    table = scripted()
    table.page.evaluate(NOTE_FRAMES)
    table.lay("4H 4S 9C")
    press(table, "keydown", table.page.evaluate("firstDrawn[2]") + 1)
    assert table.sent() == [protocol.Slap(MATCH, 2, 1)]


def test_changing_the_system_clock_changes_no_reaction(scripted):
    table = scripted()
    table.page.evaluate(NOTE_FRAMES)
    table.lay("4H")
    table.page.evaluate("""() => {
        const Real = Date;
        window.Date = class extends Real {
            constructor() { super(Real.now() + 600000); }
            static now() { return Real.now() + 600000; }
        };
    }""")
    press(table, "keydown", table.page.evaluate("firstDrawn[1]") + 250)
    assert table.sent() == [protocol.Slap(MATCH, 1, 250)]


def test_nothing_is_slapped_before_the_first_card(scripted):
    table = scripted()
    table.page.keyboard.press("Space")
    assert table.sent() == []


def test_a_held_key_counts_once_but_a_second_press_is_sent(scripted):
    table = scripted()
    table.lay("4H")
    for _ in range(5):
        table.page.keyboard.down("Space")
    table.page.keyboard.up("Space")
    assert len(table.sent()) == 1
    table.page.keyboard.press("Space")
    assert len(table.sent()) == 2


def test_a_bouncing_finger_counts_once_but_a_second_tap_is_sent(scripted):
    table = scripted(PHONE)
    table.page.evaluate(NOTE_FRAMES)
    table.lay("4H")
    drawn = table.page.evaluate("firstDrawn[1]")
    for after in (300, 315, 360, 480):
        press(table, "pointerdown", drawn + after)
    assert [slap.reaction for slap in table.sent()] == [300, 480]


def test_a_tap_on_each_zone_makes_one_move(scripted):
    table = scripted(PHONE)
    table.lay("4H")
    table.page.locator(".zone-flip").tap()
    table.page.locator(".zone-slap").tap()
    assert [type(request) for request in table.sent()] == [protocol.Flip, protocol.Slap]


def test_a_flip_is_sent_only_in_turn_and_lifts_the_card_until_it_is_laid(scripted):
    table = scripted(turn=1)
    table.page.keyboard.press("f")
    assert table.sent() == []
    table.lay("4H", turn=0)
    table.page.keyboard.press("f")
    assert table.sent() == [protocol.Flip(MATCH, 0, 1)]
    expect(table.page.locator(".is-lifting")).to_have_count(1)
    table.lay("9C", seat=0, turn=1)
    expect(table.page.locator(".is-lifting")).to_have_count(0)


def test_the_own_hand_lands_before_any_verdict_and_never_hides_a_new_card(scripted):
    table = scripted()
    table.lay("4H")
    table.page.evaluate("addEventListener('keydown', () => document.getAnimations().forEach(a => a.pause()))")
    table.page.keyboard.press("Space")
    assert table.page.locator(".hand").count() == 1
    table.lay("9C")
    assert table.page.locator(".hand").count() == 0


def test_space_slaps_and_does_not_press_the_last_clicked_button(scripted):
    table = scripted()
    table.lay("4H")
    button(table.page, "Mute").click()
    table.page.keyboard.press("Space")
    assert len(table.sent()) == 1
    expect(button(table.page, "Mute")).to_have_attribute("aria-pressed", "true")


def test_a_watcher_sends_no_move(scripted):
    table = scripted(me=None)
    table.lay("4H 4S")
    table.page.keyboard.press("Space")
    table.page.keyboard.press("f")
    table.page.locator(".pile").click()
    assert table.sent() == []
    expect(table.page.locator("[data-me]")).to_have_count(0)


def test_changed_keys_and_swapped_zones_outlast_a_reload(scripted):
    table = scripted()
    page = table.page
    button(page, "Preferences").click()
    page.get_by_role("button", name="Key to slap").click()
    page.keyboard.press("j")
    page.get_by_label("Swap the two buttons").check()
    table.open(page.url).lay("4H")
    page.keyboard.press("Space")
    assert table.sent() == []
    page.keyboard.press("j")
    assert [type(request) for request in table.sent()] == [protocol.Slap]
    assert page.locator(".zone-slap").bounding_box()["x"] < page.locator(".zone-flip").bounding_box()["x"]


def test_choosing_the_other_moves_key_swaps_the_two(scripted):
    page = scripted().page
    button(page, "Preferences").click()
    page.get_by_role("button", name="Key to flip").click()
    page.keyboard.press("Space")
    expect(page.locator(".zone kbd")).to_have_text(["Space", "F"])
    expect(page.locator(".preferences kbd")).to_have_text(["Space", "F"])


def test_enter_as_a_move_key_still_presses_a_control_reached_by_tab(scripted):
    table = scripted()
    page = table.page
    button(page, "Preferences").click()
    page.get_by_role("button", name="Key to flip").click()
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")  # the focus is back on Preferences, but Tab did not put it there
    assert table.sent() == [protocol.Flip(MATCH, 0, 0)]

    page.locator(".patterns").focus()
    for _ in ("Pause", "Leave"):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Leave this game?")).to_be_visible()
    assert table.sent() == [protocol.Flip(MATCH, 0, 0)]
