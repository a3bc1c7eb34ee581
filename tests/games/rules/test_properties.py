"""What holds in every game, at any table, under any house rules."""

from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.deal import deal
from games.rules.game import Game
from games.rules.house import MAX_BURN, MAX_LIMIT, MAX_SEATS, MIN_SEATS, PRESETS, Rules
from games.rules.patterns import PATTERNS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
every_table = pytest.mark.parametrize("seats", range(MIN_SEATS, MAX_SEATS + 1))
any_rules = st.builds(
    Rules,
    patterns=st.lists(st.sampled_from(PATTERNS), unique=True).map(tuple),
    direction=st.sampled_from(["clockwise", "counterclockwise"]),
    burn=st.integers(0, MAX_BURN),
    win_back=st.booleans(),
    slap_in=st.booleans(),
    limit=st.integers(1, 300),
    decks=st.integers(1, 2),
)
any_game = given(rules=any_rules, most=st.none() | st.integers(1, 6), seed=st.integers(0, 2**32))


def steps(rules, seats, most, seed):
    """Each position of one game between erratic players, paired with the one after it."""
    rng = Random(seed)
    dealt = deal(rules, seats, rng, most)
    game = Game.start(rules, dealt.hands, dealt.first)
    weights = [30, 15, rng.choice([0, 5, 40]), rng.choice([0, 3]), rng.choice([0, 0, 1])]
    # Far more tries than the longest game needs, so that a stuck one fails instead of hanging.
    for _ in range(50 * ((rules.limit or MAX_LIMIT) + 108)):
        [verb] = rng.choices(["flip", "collect", "slap", "penalise", "leave"], weights)
        seat = [] if verb in ("flip", "collect") else [rng.randrange(seats)]
        after = getattr(game, verb)(*seat)
        yield game, after
        if after.places is not None:
            return
        game = after


def cards(game):
    held = (card for hand in game.hands for card in hand)
    return Counter([*held, *game.pile, *(burned.card for burned in game.burned)])


@every_table
@seeded
@any_game
def test_no_card_is_lost_or_doubled(seats, rules, most, seed):
    for before, after in steps(rules, seats, most, seed):
        assert after is before or dict(cards(after)) == dict(cards(before))


@every_table
@seeded
@any_game
def test_either_a_flip_or_a_collection_is_always_possible(seats, rules, most, seed):
    for game, _ in steps(rules, seats, most, seed):
        assert (game.flip() is game) != (game.collect() is game)
        assert game.turn is None or game.turn != game.challenger


@every_table
@seeded
@any_game
def test_every_game_ends_with_a_place_for_each_seat(seats, rules, most, seed):
    *_, (_, end) = steps(rules, seats, most, seed)
    assert sorted(end.places) == list(range(seats))
    assert end.laid < rules.limit + cards(end).total()
    counts = [len(end.hands[seat]) for seat in end.places if seat not in end.left]
    assert counts == sorted(counts, reverse=True)
    assert end.places[len(counts) :] == end.left[::-1]


@every_table
@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_ends_under_each_preset(seats, preset):
    *_, (_, end) = steps(PRESETS[preset], seats, None, seed=seats)
    assert sorted(end.places) == list(range(seats))


@seeded
@any_game
def test_a_move_returns_a_new_game_only_when_it_changes_something(rules, most, seed):
    for before, after in steps(rules, 4, most, seed):
        assert (after is before) == (after == before)


@seeded
@any_game
def test_every_position_survives_storage(rules, most, seed):
    for _, game in steps(rules, 3, most, seed):
        assert msgspec.json.decode(msgspec.json.encode(game), type=Game) == game
