import re

import pytest
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Ending
from games.rules.house import MAX_SEATS
from games.sockets import protocol
from tests.browser.pages import button
from tests.browser.table.scripted import MATCH, Booth, ScriptedTable, scored

# A hidden page says so, and gets no animation frames until it is shown again.
HIDE = """() => {
    const request = window.requestAnimationFrame;
    const held = [];
    const become = hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    };
    window.requestAnimationFrame = callback => held.push(callback);
    window.held = held;
    window.hide = () => become(true);
    window.show = () => {
        window.requestAnimationFrame = request;
        become(false);
        held.forEach(callback => request(callback));
    };
}"""
HOLD_LAG_TIMER = """() => {
    const set = window.setTimeout;
    window.setTimeout = (action, delay) => delay === 6000 ? (window.timeUp = action, 1) : set(action, delay);
}"""
COUNT_FLIGHTS = """() => {
    window.flights = [];
    new MutationObserver(changes => changes.forEach(change => flights.push(
        ...[...change.addedNodes].filter(node => node.matches?.(".flying, .hand, .swept")),
    ))).observe(document.querySelector(".pile"), {childList: true, subtree: true});
}"""


def test_a_burst_of_five_cards_shows_the_present_and_only_its_last_card_can_be_slapped(scripted):
    table = scripted()
    table.page.evaluate(HIDE)
    table.page.evaluate(COUNT_FLIGHTS)
    for card in ("4H", "4S", "9C", "2D", "7H"):
        table.send(table.number(table.laying(card)))
    expect(table.page.locator("[data-table]")).to_have_attribute("data-pile", "4H 4S 9C 2D 7H")
    table.page.keyboard.press("Space")
    table.page.evaluate("flights.length = 0; show()")
    assert table.sent() == []
    assert table.page.evaluate("flights.length") == 1
    table.page.keyboard.press("Space")
    assert [slap.card for slap in table.sent()] == [5]


def test_a_hidden_tab_answers_probes_and_comes_back_with_nothing_to_act_out(scripted):
    table = scripted()
    table.page.evaluate(HIDE)
    table.page.evaluate(COUNT_FLIGHTS)
    table.page.evaluate("hide()")
    table.lay("4H 4S")
    table.give(scored(1, 300))
    table.lay("9C")
    table.page.evaluate("show()")
    table.settle()
    expect(table.page.locator("[data-table]")).to_have_attribute("data-pile", "9C")
    assert table.page.evaluate("flights.length") == 0


def test_a_probe_waits_for_a_frame_unless_the_page_is_hidden_meanwhile(scripted):
    table = scripted()
    table.page.evaluate(HIDE)
    table.send(protocol.Probe("waiting"))
    table.until(lambda: table.page.evaluate("held.length"))
    assert protocol.Pong("waiting") not in table.requests
    table.page.evaluate("hide()")
    table.until(lambda: protocol.Pong("waiting") in table.requests)


def test_a_gap_asks_for_one_snapshot_and_shows_nothing_until_it_comes(scripted):
    table = scripted()
    table.number(table.laying("4H"))
    table.lay("9C 2D")
    assert table.sent() == [protocol.Sync()]
    expect(table.page.locator("[data-table]")).to_have_attribute("data-laid", "0")
    table.snapshot()
    table.lay("7S")
    expect(table.page.locator("[data-table]")).to_have_attribute("data-pile", "4H 9C 2D 7S")


def test_frames_of_a_later_release_are_ignored(scripted):
    table = scripted()
    table.seq += 1
    table.sockets[-1].send(f'{{"type": "fireworks", "seq": {table.seq}, "at": 0}}')
    table.sockets[-1].send('{"type": "hello"}')
    table.lay("4H")
    assert table.sent() == []
    expect(table.page.locator("[data-table]")).to_have_attribute("data-pile", "4H")


def test_a_dropped_connection_says_so_and_resumes_by_itself(scripted):
    table = scripted()
    table.page.evaluate("""() => new MutationObserver(() => {
        (window.said ??= []).push(document.querySelector(".table-banner p").textContent);
    }).observe(document.querySelector(".table-banner p"), {childList: true})""")
    table.laying("4H")
    table.sockets[-1].close(code=protocol.Close.TROUBLE)
    expect(table.page.locator("[data-table]")).to_have_attribute("data-pile", "4H")
    assert table.page.evaluate("said") == ["Connection lost. Reconnecting…", ""]


def test_a_tab_that_lost_its_seat_takes_it_back_only_when_asked(new_page, table_url):
    table = ScriptedTable(Booth(new_page())).open(table_url)  # a fake clock cannot be taken off again
    table.page.clock.install()
    table.sockets[-1].close(code=protocol.Close.REPLACED)
    expect(table.page.get_by_text("Your seat is open in another tab.")).to_be_visible()
    table.page.clock.fast_forward(60_000)
    assert len(table.sockets) == 1
    button(table.page, "Play here").click()
    table.until(lambda: len(table.sockets) == 2)


