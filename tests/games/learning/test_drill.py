from collections import Counter
from random import Random

import pytest

from games.learning.drill import drill
from games.referee.table import Seat
from games.rules.house import CLASSIC
from games.rules.patterns import patterns_on
from tests.games.referee.scene import setup


def deal(seed):
    return drill(setup(), [Seat("learner", "Newcomer"), Seat("partner", "Pip", "pip")], Random(seed))


@pytest.mark.parametrize("seed", range(3))
def test_each_pattern_comes_three_times_and_only_with_a_piles_last_card(seed):
    piles = deal(seed).piles
    assert Counter(pile.pattern for pile in piles) == dict.fromkeys(CLASSIC.patterns, 3)
    for pile in piles:
        found = [patterns_on(pile.cards[: top + 1], CLASSIC.patterns) for top in range(len(pile.cards))]
        assert found == [()] * (len(pile.cards) - 1) + [(pile.pattern,)]


def test_the_dealer_holds_the_whole_run_and_no_two_runs_are_alike():
    first = deal(1)
    assert first.start.match.board.counts == (0, sum(len(pile.cards) for pile in first.piles))
    assert [pile.pattern for pile in first.piles] != [pile.pattern for pile in deal(2).piles]
