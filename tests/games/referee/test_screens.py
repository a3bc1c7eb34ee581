"""Tables that a screen hosts: for buzzers, or for names on the device itself."""

import random
from contextlib import suppress

import pytest

from games.referee import commands, timing
from games.referee.refusal import Refused
from games.referee.table import Screen, Table
from games.replays.verifying import verify
from games.rules.deal import Deal, deal
from games.rules.house import CLASSIC, Rules
from tests.games.referee.scene import COUNTDOWN, PACE, Scene, setup
from tests.games.referee.test_lobby import refusal
from tests.games.replays.played import replay_of

PAIR_THIRD = ("2C 4S 9C 7D", "4H 8D 3S 6C")
PEOPLE = tuple(commands.Person(key, name, "rat", key, key == 0) for key, name in enumerate(["Mari", "Jaan"]))


class Party(Scene):
    """The screen is user "9" on socket "tv". It draws a card only when told to."""

    @classmethod
    def waiting(cls, *, shared=False, phones=2, rules=CLASSIC):
        screen = Screen("9", shared, missing_since=1_000_000)
        scene = cls(Table("CODE", "private", setup(rules), [], owner="9", screen=screen, auto_flip=True))
        scene.do(commands.ConnectScreen("tv", "9"))
        if shared:
            scene.do(commands.LineUp("tv", PEOPLE))
        for seat in range(0 if shared else phones):
            scene.do(commands.Sit(f"s{seat}", str(seat), f"Name {seat}"))
        return scene

    @classmethod
    def begun(cls, *hands, **options):
        """The first card has just been laid."""
        scene = cls.waiting(phones=len(hands), **options)
        scene.do(commands.Start("tv", None, "M"))
        scene.do(commands.Begin("M", Deal(tuple(tuple(hand.split()) for hand in hands), (), 0)))
        scene.wait(COUNTDOWN)
        return scene

    def draw(self, lag=5, round_trip=None):
        """The top card is drawn `lag` ms after it was laid, and the report takes as long to come back."""
        at = self.laid_at(self.board.laid)
        self.wait(max(0, at + 2 * lag - self.now))
        self.do(commands.Drew("tv", "M", self.board.laid, at + lag, round_trip or 2 * lag))
        return at + lag

    def run_to(self, card, lag=5):
        while self.board.laid < card:
            laid = self.board.laid
            self.draw(lag)
            while self.board.laid == laid:
                self.wait(self.table.deadline - self.now)

    def buzz(self, seat, at, *, delay=5, round_trip=10, claim=None):
        self.do(commands.Measure(f"s{seat}", round_trip))
        self.wait(max(0, at + delay - self.now))
        return self.do(
            commands.Buzz(f"s{seat}", "M", at if claim is None else claim, self.now, round_trip, 0)
        )


def test_the_screen_and_the_first_phone_have_the_hosts_controls_and_no_other_phone():
    scene = Party.waiting()
    scene.do(commands.AddBot("tv", "pip", "Pip", 500))
    assert [seat.player for seat in scene.table.seats] == ["0", "1", "bot-1"]
    assert refusal(scene, commands.Start("s1", None, "M")) == "not_host"
    scene.do(commands.Start("s0", None, "M"))
    assert scene.view.room.starting


def test_only_its_owner_connects_as_the_screen_and_only_the_screen_reports_cards():
    scene = Party.begun(*PAIR_THIRD)
    assert refusal(scene, commands.ConnectScreen("s0", "0")) == "not_host"
    assert refusal(scene, commands.Drew("s0", "M", 1, scene.now, 0)) == "not_host"
    assert refusal(scene, commands.LineUp("tv", PEOPLE)) == "not_host"


def test_a_screen_alone_keeps_its_table_open():
    scene = Party.waiting(phones=0)
    scene.wait(2 * timing.IDLE_TABLE)
    assert not scene.table.closed
    scene.do(commands.Disconnect("tv"))
    scene.wait(timing.IDLE_TABLE)
    assert scene.table.closed


def test_cards_are_flipped_for_everyone_at_the_pace_whatever_the_screens_lag():
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3, lag=75)
    assert [scene.laid_at(card + 1) - scene.laid_at(card) for card in (1, 2)] == [PACE, PACE]


def test_the_faster_press_wins_though_it_arrives_last():
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    scene.do(commands.Measure("s1", 120))
    drawn = scene.draw(75)
    scene.buzz(0, drawn + 330)
    scene.buzz(1, drawn + 315, delay=120, round_trip=120)
    assert scene.scores() == [(1, 315), (0, 330)]


@pytest.mark.parametrize(("far_reaction", "winner"), [(329, 1), (331, 0)])
def test_a_buzzer_and_someone_elsewhere_race_by_their_reactions(far_reaction, winner):
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    drawn = scene.draw(75)
    scene.slap(1, far_reaction)
    scene.buzz(0, drawn + 330)
    assert (scene.taking.seat, sorted(scene.scores())) == (winner, [(0, 330), (1, far_reaction)])