def test_an_away_player_comes_back_by_the_banner_or_the_flip_key(scripted):
    table = scripted(turn=1)
    table.set_presence(0, away=True)
    button(table.page, "I'm back").click()
    table.page.keyboard.press("f")
    assert table.sent() == [protocol.Back(), protocol.Back()]


def test_lag_past_the_cap_is_shown_at_the_seat_and_explained_to_its_player(scripted):
    table = scripted()
    table.set_presence(0, round_trip=412, lagging=True)
    expect(table.page.locator("[data-me]")).not_to_contain_text("412")
    button(table.page, "Lag: 412 ms").click()
    expect(table.page.locator("[data-me]")).to_contain_text("Lag: 412 ms")
    assert table.sent() == []  # though a press on one's own seat is a flip
    expect(table.page.get_by_role("status")).to_contain_text("Your lag is more than")
    button(table.page, "OK").click()
    expect(table.page.get_by_text("Your lag is more than")).to_have_count(0)


def test_the_lag_notice_uncovers_the_patterns_by_itself(scripted):
    table = scripted()
    table.page.evaluate(HOLD_LAG_TIMER)
    table.set_presence(0, round_trip=412, lagging=True)
    expect(table.page.get_by_text("Your lag is more than")).to_be_visible()
    table.page.evaluate("timeUp()")
    assert table.page.get_by_text("Your lag is more than").count() == 0
    expect(button(table.page, "Lag: 412 ms")).to_have_attribute("data-bars", "0")


def test_leaving_asks_first(scripted):
    table = scripted()
    table.page.get_by_role("link", name="Leave").click()
    table.page.keyboard.press("Space")
    assert table.sent() == []
    table.page.get_by_role("link", name="Leave").click()
    button(table.page, "Leave the game").click()
    assert table.sent() == [protocol.Leave(MATCH)]


def test_a_latecomer_to_a_full_table_is_offered_another_until_a_seat_is_free(scripted):
    table = scripted(seats=MAX_SEATS, me=None)
    strip = table.page.locator(".sidelines")
    expect(strip.locator("p")).to_have_text("This table is full.")
    expect(strip.get_by_role("button")).to_have_text(["Create a table"])
    table.set_presence(3, gone=True)
    expect(strip.locator("p")).to_have_text("You are watching.")
    expect(strip.get_by_role("button")).to_have_text(["Sit down for the next game"])
    table.set_presence(3)
    table.tell(events.Over(Ending(tuple(range(MAX_SEATS))), table.board))
    expect(table.page.locator(".results").get_by_role("button")).to_have_text(["Create a table"])


def test_an_error_is_worded_by_its_code(scripted):
    table = scripted(me="9")
    button(table.page, "Sit down for the next game").click()
    assert table.sent() == [protocol.Sit()]
    table.send(protocol.Error("table_full", "for programs"))
    expect(table.page.get_by_role("status")).to_have_text("This table is full.")
    table.tell(events.NotStarted("busy", 1))
    expect(table.page.get_by_role("status")).to_have_text("Blue is still in another game.")


@pytest.mark.parametrize(
    ("code", "error", "words", "way_on"),
    [
        (4003, None, "You are signed out.", "Sign in"),
        (4003, "banned", "You are banned", "See why"),
        (4005, "too_many_sockets", "too many tables open", "Try again"),
        (4005, "too_many_watchers", "no room for more watchers", "Try again"),
        (4005, "too_fast", "too much at once", "Try again"),
        (4006, None, "void and changes no rating", "Find a game"),
    ],
)
def test_a_final_close_gives_its_cause_and_a_way_on(scripted, code, error, words, way_on):
    table = scripted()
    if error:
        table.send(protocol.Error(error, "for programs"))
    table.sockets[-1].close(code=code)
    expect(table.page.get_by_role("status")).to_contain_text(words)
    button(table.page, way_on).click()
    if code == 4005:
        table.until(lambda: len(table.sockets) == 2)
    else:
        address = {"Sign in": r"/login/\?next=%2Ft%2F", "See why": "/accounts/", "Find a game": r":\d+/$"}
        expect(table.page).to_have_url(re.compile(address[way_on]))


def test_a_stalled_store_pauses_the_game_until_the_next_event(scripted):
    table = scripted()
    table.send(protocol.Error("unavailable", "for programs"))
    expect(table.page.get_by_role("status")).to_contain_text("The game is paused")
    expect(table.page.locator(".note")).to_be_empty()
    table.lay("4H")
    expect(table.page.locator(".table-banner p")).to_be_empty()


def test_a_server_that_starts_no_games_says_why(scripted):
    table = scripted(me="9")
    for cause, words in {"maintenance": "being maintained", "full": "The server is full"}.items():
        table.tell(events.NotStarted(cause, None))
        expect(table.page.get_by_role("status")).to_contain_text(words)


def test_a_flip_that_the_server_could_not_save_is_sent_again(scripted):
    table = scripted()
    table.page.keyboard.press("f")
    (flip,) = table.sent()
    table.send(protocol.Error("unavailable", ""))
    table.until(lambda: table.requests.count(flip) == 2)
