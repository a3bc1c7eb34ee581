"""Whole games between bots, with no server and no clock."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.bots.decisions import OPENING, flip_time, slap_time
from games.bots.habits import Moment
from games.bots.levels import Level
from games.referee import timing
from games.rules.cards import CHANCES
from games.rules.deal import deal
from games.rules.game import Game
from games.rules.house import Rules

BIG_PILE = 10  # cards
BLIND_MS = 50  # a slap that waits only for the card to land, and so beats anyone who looks at it

# Whether a seat will slap the next card unseen, going by the position before it is flipped.
GAMBLES: dict[str, Callable[[Game, int], bool]] = {
    "face": lambda game, seat: bool(game.pile) and game.pile[-1][0] in CHANCES,
    "queen": lambda game, seat: bool(game.pile) and game.pile[-1][0] == "Q",
    "own-jack": lambda game, seat: game.flipper == seat and game.pile[-1][0] == "J",
    "big-pile": lambda game, seat: len(game.pile) + 1 >= BIG_PILE,
}


class Player(NamedTuple):
    level: Level
    gamble: str | None = None  # on every other card it reacts like the bot

    @property
    def name(self) -> str:
        return f"{self.level.key}+{self.gamble}" if self.gamble else self.level.key


def play(
    rules: Rules,
    players: Sequence[Player],
    pace_ms: int,
    rng: random.Random,
    handicaps: Sequence[int] = (),
    slaps_made: Counter[int] | None = None,
) -> Game:
    """The final position of one game. `handicaps` are in ms, for each seat. `slaps_made` is counted up."""
    dealt = deal(rules, len(players), rng)
    game = Game.start(rules, dealt.hands, dealt.first)
    while game.places is None:
        game = (
            game.collect()
            if game.turn is None
            else play_card(game, players, pace_ms, rng, handicaps, slaps_made)
        )
    return game


def play_card(
    before: Game,
    players: Sequence[Player],
    pace_ms: int,
    rng: random.Random,
    handicaps: Sequence[int] = (),
    slaps_made: Counter[int] | None = None,
) -> Game:
    """Flip one card, then play the slaps that the referee would count, quickest first."""
    game = before.flip()
    slaps = {}
    # Only a pattern's time depends on the moment, and most cards form none.
    scores = (game.points or [len(hand) for hand in game.hands]) if game.patterns() else None
    for seat, (level, gamble) in enumerate(players):
        moment = Moment.of(seat, game.laid, scores, game.challenger) if scores else OPENING
        if gamble and GAMBLES[gamble](before, seat):
            slaps[seat] = BLIND_MS
        elif (at := slap_time(level, game.pile, game.rules.patterns, rng, moment)) is not None:
            slaps[seat] = at
    if not slaps:
        return game
    if slaps_made is not None:
        slaps_made.update(slaps.keys())
    earliest = timing.SPILL_OVER if before.patterns() else 0
    window = pace_ms
    if game.turn is not None:
        window = max(pace_ms, flip_time(pace_ms, rng, slaps.get(game.turn), players[game.turn].level.habit))
    added = handicaps if handicaps and game.patterns() else [0] * len(players)
    for seat in sorted(slaps, key=lambda seat: (slaps[seat] + added[seat], rng.random())):
        if earliest <= slaps[seat] <= window:
            game = game.slap(seat)
    return game
