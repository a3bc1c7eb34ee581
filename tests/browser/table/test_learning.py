from playwright.sync_api import expect

from tests.browser.pages import PHONE, button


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


def test_the_rules_show_each_pattern_in_cards(visit):
    page = visit("/rules/")
    expect(page.get_by_role("img", name="Queen of diamonds, Jack of clubs").locator("svg")).to_have_count(2)
    expect(page.locator(".extras li")).to_have_count(7)


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_gesture(new_page):
    page = new_page()
    page.add_init_script("""
        window.asked = 0;
        navigator.wakeLock.request = async () => {
            if (++asked == 1) throw new DOMException("No gesture", "NotAllowedError");
            return {released: false, release() {}};
        };""")
    page.goto("/tutorial/")
    page.evaluate("document.querySelector('.zone-flip').click()")
    assert page.evaluate("asked") == 1
    for _ in range(2):
        page.keyboard.press("x")
        assert page.evaluate("asked") == 2
