import pytest
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Ending, SeatResult
from games.rules.house import Rules
from games.sockets import protocol
from tests.browser.pages import DESKTOP, PHONE_SIDEWAYS, button
from tests.browser.table.scripted import MATCH, scored

FREEZE = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        animation.pause();
        return animation;
    };
}"""


def test_the_verdict_names_the_pattern_and_every_score_with_late_ones_added(scripted):
    table = scripted(seats=3)
    table.page.evaluate(FREEZE)
    table.lay("8H 4S 8C")
    table.give(scored(1, 312), scored(0, 334), patterns=("sandwich",))
    table.tell(events.LateSlap(scored(2, 590)))
    expect(table.page.locator(".verdict")).to_contain_text("Sandwich! Blue takes 3 cards")
    expect(table.page.locator(".verdict li")).to_have_text(["Blue 312 ms", "You 334 ms", "Clover 590 ms"])
    hands = table.page.locator(".hand").evaluate_all("hands => hands.map(hand => hand.dataset.hand)")
    assert hands == ["1", "0", "2"]


def test_a_new_card_is_uncovered_and_opaque_in_its_first_frame(scripted):
    table = scripted()
    table.page.evaluate(FREEZE)
    table.lay("4H 4S")
    table.give(scored(1, 312))
    table.lay("QD")
    top = table.page.locator(".fan-card")
    assert top.evaluate("card => getComputedStyle(card).opacity") == "1"
    card, place = top.bounding_box(), table.page.locator(".pile").bounding_box()
    assert card["x"] <= place["x"] < card["x"] + card["width"] / 10
    assert table.page.locator(".hand, .swept").count() == 0


def test_cards_and_verdicts_are_announced(scripted):
    table = scripted(turn=1)
    table.lay("QD")
    expect(table.page.locator("[aria-live=assertive]")).to_have_text("Queen of diamonds")
    table.lay("QS")
    table.give(scored(0, 312))
    expect(table.page.locator(".table-news-read")).to_have_text("Pair!, You take 2 cards, You 312 ms")


def test_a_burn_is_seen_and_explained(scripted):
    table = scripted()
    table.lay("4H")
    table.tell(events.FalseSlap(scored(1, 400), 2, False, False, table.move(burned=2, counts=(26, 23))))
    expect(table.page.locator(".note")).to_have_text("False slap: Blue burns 2 cards.")
    expect(table.page.locator(".tally-burned")).to_have_text("Burned: 2")
    expect(table.page.locator("[data-seat='1']")).to_have_attribute("data-cards", "23")


def test_too_slow_is_told_to_the_slapper_and_watchers_but_not_to_rivals(scripted):
    seen = {}
    for me in ("0", "1", None):
        table = scripted(me=me)
        table.page.evaluate(FREEZE)
        table.tell(events.TooSlow(scored(0, 900), "window"))
        seen[me] = table.page.locator(".note, .bubble").filter(has_text="Too slow").count()
    assert seen == {"0": 1, "1": 0, None: 1}


def test_a_player_with_no_cards_is_told_to_slap_back_in_and_sees_their_strikes(scripted):
    page = scripted(seats=3, counts=(0, 20, 20), strikes=(2, 0, 0), turn=1).page
    expect(page.get_by_text("Slap a pattern to get back in!")).to_be_visible()
    expect(page.locator("[data-me]")).to_contain_text("2 strikes")


def test_reactions_are_sent_shown_and_can_be_muted(scripted):
    table = scripted()
    table.page.evaluate(FREEZE)
    button(table.page, "React").click()
    button(table.page, "Good game").click()
    assert table.sent() == [protocol.React("good_game")]
    table.tell(events.Reacted(1, "nice"))
    button(table.page, "Preferences").click()
    table.page.get_by_label("Other players' reactions").uncheck()
    table.tell(events.Reacted(1, "oops"))
    expect(table.page.locator(".bubble")).to_have_text("Nice!")


def test_sound_follows_a_gesture_until_it_is_muted(scripted):
    table = scripted()
    table.page.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        window.sounds = 0;
        AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    }""")
    table.page.keyboard.press("x")
    table.until(lambda: table.lay("4H") or table.page.evaluate("sounds"))
    button(table.page, "Mute").click()
    heard = table.page.evaluate("sounds")
    table.lay("9C")
    assert table.page.evaluate("sounds") == heard


