"""Positions written as text."""

from games.rules.game import Game
from games.rules.house import Rules


def start(*hands, first=0, **rules):
    return Game.start(Rules(**rules), [hand.split() for hand in hands], first)


def play(game, moves):
    """The game after moves such as "flip, flip, slap 1"."""
    for move in moves.split(","):
        verb, *seat = move.split()
        game = getattr(game, verb)(*map(int, seat))
    return game


def hands(game):
    return [" ".join(hand) for hand in game.hands]


def burned(game):
    return " ".join(each.card for each in game.burned)
