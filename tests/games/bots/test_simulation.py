import random
from itertools import pairwise

import pytest

from games.bots.levels import LEVELS, MIDDLE
from games.bots.shares import Share
from games.bots.simulation import GAMBLES, Player, play, play_card
from games.rules.game import Game
from games.rules.house import CLASSIC, RANKED


def share(first, second, rules=RANKED, games=60):
    rng = random.Random(1)
    return sum(play(rules, [first, second], 800, rng).places[0] == 0 for _ in range(games)) / games


def test_bots_beat_the_one_below_most_of_the_time():
    """Too few games to judge one step by, which `ers simulate --ladder` does."""
    steps = [share(Player(upper), Player(lower)) for lower, upper in pairwise(LEVELS.values())]
    assert min(steps) > 0.5
    assert 0.7 < sum(steps) / len(steps) < 0.85


@pytest.mark.parametrize("gamble", GAMBLES)
def test_no_blind_strategy_pays_under_ranked(gamble):
    assert share(Player(MIDDLE, gamble), Player(MIDDLE)) <= 0.52


def test_control_a_blind_strategy_pays_under_classic():
    assert share(Player(MIDDLE, "own-jack"), Player(MIDDLE), CLASSIC) > 0.52


@pytest.mark.parametrize(("answer", "pile", "burned"), [("KS", 0, 0), ("2S", 2, 2)])
def test_a_blind_slap_takes_a_pattern_and_pays_for_anything_else(answer, pile, burned):
    before = Game.start(RANKED, [["QH", "3C", "4C", "5C"], [answer, "9D"]]).flip()
    after = play_card(before, [Player(MIDDLE, "queen"), Player(LEVELS["zap"])], 800, random.Random(1))
    assert (len(after.pile), len(after.burned), len(after.hands[1])) == (pile, burned, 1)


def test_a_share_has_wilsons_interval():
    assert Share(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
