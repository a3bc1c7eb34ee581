import re

from games.learning.tutorial import tutorial
from games.referee.events import FalseSlap, PileTaken
from games.referee.table import Seat
from games.rules.house import CLASSIC
from games.rules.patterns import patterns_on
from tests.games.referee.scene import setup


def steps():
    """Each step, with the board that the learner sees during it."""
    script = tutorial(setup(), [Seat("learner", "Newcomer"), Seat("partner", "Pip", "pip")])
    board = script.start.match.board
    for step in script.steps:
        yield step, board
        board = [event.board for event in step.events if hasattr(event, "board")][-1]


def test_the_learner_wins_by_each_default_pattern_and_by_a_challenge():
    takings = [event.taking for step, _ in steps() for event in step.events if isinstance(event, PileTaken)]
    assert [(taking.seat, *(taking.patterns or [taking.cause])) for taking in takings] == [
        (0, why) for why in ("pair", "sandwich", "challenge", "marriage", "affair", "pair")
    ]


def test_a_step_points_at_a_pattern_exactly_when_there_is_one():
    for step, board in steps():
        assert patterns_on(board.pile, CLASSIC.patterns) == ((step.pattern,) if step.pattern else ())


def test_the_learner_is_asked_for_their_own_flips_only():
    for step, board in steps():
        if step.events[0].__struct_config__.tag == "card":
            assert (step.move == "flip") == (board.turn == 0)


def test_a_false_slap_takes_the_last_card_and_the_last_slap_brings_the_learner_back():
    (burn,) = [event for step, _ in steps() for event in step.events if isinstance(event, FalseSlap)]
    *_, (last, board) = steps()
    assert (burn.burned, burn.board.counts[0], board.counts[0]) == (1, 0, 0)
    assert last.events[-1].board.counts[0] == 4


def test_a_step_that_waits_for_a_move_asks_for_it():
    for step, _board in steps():
        if step.move:
            assert re.search(rf"\b{step.move}(s|ping)?\b", step.words, re.IGNORECASE), step.words