@pytest.mark.parametrize(("lag", "round_trip"), [(75, 150), (600, 20)], ids=["distant", "stalled"])
def test_a_late_screen_costs_nobody_a_window(lag, round_trip):
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    scene.buzz(0, scene.draw(lag, round_trip) + PACE - 5)
    scene.wait(PACE)
    assert (scene.taking.seat, scene.taking.card, scene.seen("too_slow")) == (0, 3, [])


def test_a_screen_cannot_give_its_room_more_than_its_allowance():
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    scene.draw(200, round_trip=10)
    scene.buzz(0, scene.laid_at(3) + 450)
    scene.wait(PACE)
    assert scene.scores() == [(0, 450 - 10 - timing.SLACK)]


@pytest.mark.parametrize(("after_drawing", "card"), [(-20, 2), (20, 3)])
def test_a_press_that_outruns_the_screens_report_belongs_to_the_card_then_shown(after_drawing, card):
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3, lag=75)
    assert scene.buzz(0, scene.laid_at(3) + 75 + after_drawing) == []
    scene.draw(75)
    scene.wait(PACE)
    slaps = [event.slap for event in scene.seen("false_slap")] or scene.taking.slaps
    assert [(slap.card, slap.score) for slap in slaps] == [(card, after_drawing % PACE)]


@pytest.mark.parametrize(("error", "score"), [(-(10**9), 400 + 5 - 35), (-10, 390), (10**9, 405)])
def test_a_wrong_clock_gains_no_more_than_the_allowance(error, score):
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    pressed = scene.draw() + 400
    scene.buzz(0, pressed, claim=pressed + error)
    scene.wait(PACE)
    assert scene.scores() == [(0, score)]


@pytest.mark.parametrize("shared", [False, True])
def test_a_reload_pauses_until_the_table_is_drawn_again_and_then_counts_down(shared):
    scene = Party.begun(*PAIR_THIRD, shared=shared)
    scene.draw()
    scene.do(commands.Disconnect("tv"))
    assert scene.view.match.paused_until
    scene.do(commands.ConnectScreen("tv", "9"))
    scene.do(commands.Pause("tv", "M", False))
    scene.wait(60_000)
    assert (scene.board.laid, scene.view.room.screen.state) == (1, "missing")
    scene.draw()
    assert (scene.view.match.countdown.ends, scene.table.match.pause_spent) == (scene.now + COUNTDOWN, 0)
    scene.wait(COUNTDOWN)
    assert scene.board.laid == 2


def test_a_silent_screen_pauses_the_game_and_nobody_wins_the_card_that_it_never_drew():
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    scene.slap(1, 300)
    scene.wait(timing.SCREEN_SILENCE)
    assert scene.view.match.paused_until
    scene.draw()
    scene.wait(COUNTDOWN)
    assert (scene.taking, scene.board.laid, scene.seen("false_slap")) == (None, 4, [])


def test_a_slap_that_is_in_when_the_screen_drops_still_wins():
    scene = Party.begun(*PAIR_THIRD)
    scene.run_to(3)
    scene.buzz(0, scene.draw() + 300)
    scene.do(commands.Disconnect("tv"))
    assert scene.scores() == [(0, 300)]


def test_the_hosts_pause_outlasts_a_reload_of_the_screen():
    scene = Party.begun(*PAIR_THIRD)
    scene.draw()
    scene.do(commands.Pause("s0", "M", True))
    scene.do(commands.ConnectScreen("tv", "9"))
    scene.draw()
    scene.wait(60_000)
    assert (scene.board.laid, scene.view.match.countdown) == (1, None)


@pytest.mark.parametrize("how", ["asked", "waited", "banned"])
def test_phones_carry_on_without_a_screen_that_is_gone(how):
    scene = Party.begun(*PAIR_THIRD)
    scene.do(commands.DropScreen("s0"))
    assert scene.view.room.screen.state == "showing"
    scene.do(commands.Disconnect("tv"))
    assert refusal(scene, commands.DropScreen("s1")) == "not_host"
    if how == "waited":
        scene.wait(timing.SCREEN_GRACE)
    else:
        scene.do(commands.DropScreen("s0") if how == "asked" else commands.Expel("9"))
    scene.wait(COUNTDOWN + PACE)
    assert (scene.view.room.screen.state, scene.board.laid) == ("gone", 3)


def test_a_nickname_is_for_one_table_and_outlasts_a_reload():
    scene = Party.waiting()
    scene.do(commands.Nickname("s0", "Mari"))
    assert refusal(scene, commands.Nickname("s1", "MARI")) == "same_name"
    scene.connect(0)
    scene.do(commands.Sit("s2", "2", "mari"))
    assert [seat.name for seat in scene.view.room.seats] == ["Mari", "Name 1", "mari 2"]


