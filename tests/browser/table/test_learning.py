import json

from playwright.sync_api import expect

from tests.browser.pages import PHONE, button

RELAXED_MS = 1200
FRAME_MS = 16


def script_of(page):
    return json.loads(page.locator("#script").text_content())


def test_a_newcomer_gets_through_the_tutorial_by_doing_as_it_says(visit):
    page = visit("/", PHONE)
    page.get_by_role("link", name="Learn in a minute").click()
    table, own = page.locator("[data-table]"), page.locator("[data-me]")

    def do(move, pile):
        expect(page.locator(f"[data-pile='{pile}'][data-hint={move}]")).to_be_visible()
        page.locator(f".zone-{move}").tap()

    do("flip", "")
    expect(table).to_have_attribute("data-pile", "9C 4H")
    page.locator(".zone-slap").tap()
    expect(page.locator(".note")).to_contain_text("No pattern yet")
    expect(own).to_have_attribute("data-cards", "9")
    lessons = {
        "Pair!": (["9C 4H"], "9C 4H 4S"),
        "Sandwich!": (["", "8D 3C"], "8D 3C 8S"),
        "No face card in time": ([""], None),
        "Marriage!": (["", "5H KS"], "5H KS QD"),
        "Affair!": ([""], "JC QS"),
    }
    for verdict, (flips, pattern) in lessons.items():
        for pile in flips:
            do("flip", pile)
        if pattern:
            do("slap", pattern)
        expect(page.locator(".verdict")).to_contain_text(verdict)
        if verdict == "No face card in time":
            expect(page.get_by_role("status")).to_contain_text("so the pile is yours")
    do("slap", "TH")
    expect(own).to_have_attribute("data-cards", "0")
    do("slap", "TH 7D 7S")
    expect(own).to_have_attribute("data-cards", "4")
    button(page, "Play a bot").tap()
    page.wait_for_url("**/t/*/")
    expect(page.locator(".coach")).to_have_count(0)


def test_the_drill_reports_times_misses_and_false_slaps(new_page):
    page = new_page()
    page.clock.install(time=0)
    page.goto("/drill/")
    page.clock.pause_at(60)
    page.emulate_media(reduced_motion="reduce")
    page.get_by_label("Show hints").check()
    button(page, "Start").click()
    reactions = {"pair": [300, 500, 900], "sandwich": [400, 600, None], "marriage": [700] * 3}
    for number, pile in enumerate(script_of(page)["piles"]):
        page.clock.run_for(RELAXED_MS * len(pile["cards"]) - 100)
        assert page.locator(".is-hinted").count() == 0
        if number == 0:
            page.keyboard.press("Space")
            page.keyboard.press("Space")
        page.clock.run_for(100)
        reaction = reactions.get(pile["pattern"], [None]).pop()
        page.clock.run_for(reaction or RELAXED_MS - 1)
        assert page.locator(".is-hinted").count() == 2 + (pile["pattern"] == "sandwich")
        page.keyboard.press("Space") if reaction else page.clock.run_for(1)
    page.clock.run_for(1)

    expect(page.locator(".drill-totals")).to_have_text("Misses: 4 · False slaps: 1")
    cells = page.locator(".results td").all_text_contents()
    assert cells[2::3] == ["0", "1", "0", "3"]
    assert cells[9:11] == ["–", "–"]
    times = [int(cell.split()[0]) for cell in cells if cell.endswith("ms")]
    # A reaction runs from the frame that drew the card, which comes up to one frame after it was laid.
    assert all(
        0 <= due - time <= FRAME_MS for due, time in zip([300, 500, 400, 500, 700, 700], times, strict=True)
    )


def test_the_rules_show_each_pattern_in_cards(visit):
    page = visit("/rules/")
    expect(page.get_by_role("img", name="Queen of diamonds, Jack of clubs").locator("svg")).to_have_count(2)
    expect(page.locator(".extras li")).to_have_count(7)
