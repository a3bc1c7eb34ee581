"""A family round one tablet, and then at one keyboard."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.layout import resize
from tests.browser.pages import PHONE, button
from tests.browser.screen.room import choose_rules, is_readable_from_afar, overhear, patterns, races

TABLET = PHONE | {"viewport": {"width": 1180, "height": 820}}
NAMES = ["Mari", "Vanaisa", "Joosep", "Liis"]


def gather(page, names=NAMES):
    frames = overhear(page)
    page.goto("/")
    button(page, "Play on this device").click()
    for number, name in enumerate(names, 1):
        if number > 2:
            button(page, "Add a player").click()
        page.get_by_label(f"Name of player {number}").fill(name)
        page.keyboard.press("Tab")
    expect(page.locator("#lobby-seats .name")).to_have_text(names)
    return frames


def finger(page, selector, number):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": number}


def test_four_hands_land_at_once_beside_a_resting_palm_and_it_is_a_real_match(site, new_page):
    page = new_page(TABLET)
    frames = gather(page)
    page.get_by_label("Colour and avatar of player 1").tap()
    page.get_by_label("Green").tap()
    page.get_by_role("dialog").get_by_alt_text("Frog").tap(force=True)
    button(page, "Done").tap()
    choose_rules(page, target=2)
    button(page, "Start").tap()
    expect(page.locator("[data-table]")).to_have_attribute("data-state", "playing")
    assert is_readable_from_afar(page, ".player-name, .player-count, .strip .mini")
    angles = page.locator(".player").evaluate_all("all => all.map(each => getComputedStyle(each).rotate)")
    assert angles == ["45deg", "135deg", "225deg", "315deg"]

    glass = page.context.new_cdp_session(page)
    palm = finger(page, ".pile", 9) | {"radiusX": 60, "radiusY": 40}
    hands = [finger(page, f"[data-pad='{seat}']", seat) for seat in range(4)]
    glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [palm]})
    for _ in patterns(page):
        glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [palm, *hands]})
        glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": hands})
    glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert len(races(frames)) >= 2
    for race in races(frames):
        assert sorted(slap["seat"] for slap in race) == [0, 1, 2, 3]
        assert len({slap["reaction"] for slap in race}) == 1

    replay = page.get_by_role("link", name="Watch the replay")
    expect(replay).to_be_visible()
    path = replay.get_attribute("href")
    seats = f"Reflex.objects.filter(match={path.split('/')[2]!r}).values_list('user', flat=True)"
    assert site.shell(f"from games.models import Reflex; print(len(set({seats})))") == "1\n"
    button(page, "Rematch").tap()
    expect(page.locator("[data-table]")).to_have_attribute("data-state", "playing")
    page.goto(path)
    expect(page.locator(".player-name")).to_have_text(NAMES)
    expect(page.locator(".player .avatar").first).to_have_attribute("src", re.compile("frog"))
    expect(page.locator(".player").first).to_have_css("--tint", "#bfe35b")


def test_the_people_are_remembered_and_a_bad_name_holds_the_start(new_page):
    page = new_page(PHONE)
    gather(page, NAMES[:3])
    page.get_by_label("Name of player 3").fill("mari")
    button(page, "Start").tap()
    expect(page.locator("#roster-error")).to_have_text("Two of the players have the same name.")
    expect(page.get_by_label("Name of player 3")).to_be_focused()
    page.goto("/")
    button(page, "Play on this device").tap()
    expect(page.locator("#lobby-seats .name")).to_have_text(NAMES[:3])


@pytest.mark.parametrize("people", [2, 3, 4])
def test_pads_and_cards_keep_clear_of_each_other_on_any_screen(new_page, people):
    page = new_page(TABLET)
    gather(page, NAMES[:people])
    for _ in range(4):
        button(page, "Add a bot").tap()
    expect(page.locator("#lobby-seats li")).to_have_count(people + 4)
    button(page, "Start").tap()
    expect(page.locator(".strip .mini").first).to_be_visible()
    button(page, "Pause").tap()
    expect(button(page, "Resume")).to_be_visible()
    for screen in [(1180, 820), (820, 1180), (390, 664), (844, 390), (320, 568)]:
        resize(page, screen)
        boxes = page.locator(".pad, .strip, .pile, .player.is-extra").evaluate_all(
            "all => all.map(each => ({...each.getBoundingClientRect().toJSON(), what: each.className}))"
        )
        for box in boxes:
            assert min(box["left"], box["top"], screen[0] - box["right"], screen[1] - box["bottom"]) > -1, box
        for one, other in combinations(boxes, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 2, (screen, one["what"], other["what"])


def test_keys_are_tried_together_changed_and_then_each_slaps_for_its_owner(new_page):
    page = new_page()
    frames = gather(page, NAMES[:3])
    button(page, "Try the keys").click()
    page.get_by_label("Change the key of Vanaisa").click()
    page.keyboard.press("n")
    for key in "qn":
        page.keyboard.down(key)
    expect(page.locator(".key-test-verdict")).to_have_text("Most at once so far: 2 of 3")
    page.keyboard.down("p")
    expect(page.locator(".key-test-verdict")).to_have_text("All the keys work together.")
    for key in "np":
        page.keyboard.up(key)
    button(page, "Done").click()
    choose_rules(page, target=1)
    button(page, "Start").click()
    expect(page.locator(".pad-slap kbd")).to_have_text(["Q", "N", "P"])
    for _ in patterns(page):  # Q is still held down
        page.keyboard.press("n")
    assert {slap["seat"] for race in races(frames) for slap in race} == {1}
    expect(page.get_by_role("heading", name="Vanaisa wins")).to_be_visible()


def test_without_flips_for_everyone_a_pad_flips_and_a_second_tab_takes_the_game_over(new_page):
    page = new_page(TABLET)
    gather(page, NAMES[:2])
    page.get_by_label("Flip the cards for everyone").uncheck()
    button(page, "Start").tap()
    page.locator(".pad-flip[aria-disabled=false]").tap()
    expect(page.locator("[data-table]")).to_have_attribute("data-laid", "1")
    second = page.context.new_page()
    second.goto(page.url)
    expect(button(page, "Show it here")).to_be_visible()
    second.locator(".pad-flip[aria-disabled=false]").tap()
    expect(second.locator("[data-table]")).to_have_attribute("data-laid", "2")


def test_a_finger_pauses_past_a_palm_and_a_hand_that_goes_on_slapping_presses_nothing(new_page):
    page = new_page(TABLET)
    gather(page, NAMES[:2])
    button(page, "Start").tap()
    expect(page.locator("[data-table]")).to_have_attribute("data-state", "playing")
    glass = page.context.new_cdp_session(page)
    palm, tip = finger(page, "[data-pad='0']", 0), finger(page, ".tool-pause", 1)
    for kind, points in [("Start", [palm]), ("Start", [palm, tip]), ("End", [tip]), ("End", [])]:
        glass.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(button(page, "Resume")).to_be_visible()
    is_pressed = """() => {
        let isPressed = false;
        const resume = document.querySelector(".paused-resume");
        resume.addEventListener("click", () => (isPressed = true));
        document.querySelector(".pad").dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
        resume.click();
        return isPressed;
    }"""
    assert page.evaluate(is_pressed) is False
