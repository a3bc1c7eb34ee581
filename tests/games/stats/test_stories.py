"""What the results tell each seat."""

import pytest

from games.referee.public import Advice, Award, Race
from games.rules.house import SPRINT
from games.stats.stories import COURSE_STEPS, stories
from tests.games.referee.scene import PACE, Scene
from tests.games.replays.played import chaotic, lifelike


def told(*races, **options):
    """Each race is on a pair, and lists its seats with their reactions."""
    scene = Scene.playing("4H " * 30, "4S " * 30, **options)
    for race in races:
        scene.lay(2)
        for seat, reaction in race:
            scene.slap(seat, reaction)
        scene.wait(PACE)
    return stories(scene.events, scene.table.setup.rules.patterns)


def test_coaching_names_what_cost_the_most_piles_and_each_seat_has_its_own_award():
    quick, slow = told([(0, 300), (1, 330)], [(0, 280), (1, 330)], [(0, 350)], rules=SPRINT)
    assert (quick.advice, slow.advice) == (Advice("none"), Advice("lost", 2, "pair", 40))
    assert quick.closest == slow.closest == Race(card=2, winner=0, loser=1, margin=30)
    assert (quick.award, slow.award) == (Award("fastest", 280), Award("steady"))
    assert (quick.course[0], quick.course[-1], set(slow.course)) == (0, 3, {0})


def test_a_seat_that_never_slaps_is_told_what_it_missed():
    _, idle = told([(0, 300)], [(0, 300)])
    assert (idle.advice, idle.closest) == (Advice("missed", 2, "pair"), None)


def test_a_margin_counts_the_handicap():
    quick, _ = told([(0, 300), (1, 390)], kind="private", handicaps=(100, 0))
    assert quick.closest == Race(card=2, winner=1, loser=0, margin=10)


@pytest.mark.parametrize("seed", range(8))
def test_any_game_has_a_short_story_for_each_seat_that_ends_as_the_game_did(seed):
    for replay in (chaotic(seed), chaotic(seed, void_after=0), lifelike(seed, SPRINT, seats=2 + seed)):
        board = replay.events[-1].board
        courses = [story.course for story in stories(replay.events, replay.setup.rules.patterns)]
        assert tuple(course[-1] for course in courses) == (board.points or board.counts)
        assert all(2 <= len(course) <= COURSE_STEPS + 1 for course in courses)