def test_a_rematch_deals_in_a_phone_that_is_locked_just_then():
    scene = Party.begun("2C", "3C", "4C")
    scene.do(commands.CallOff("tv", "M"))
    scene.do(commands.Disconnect("s2"))
    scene.do(commands.Start("s1", "M", "N"))
    scene.do(commands.Begin("N", Deal((("2C",), ("3C",), ("4C",)), (), 0)))
    assert (scene.view.match.id, scene.table.is_playing("2")) == ("N", True)


def test_one_socket_slaps_for_each_of_its_seats_and_for_no_other():
    scene = Party.waiting(shared=True)
    scene.do(commands.AddBot("tv", "pip", "Pip", 500))
    scene.do(commands.Start("tv", None, "M"))
    scene.do(commands.Begin("M", Deal((("4H", "2C"), ("4S", "3C"), ("9D", "8D")), (), 0)))
    scene.wait(COUNTDOWN)
    scene.run_to(2)
    scene.draw()
    scene.wait(310)
    assert refusal(scene, commands.Slap("tv", "M", commands.Press(2, 300, 320, 10, 0), 2)) == "bad_request"
    for seat, reaction in enumerate([301, 300]):
        scene.do(commands.Slap("tv", "M", commands.Press(2, reaction, 320, 10, 0), seat))
    scene.wait(PACE)
    assert scene.scores() == [(1, 300), (0, 301)]


def test_people_on_a_device_keep_their_handicaps_through_a_new_line_up_and_a_long_absence():
    scene = Party.waiting(shared=True)
    scene.do(commands.AddBot("tv", "pip", "Pip", 500))
    scene.do(commands.SetHandicap("tv", "9.1", 120))
    renamed, newcomer = commands.Person(1, "Vanaisa", "cat", 5, True), commands.Person(7, "Liis", "rat", 0)
    scene.do(commands.LineUp("tv", (renamed, newcomer)))
    scene.do(commands.Disconnect("tv"))
    scene.wait(2 * timing.SEAT_GRACE)
    seats = [(seat.player, seat.name, seat.handicap, seat.colour) for seat in scene.view.room.seats]
    assert seats == [("9", "Vanaisa", 120, 5), ("9.7", "Liis", 0, 0), ("bot-1", "Pip", 0, None)]


def test_a_shared_device_seats_nobody_else_and_at_most_four_bots():
    scene = Party.waiting(shared=True)
    assert refusal(scene, commands.Sit("s1", "1", "Stranger")) == "locked"
    assert refusal(scene, commands.ListTable("tv", True)) == "not_now"
    assert scene.do(commands.Connect("other", "9", "Owner")) == []
    for _ in range(4):
        scene.do(commands.AddBot("tv", "pip", "Pip", 500))
    assert refusal(scene, commands.AddBot("tv", "pip", "Pip", 500)) == "table_full"


@pytest.mark.parametrize("command", [commands.Expel("9"), commands.Erase("9", "Deleted player")])
def test_a_shared_devices_table_goes_with_its_account(command):
    scene = Party.begun(*PAIR_THIRD, shared=True)
    scene.do(command)
    assert (scene.table.closed, scene.view.match.ending.void) == (True, "abandoned")


@pytest.mark.parametrize("seed", range(25))
def test_a_party_with_a_failing_screen_and_wild_clocks_ends_and_its_replay_holds(seed):
    rng, rules = random.Random(seed), Rules(limit=40)
    hands = deal(rules, 3, rng).hands
    scene = Party.begun(*map(" ".join, hands), rules=rules)
    while scene.view.state != "over":
        socket, laid, trip = f"s{rng.randrange(3)}", scene.board.laid, rng.choice([0, 40, 400])
        weighted = [
            (
                30,
                commands.Drew(
                    "tv", "M", laid - (rng.random() < 0.1), scene.now - rng.randint(-50, 400), trip
                ),
            ),
            (20, commands.Buzz(socket, "M", scene.now - rng.randint(-500, 500), scene.now, trip, 0)),
            (3, commands.Slap(socket, "M", commands.Press(laid, 300, None, trip, 0))),
            (2, commands.ConnectScreen("tv", "9")),
            (0.5, commands.Disconnect("tv")),
            (0.5, commands.Resume()),
            (0.3, commands.DropScreen("s0")),
            (2, commands.Pause("s0", "M", rng.random() < 0.2)),
        ]
        with suppress(Refused):
            scene.do(rng.choices([each for _, each in weighted], [weight for weight, _ in weighted])[0])
        was_missing = scene.view.room.screen.state == "missing"
        scene.wait(rng.choice([20, 150, 400, 2500 * (rng.random() < 0.1)]))
        assert not was_missing or scene.board.laid == laid
    assert verify(replay_of(scene, hands)).places
