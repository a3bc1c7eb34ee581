"""Dealing."""

from collections import Counter
from random import Random

import pytest

from games.rules.cards import DECK, JOKER
from games.rules.deal import deal
from games.rules.house import CLASSIC, Rules


def cards(dealt):
    return Counter(card for hand in (*dealt.hands, dealt.removed) for card in hand)


@pytest.mark.parametrize("seats", range(2, 11))
def test_one_deck_is_shared_equally_with_the_rest_removed(seats):
    dealt = deal(CLASSIC, seats, Random(seats))
    assert [len(hand) for hand in dealt.hands] == [52 // seats] * seats
    assert cards(dealt) == Counter(set(DECK))
    assert cards(dealt).total() == 52


def test_the_joker_pattern_adds_two_jokers_to_each_deck():
    dealt = deal(Rules(patterns=("joker",), decks=2), 5, Random(0))
    assert cards(dealt) == Counter([*DECK, JOKER, JOKER] * 2)


@pytest.mark.parametrize(("most", "each"), [(1, 1), (6, 6), (40, 17)])
def test_a_short_deal_caps_the_hands(most, each):
    dealt = deal(CLASSIC, 3, Random(0), most)
    assert [len(hand) for hand in dealt.hands] == [each] * 3
    assert cards(dealt) == Counter(DECK)


def test_any_seat_may_start_and_any_card_may_be_removed():
    deals = [deal(CLASSIC, 9, Random(seed)) for seed in range(200)]
    assert {dealt.first for dealt in deals} == set(range(9))
    assert {card for dealt in deals for card in dealt.removed} == set(DECK)


def test_one_seed_gives_one_deal():
    assert deal(CLASSIC, 4, Random(7)) == deal(CLASSIC, 4, Random(7))


@pytest.mark.parametrize(("seats", "most"), [(1, None), (11, None), (2, 0)])
def test_a_deal_that_cannot_be_played_is_refused(seats, most):
    with pytest.raises(ValueError, match=", not "):
        deal(CLASSIC, seats, Random(0), most)
