"""How the table shows what a slap won, who is ahead, and how the game went."""

import json
import re

from msgspec.structs import replace
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Advice, Award, Ending, Race, SeatResult, Story
from games.rules.house import SPRINT
from games.sockets import protocol
from tests.browser.pages import button
from tests.browser.table.scripted import MATCH, scored

# Each figure is noted as it is added, since it lasts under a second.
NOTE_HAULS = """() => {
  window.hauls = [];
  new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach((node) => {
    if (node.matches(".haul")) hauls.push([node.textContent, parseFloat(getComputedStyle(node).fontSize)]);
  })).observe(document.querySelector(".pile-over"), {childList: true});
}"""
IN_THE_WAY = """() => document.querySelectorAll(".pile-over > *, .pile-rest > *, .pile-swept > *").length
  + document.querySelector(".players").getAnimations().length"""


def win(table, *slaps, cards="4H 4S", **board):
    table.lay(cards)
    table.move(**board)
    table.give(*slaps)


def test_a_slap_is_as_big_as_its_pile_and_the_next_card_clears_all_of_it_away(scripted):
    table = scripted()
    page = table.page
    page.evaluate(NOTE_HAULS)
    for count, size in enumerate((3, 14), 1):
        table.move(pile=("2C",) * (size - 2))
        win(table, scored(0, 300), scored(1, 312))
        page.wait_for_function(f"() => hauls.length === {count}")
    (small, small_size), (large, large_size) = page.evaluate("hauls")
    assert (small, large, large_size > 1.5 * small_size) == ("+3", "+14", True)
    expect(page.locator(".verdict-margin")).to_have_text("by 12 ms!")
    table.lay("9D")
    assert page.evaluate(IN_THE_WAY) == 0
    expect(page.locator(".verdict-margin")).to_be_hidden()


def test_with_reduced_motion_nothing_flies_or_shakes(scripted):
    table = scripted()
    table.page.emulate_media(reduced_motion="reduce")
    table.page.evaluate(NOTE_HAULS)
    win(table, scored(0, 300))
    table.page.wait_for_function("() => hauls.length")
    frames = table.page.evaluate("document.getAnimations().flatMap(each => each.effect.getKeyframes())")
    found = [frame for frame in frames if frame.get("translate")]
    table.page.emulate_media(reduced_motion="no-preference")
    assert found == []


def test_the_margin_counts_the_handicap(scripted):
    table = scripted()
    win(table, scored(0, 400), replace(scored(1, 310), handicap=100))
    expect(table.page.locator(".verdict-margin")).to_have_text("by 10 ms!")
    expect(table.page.locator(".verdict-scores")).to_contain_text("310 + 100 ms")


def test_the_lead_the_last_cards_and_match_point_show_without_words(scripted):
    table = scripted(rules=SPRINT, points=(6, -1), counts=(48, 4))
    mine, theirs = (table.page.locator(f"[data-seat='{seat}']") for seat in (0, 1))
    expect(mine.locator(".player-points .is-won")).to_have_count(6)
    expect(mine).to_have_class(re.compile("is-leading has-match-point"))
    expect(theirs).to_have_attribute("data-points", "-1")
    expect(theirs).to_have_class(re.compile("is-in-danger"))
    assert mine.locator(".player-count").evaluate("it => parseFloat(getComputedStyle(it).marginBottom)") > 20
    expect(table.page.locator(".tally-stakes")).to_have_text("Match point!")
    table.move(laid=199)
    table.lay("2C")
    expect(table.page.locator(".tally-stakes")).to_have_text("Last pile!")


def test_streaks_comebacks_and_personal_bests_are_called_out(scripted):
    table = scripted(rules=SPRINT, points=(0, 3))
    page, told = table.page, table.page.locator(".table-news-read")
    html = page.request.get(page.url).text().replace('"best": null', '"best": 280')
    page.route(page.url, lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    table.open(page.url)
    win(table, scored(0, 90), points=(1, 3))
    expect(told).not_to_contain_text("Personal best!")  # a guess
    win(table, scored(0, 279), points=(2, 3))
    expect(told).to_contain_text("Personal best!")
    win(table, scored(0, 279), points=(3, 3))
    expect(told).to_contain_text("3 in a row!")
    win(table, scored(0, 300), points=(4, 3))
    expect(told).to_contain_text("Comeback!")
    expect(page.locator("[data-me] .bubble")).to_have_text("Comeback!")


def test_a_first_game_sets_the_best_slap_that_the_next_can_beat(scripted):
    table = scripted(rules=SPRINT, points=(0, 0))
    told = table.page.locator(".table-news-read")
    win(table, scored(0, 300), points=(1, 0))
    win(table, scored(0, 290), points=(2, 0))
    expect(told).not_to_contain_text("Personal best!")
    table.tell(events.Dealt("second", table.move(points=(0, 0))))
    table.tell(events.Go(table.board))
    win(table, scored(0, 289), points=(1, 0))
    expect(told).to_contain_text("Personal best!")


def test_flip_for_me_sends_one_marked_flip_a_turn(scripted):
    table = scripted(turn=1)
    button(table.page, "Preferences").click()
    table.page.get_by_label("Flip for me").check()
    button(table.page, "Close").click()
    table.lay("2C", turn=0)
    table.set_presence(1, round_trip=80)
    assert table.sent() == [protocol.Flip(MATCH, 0, 1, auto=True)]


def test_the_results_tell_the_story(scripted):
    table = scripted(rules=SPRINT, points=(4, 7))
    race = Race(card=31, winner=1, loser=0, margin=3)
    stories = (
        Story((0, 4, 4), race, Award("haul", 14), Advice("lost", 6, "sandwich", 40)),
        Story((0, 2, 7), race, Award("fastest", 251), Advice("none")),
    )
    table.tell(events.Over(Ending((1, 0)), table.board))
    table.tell(events.Recorded(tuple(SeatResult(4, 0, 300, 320, story=story) for story in stories)))
    results = table.page.locator(".results")
    expect(results.locator(".podium b")).to_have_text(["7", "4"])
    expect(results.locator("polyline")).to_have_count(2)
    for words in (
        "You lost 6 sandwiches, by 40 ms on average.",
        "Blue beat Ace by 3 ms.",
        "Tomb raider Ace, biggest pile: 14",
        "Cobra strike Blue, quickest slap: 251 ms",
    ):
        expect(results).to_contain_text(words)
    expect(results.get_by_role("link", name="Closest race")).to_have_attribute(
        "href", "/matches/first/?card=31"
    )


def test_a_card_or_a_slap_restyles_only_a_small_part_of_the_table(scripted, browser):
    table = scripted(kind="ranked")
    table.lay("2C 9D")
    browser.start_tracing(page=table.page, categories=["devtools.timeline"])
    win(table, scored(0, 300), scored(1, 312))
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [each["args"].get("elementCount", 0) for each in trace if each["name"] == "UpdateLayoutTree"]
    # Restyling all of it takes over 300 elements, again for each one that flies in.
    assert 0 < sorted(restyled)[-2] < 150