def test_the_four_colour_deck_gives_each_suit_its_own_colour(scripted):
    table = scripted()
    table.lay("2C 3D 4H 5S")
    colours = "faces => new Set(faces.map(face => getComputedStyle(face).color)).size"
    assert table.page.locator(".face").evaluate_all(colours) == 2
    button(table.page, "Preferences").click()
    table.page.get_by_label("Four-colour deck").check()
    assert table.page.locator(".face").evaluate_all(colours) == 4


def test_with_reduced_motion_hands_are_shown_but_nothing_moves(scripted):
    table = scripted(DESKTOP | {"reduced_motion": "reduce"}, turn_ends=None)
    table.page.evaluate(FREEZE)
    table.lay("4H 4S")
    table.give(scored(1, 312), scored(0, 334))
    frames = table.page.evaluate("document.getAnimations().flatMap(a => a.effect.getKeyframes())")
    assert table.page.locator(".hand").count() == 2
    assert not {"translate", "scale", "rotate", "transform"} & {name for frame in frames for name in frame}


def test_the_results_fill_in_when_recorded_and_offer_a_rematch(scripted):
    table = scripted()
    table.tell(events.Over(Ending((1, 0)), table.board))
    expect(table.page.get_by_role("heading", name="Blue wins")).to_be_visible()
    table.page.keyboard.press("Space")
    table.tell(events.Recorded((SeatResult(0, 3, None, None), SeatResult(7, 1, 298, 412))))
    cells = table.page.locator(".results td")
    expect(cells).to_have_text(["26", "7", "298 ms", "412 ms", "1", "0", "26", "0", "–", "–", "3", "0"])
    expect(table.page.get_by_role("link", name="replay")).to_have_attribute("href", f"/matches/{MATCH}/")
    button(table.page, "Rematch").click()
    button(table.page, "Change settings").click()
    assert table.sent() == [protocol.Start(MATCH), protocol.Reopen()]


def test_a_host_who_left_is_offered_the_settings_only_after_sitting_down_again(scripted):
    table = scripted()
    offers = table.page.locator(".results").get_by_role("button")
    table.set_presence(0, gone=True)
    table.tell(events.Over(Ending((1, 0)), table.move(left=(0,))))
    expect(offers).to_have_text(["Sit down for the next game"])
    table.set_presence(0)
    expect(offers).to_have_text(["Rematch", "Change settings", "Change name"])


def test_the_places_are_explained_when_the_largest_hand_left(scripted):
    table = scripted(seats=3, rules=Rules(limit=30))
    table.tell(events.Over(Ending((0, 2, 1)), table.move(counts=(12, 30, 9), laid=33, left=(1,))))
    expect(table.page.locator(".results-why")).to_have_text(
        "Blue left the game. Those who left are placed last. "
        "After 30 cards, the others are placed by the size of their hands."
    )


@pytest.mark.parametrize(
    ("board", "why"),
    [
        ({"counts": (52, 0), "laid": 40}, ""),
        ({"counts": (30, 22), "laid": 33}, "After 30 cards, the largest hand wins."),
        ({"left": (1,)}, "Blue left the game."),
    ],
    ids=["every_card", "limit", "left"],
)
def test_a_game_that_ends_early_says_why(scripted, board, why):
    table = scripted(rules=Rules(limit=30))
    table.tell(events.Over(Ending((0, 1)), table.move(**board)))
    expect(table.page.get_by_role("heading", name="You win!")).to_be_visible()
    assert table.page.locator(".results-why").text_content() == why


def test_the_last_of_ten_sees_their_own_place_on_a_short_screen(scripted):
    table = scripted(PHONE_SIDEWAYS, seats=10, me="9")
    table.tell(events.Over(Ending(tuple(range(10))), table.board))
    expect(table.page.locator(".results .is-own")).to_be_in_viewport(ratio=0.9)


def test_a_void_game_gives_its_cause(scripted):
    table = scripted(me="1")
    table.tell(events.Over(Ending(void="admin", reason="<b>Cheating</b>"), table.board))
    expect(table.page.locator(".results-why")).to_have_text("A moderator stopped the game. <b>Cheating</b>")
    expect(button(table.page, "Change settings")).to_have_count(0)
