"""What is worked out about a replay for its viewer."""

from games.referee import commands
from games.referee.events import PileTaken
from games.replays.analysis import Comeback, Highlight, Miss, first_position, position_after, study
from tests.games.referee.scene import Scene
from tests.games.replays.played import chaotic, replay_of, short_duel


def test_the_highlights_of_a_duel():
    found = study(short_duel())
    assert found.closest_race == Highlight(card=4, seat=1, figure=20)
    assert found.fastest_slap == Highlight(card=4, seat=1, figure=380)  # not the false one of 300 ms
    assert found.biggest_pile == Highlight(card=13, seat=0, figure=10)
    assert found.missed[0] == Miss(6, "pair", ("9H", "9C"))
    assert [miss.card for miss in found.missed] == [6, 13]  # the last was collected, not covered


def test_a_game_that_never_began_has_no_highlights():
    found = study(chaotic(1, void_after=0))
    assert (found.closest_race, found.fastest_slap, found.biggest_pile) == (None, None, None)


def test_slapping_back_in_is_a_comeback_and_an_ordinary_win_is_not():
    hands = ("2C 3C 4C 5C 6C 7C", "2D 8D 9D TD 3D 7D", "9H 9S 4H 5H 6H 7H")
    scene = Scene.playing(*hands)
    scene.lay(2)
    scene.slap(0, 300)
    scene.wait(100)
    scene.do(commands.Void("M", "admin"))
    assert study(replay_of(scene, tuple(tuple(hand.split()) for hand in hands))).comebacks == []

    scene = Scene.playing("2C", "5D", "5H")
    scene.lay(3)
    scene.slap(0, 300)
    scene.wait(2000)
    replay = replay_of(scene, (("2C",), ("5D",), ("5H",)))
    taken = next(event for event in replay.events if isinstance(event, PileTaken))
    assert study(replay).comebacks == [Comeback(taken.seq, 0)]


def test_the_hands_face_up_are_those_of_the_rules_after_every_event():
    for replay in map(chaotic, range(5)):
        game, hands = first_position(replay), study(replay).hands
        for event in replay.events:
            game = position_after(game, event)
            for holding, hand in zip(hands, game.hands, strict=True):
                _seq, start, end = max(span for span in holding.spans if span[0] <= event.seq)
                assert tuple(holding.cards[start:end]) == hand
