"""Plays a replay's moves through the rules again."""

from games.referee.events import CardLaid, FalseSlap, PileTaken, ReplayEvent, SeatLeft
from games.replays.file import ReplayFile
from games.rules.game import Game


def first_position(replay: ReplayFile) -> Game:
    return Game.start(replay.setup.rules, replay.deal.hands, replay.deal.first)


def position_after(game: Game, event: ReplayEvent) -> Game:
    """The same game if the event is no move, or one that the rules ignore. Its seats must exist."""
    match event:
        case CardLaid():
            return game.flip()
        case PileTaken():
            return game.slap(event.taking.seat) if event.taking.slaps else game.collect()
        case FalseSlap():
            return game.penalise(event.slap.seat) if event.covered else game.slap(event.slap.seat)
        case SeatLeft():
            return game.leave(event.seat)
    return game
