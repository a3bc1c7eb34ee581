from collections import Counter
from random import Random

import msgspec
import pytest

from games.referee.events import PileTaken, TooSlow
from games.referee.refusal import Refused
from games.rules.patterns import PATTERNS, patterns_on
from solo import courses, scores
from solo.cards import near_misses_on, next_pile
from solo.dealer import Press
from solo.events import GHOST, PLAYER

from .playing import PACE, Hand

DAILY = courses.daily(1, PACE)


def dealt(course, seed):
    piles, rng = [], Random(seed)
    while pile := next_pile(course, piles, rng):
        piles.append(pile)
    return piles


def tops(piles):
    return [pile.cards[:size] for pile in piles for size in range(1, len(pile.cards) + 1)]


@pytest.mark.parametrize("day", range(24))
def test_everyones_daily_has_the_same_patterns_and_near_misses_in_cards_of_their_own(day):
    course = courses.daily(day, PACE)
    tries = [dealt(course, seed) for seed in range(5)]
    for piles in tries:
        formed = Counter(name for top in tops(piles) for name in patterns_on(top, course.patterns))
        plain = [top for top in tops(piles) if not patterns_on(top, course.patterns)]
        nearly = Counter(name for top in plain for name in near_misses_on(top, course.patterns))
        assert (formed, nearly) == (dict.fromkeys(course.patterns, 4), dict.fromkeys(course.patterns, 2))
        assert all(patterns_on(pile.cards, course.patterns) == (pile.pattern,) for pile in piles)
    assert len({tuple(pile.pattern for pile in piles) for piles in tries}) > 1
    assert len({piles[0].cards for piles in tries}) == 5


def test_no_two_days_running_are_alike():
    for day in range(120):
        today, tomorrow = courses.daily(day, PACE), courses.daily(day + 1, PACE)
        assert (today.patterns != tomorrow.patterns, today.pace_ms != tomorrow.pace_ms) == (True, True)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_drill_can_concentrate_on_any_pattern(pattern):
    assert [pile.pattern for pile in dealt(courses.drill(PACE, pattern), 1)] == [pattern] * 12


def test_the_score_adds_up_reactions_misses_and_false_slaps():
    hand = Hand(DAILY)
    hand.next_card()
    hand.slap(300)
    assert hand.slap(350) == []
    total = scores.final_tally(DAILY, hand.play([400] * 10 + [None]))
    assert (total.taken, total.misses, total.false_slaps) == (10, 2, 1)
    assert total.time_ms == 10 * 400 + 2 * 1500 + 3000


@pytest.mark.parametrize("place", [None, 2, 3, 4, 5, 6])
def test_blind_slapping_is_worse_than_a_slow_honest_hand(place):
    """The gambler slaps every card, or each pile's card at one place, in no time. It is honest otherwise."""
    times = []
    for seed in range(40):
        hand = Hand(courses.daily(seed, PACE), seed=seed)
        hand.next_card()
        while hand.dealer.phase != "over":
            if place in (None, len(hand.board.pile)):
                hand.slap(0)
            elif hand.shows_pattern:
                hand.slap(700)
            hand.next_card()
        times.append(scores.tally(hand.dealer.piles).time_ms)
    assert sum(times) / len(times) > 12 * 700


@pytest.mark.parametrize(("claim", "round_trip", "score"), [(400, 200, 400), (0, 0, 375), (0, 200, 375)])
def test_a_slap_is_scored_as_at_any_table(claim, round_trip, score):
    hand = Hand(DAILY)
    hand.to_pattern()
    hand.slap(400, "touch", claim, round_trip)
    assert (hand.dealer.piles[0].slap.score, hand.dealer.piles[0].slap.device) == (score, "touch")


def test_a_slap_after_the_window_is_a_miss_and_no_false_slap():
    hand = Hand(DAILY)
    hand.to_pattern()
    assert [type(frame) for frame in hand.slap(DAILY.pace_ms + 1)] == [TooSlow]
    hand.next_card()
    assert scores.tally(hand.dealer.piles).time_ms == scores.MISS_MS


def test_a_card_that_has_not_been_laid_cannot_be_slapped():
    with pytest.raises(Refused, match="has not been laid"):
        Hand(DAILY).dealer.slap(Press(1, 0, "key", 0, 0))


def test_no_frame_holds_a_card_or_a_pattern_that_has_not_been_shown():
    hand = Hand(DAILY)
    hand.to_pattern()
    sent = msgspec.json.encode(hand.frames).decode()
    assert not [name for name in PATTERNS if f'"{name}"' in sent]
    piles = [frame.board.pile for frame in hand.frames if hasattr(frame, "seat")]
    assert list(map(len, piles)) == list(range(1, len(hand.board.pile) + 1))


def test_survival_speeds_up_until_the_third_mistake():
    hand = Hand(courses.survival(PACE))
    piles = hand.play([300, None, 300, 300, None, 300])
    assert [pile.pace_ms for pile in piles] == [1000, 960, 922, 885, 849, 815, 783]
    assert scores.final_tally(hand.dealer.course, piles).taken == 4


def test_a_dead_line_costs_nothing_but_a_reload_on_a_pattern_is_a_miss():
    dropped, reloaded = Hand(DAILY), Hand(DAILY)
    for hand in (dropped, reloaded):
        hand.to_pattern()
    for _ in range(2):
        dropped.dealer.tick(dropped.dealer.deadline)
    reloaded.dealer.leave(reloaded.now)
    assert (dropped.dealer.phase, dropped.dealer.piles) == ("stalled", [])
    assert scores.tally(reloaded.dealer.piles).misses == 1


def test_a_resumed_run_keeps_its_piles_and_its_false_slaps():
    first = Hand(DAILY)
    first.to_pattern()
    first.slap(400)
    first.next_card()
    first.slap(200)
    piles = Hand(DAILY, first.dealer.piles, seed=2).play([500] * 11)
    assert scores.final_tally(DAILY, piles).time_ms == 400 + 3000 + 11 * 500
    assert Counter(pile.pattern for pile in scores.whole_piles(piles)) == Counter(DAILY.targets)


def test_a_race_has_the_ghosts_cards_and_the_quicker_hand_takes_each_pile():
    ghost = Hand(DAILY).play([400, 400, 400, None])
    hand = Hand(courses.race(DAILY, ghost), seed=9)
    piles = hand.play([399, 400, None, 700])
    assert [pile.cards for pile in piles] == [pile.cards for pile in ghost]
    takers = [frame.taking.seat for frame in hand.frames if isinstance(frame, PileTaken)]
    assert takers[:4] == [PLAYER, GHOST, GHOST, PLAYER]
    assert scores.race_score(scores.heats(hand.dealer.course, piles)) == (2, 2)


def test_the_ghosts_hand_lands_at_its_recorded_time():
    hand = Hand(courses.race(DAILY, Hand(DAILY).play([437])))
    hand.to_pattern()
    assert hand.dealer.deadline - hand.now == 437
