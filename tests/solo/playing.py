"""Plays runs on the real dealer, with the time passed in."""

from datetime import UTC, datetime
from random import Random

from games.rules.patterns import patterns_on
from solo import courses, runs
from solo.dealer import Dealer, Press
from solo.models import Mode, day_of

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
PACE = 800


class Hand:
    """A player who is next door, and whose browser draws each card at once."""

    def __init__(self, course, played=(), seed=1):
        self.dealer, self.now = Dealer(course, played, Random(seed)), 0
        self.frames = self.dealer.begin(0, 3000)

    @property
    def board(self):
        return self.dealer.narrator.board

    @property
    def shows_pattern(self):
        return bool(self.board.pile and patterns_on(self.board.pile, self.dealer.course.patterns))

    def tick(self):
        self.now = max(self.now, self.dealer.deadline)
        self.frames += self.dealer.tick(self.now)
        self.dealer.see(self.board.laid)
        self.frames += self.dealer.confirm(self.now)

    def next_card(self):
        laid = self.board.laid
        while self.board.laid == laid and self.dealer.phase != "over":
            self.tick()

    def to_pattern(self):
        self.next_card()
        while not self.shows_pattern:
            self.next_card()

    def slap(self, reaction, device="key", claim=None, round_trip=0):
        claimed = reaction if claim is None else claim
        press = Press(self.board.laid, claimed, device, round_trip, self.now + reaction + round_trip)
        answer = self.dealer.slap(press)
        self.frames += answer
        return answer

    def play(self, reactions, device="key"):
        """One for each pile, where None lets its pattern go by. Then it does nothing, until the end."""
        for reaction in reactions:
            self.to_pattern()
            if reaction is not None:
                self.slap(reaction, device)
        while self.dealer.phase != "over":
            self.tick()
        return self.dealer.piles


def course_of(mode, now=NOON):
    if mode == Mode.SURVIVAL:
        return courses.survival(PACE)
    return courses.drill(PACE) if mode == Mode.DRILL else runs.daily_course(day_of(now))


def finish(run, reactions, device="key"):
    runs.take_up(run.id, run.user_id, "tab", run.started_at)
    assert runs.save(run.id, "tab", Hand(run.course).play(reactions, device), run.started_at)
    run.refresh_from_db()
    return run


def played(user, reactions=(400,) * 12, mode=Mode.DAILY, now=NOON, device="key"):
    return finish(runs.start(user, mode, course_of(mode, now), now), reactions, device)
