import re
from collections import Counter

import msgspec
import pytest

from games.live import codec
from games.referee import commands, referee
from games.stats.slaps import judged_slaps
from tests.games.referee import chaos

SEEDS = range(120)


def cards_of(game):
    return Counter([*game.pile, *(burned.card for burned in game.burned), *sum(game.hands, ())])


@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_bad_network_cards_are_conserved_each_pile_has_one_taker_and_the_game_ends(seed):
    dealt = None
    for steps, (scene, _) in enumerate(chaos.play(seed)):
        dealt = dealt or cards_of(scene.table.match.game)
        assert cards_of(scene.table.match.game) == dealt
        assert steps < 20_000
    takings = scene.seen("taken")
    assert [event.board.piles for event in takings] == list(range(1, scene.board.piles + 1))
    assert sum(len(event.taking.pile) for event in takings) + len(scene.board.pile) == scene.board.laid
    assert [event.seq for event in scene.events] == list(range(1, scene.table.seq + 1))
    assert sorted(scene.view.match.ending.places) == list(range(len(scene.table.seats)))

    judged = list(judged_slaps(scene.events))
    counted = Counter((each.slap.seat, each.slap.card) for each in judged if each.outcome != "too_slow")
    assert set(counted.values()) <= {1}
    for event in takings:
        scores = [slap.total for slap in event.taking.slaps]
        assert scores == sorted(scores)


def test_the_bad_network_reaches_every_outcome():
    kinds = set()
    for seed in SEEDS[:40]:
        for _, events in chaos.play(seed):
            kinds |= {(type(event).__name__, getattr(event, "covered", None)) for event in events}
            kinds |= {event.countdown.cause for event in events if hasattr(event, "countdown")}
    assert kinds >= {
        ("FalseSlap", True),
        ("FalseSlap", False),
        ("LateSlap", None),
        ("TooSlow", None),
        ("SeatLeft", None),
        "outage",
    }


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_no_viewer_is_ever_shown_a_card_that_has_not_been_laid(seed):
    laid = set()
    for scene, events in chaos.play(seed):
        laid |= set(scene.table.match.game.pile)
        shown = msgspec.json.encode([scene.view, events]).decode()
        assert set(re.findall(r'"([2-9TJQKA][CDHS]|\*\*)"', shown)) <= laid
    assert laid


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_a_step_leaves_the_old_table_alone_and_the_new_one_survives_the_store(seed):
    for scene, _ in chaos.play(seed):
        stored = codec.write_table(scene.table)
        referee.apply(scene.table, commands.Tick(), scene.now + 1500)
        assert codec.read_table(stored) == scene.table
