"""Settling a script by playing it out."""

from msgspec import UNSET, Struct, UnsetType

from games.rules.game import Game
from games.rules.script import Move, Script


class Report(Struct, frozen=True):
    """A position as `ers judge` prints it. Outside programs rely on these keys."""

    hands: tuple[str, ...]
    pile: str
    burned: str
    turn: int | None
    due: int | None
    laid: int
    piles: int
    places: tuple[int, ...] | None
    points: tuple[int, ...] | UnsetType = UNSET  # only with a target


def judge(script: Script) -> Report:
    """The position after the script's last move."""
    game = script.start
    for move in script.moves:
        game = _play(game, move)
    return Report(
        hands=tuple(" ".join(hand) for hand in game.hands),
        pile=" ".join(game.pile),
        burned=" ".join(burned.card for burned in game.burned),
        turn=game.turn,
        due=game.due,
        laid=game.laid,
        piles=game.piles,
        places=game.places,
        points=game.points or UNSET,
    )


def _play(game: Game, move: Move) -> Game:
    match move.verb:
        case "flip":
            return game.flip()
        case "collect":
            return game.collect()
        case "slap":
            return game.slap(move.seat)
        case "leave":
            return game.leave(move.seat)
        case "auto":
            # This ends even on a deal that repeats: every game has a limit, which is checked when
            # a pile is taken, and a pile falls due at the latest when the hands run out.
            while game.places is None:
                game = game.flip().collect()
            return game
