"""Honest players and rings of cheats on one Sprint ladder, put through the real ratings and flags."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from games.bots.levels import MIDDLE, Level
from games.bots.simulation import Player, play
from games.ladder.ratings import Skill, rate
from games.rules.house import SPRINT
from games.stats import thrown_games
from games.stats.thrown_games import Game, Side

HANDS = {
    "quick": MIDDLE._replace(key="", reaction=420),
    "usual": MIDDLE._replace(key="", reaction=550),
    "slow": MIDDLE._replace(key="", reaction=700, misses=0.25),
    "beginner": Level("", 0, 900, misses=0.8, blunders=0.03),  # slaps about one pattern in six
    "idle": Level("", 0, 900, misses=1, blunders=0),
}
SAMPLES = 300  # games played card by card for each two kinds of hand
GAMES = 30  # for each regular
GIVES_UP, DROPS_OUT = 0.03, 0.01  # of honest games: early by the loser, and before the first card by anyone
PASSERS_BY = 0.25  # of a regular's opponents are new accounts that play one game and never return


class Result(NamedTuple):
    """The winner's slaps come first."""

    cards: int
    slaps: tuple[int, int]
    was_played: bool = True
    is_behind: bool = True


NO_SHOW = Result(0, (0, 0), was_played=False, is_behind=False)
EARLY_QUIT = Result(12, (1, 0), was_played=False)
QUIT = Result(24, (2, 0))


@dataclass(eq=False)
class Account:
    kind: str
    hand: str = "usual"
    is_new: bool = False
    number: int = field(default_factory=itertools.count(1).__next__)
    skill: Skill = field(default_factory=Skill)
    games: list[tuple[bool, "Account", Result]] = field(default_factory=list)  # won, against whom, how
    flagged_at: int | None = None  # after so many games

    def history(self) -> list[Game]:
        def game(won: bool, other: Account, result: Result) -> Game:
            is_short = not result.was_played or result.cards < thrown_games.SHORT
            is_feeder = other.is_new and all(whom is self and not beat for beat, whom, _ in other.games)
            own, theirs = result.slaps if won else result.slaps[::-1]
            return Game(
                "", won, Side(self.number, is_short, own), Side(other.number, is_short, theirs, is_feeder)
            )

        return [game(*each) for each in reversed(self.games[-thrown_games.LOOKED_AT :])]

    def flag(self) -> None:
        self.flagged_at = self.flagged_at or len(self.games)


def record(winner: Account, loser: Account, result: Result) -> None:
    won, lost = rate([winner.skill, loser.skill])
    if result.was_played:
        winner.skill, loser.skill = won, lost
    elif result.is_behind:
        loser.skill = Skill(lost.mu, loser.skill.sigma)
    winner.games.append((True, loser, result))
    loser.games.append((False, winner, result))
    losses = loser.history()
    if losses[0].looks_thrown:
        if fed := thrown_games.fed_to(losses, winner.number):
            winner.flag()
        if fed or thrown_games.sandbagged(losses):
            loser.flag()
    if thrown_games.boosted(winner.history()):
        winner.flag()


@cache
def _played(one: str, other: str) -> list[tuple[bool, Result]]:
    """Each says whether the first hand won."""
    rng, games = random.Random(one + other), []
    for _ in range(SAMPLES):
        slaps: Counter[int] = Counter()
        game = play(SPRINT, [Player(HANDS[one]), Player(HANDS[other])], 800, rng, slaps_made=slaps)
        assert game.places is not None
        games.append((game.places[0] == 0, Result(game.laid, (slaps[game.places[0]], slaps[game.places[1]]))))
    return games


def duel(one: Account, other: Account, rng: random.Random) -> None:
    has_won, result = rng.choice(_played(one.hand, other.hand))
    if rng.random() < DROPS_OUT:
        has_won, result = rng.random() < 0.5, NO_SHOW
    elif rng.random() < GIVES_UP:
        result = rng.choice([EARLY_QUIT, QUIT])
    record(*((one, other) if has_won else (other, one)), result)


def honest(count: int, rng: random.Random) -> list[Account]:
    """Regulars meet others of about their rating. A tenth as many again play only one friend."""
    hands = rng.choices(["quick", "usual", "slow", "beginner"], [2, 4, 3, 1], k=count)
    regulars = [
        Account("beginners who rarely slap" if hand == "beginner" else "regulars", hand) for hand in hands
    ]
    for _ in range(GAMES):
        line = []
        for each in sorted(regulars, key=lambda each: each.skill.shown + rng.gauss(0, 100)):
            if rng.random() < PASSERS_BY:
                duel(each, Account("", rng.choice(["usual", "slow", "beginner"]), is_new=True), rng)
            else:
                line.append(each)
        for one, other in zip(line[::2], line[1::2], strict=False):
            duel(one, other, rng)
    friends: list[Account] = []
    for _ in range(count // 20):
        pair = [rng.choice(hands) for _ in range(2)]
        kind = "friends, one a beginner" if "beginner" in pair else "friends who play only each other"
        friends += (Account(kind, hand, is_new=True) for hand in pair)
        for _ in range(GAMES):
            duel(friends[-2], friends[-1], rng)
    return regulars + friends


class Ring(NamedTuple):
    """Its helpers take turns at losing to one account, or one account loses to strangers."""

    helpers: int
    games: int
    result: Result | None = None  # None plays the game out without slapping
    are_new: bool = True


RINGS = {
    "Five new accounts leave in the countdown, twice each": Ring(5, 10, NO_SHOW),
    "One account quits after 24 cards": Ring(1, 10, QUIT),
    "One account plays on, and never slaps": Ring(1, 10),
    "Five new accounts quit after 24 cards, twice each": Ring(5, 10, QUIT),
    "Twenty new accounts never slap, once each": Ring(20, 20),
    "Twenty new accounts slap and lose, once each": Ring(20, 20, Result(120, (9, 5))),
    "Ten old accounts never slap, once each": Ring(10, 10, are_new=False),
    "A sandbagger quits against strangers": Ring(0, 10, EARLY_QUIT),
    "A sandbagger stops slapping against strangers": Ring(0, 10),
}


def _settled(rng: random.Random) -> Account:
    account = Account("")
    for _ in range(12):
        duel(account, Account(""), rng)
    account.flagged_at = None
    return account


def cheat(ring: Ring, rng: random.Random) -> tuple[int | None, int]:
    """After how many of the ring's games its account was flagged, and how far its rating moved in all."""
    account = Account("", is_new=True) if ring.helpers and rng.random() < 0.5 else _settled(rng)
    helpers = [Account("", is_new=True) if ring.are_new else _settled(rng) for _ in range(ring.helpers)]
    games_before, before = len(account.games), account.skill.shown
    slapless = [result for has_won, result in _played("usual", "idle") if has_won]
    for number in range(ring.games):
        result = ring.result or rng.choice(slapless)
        if helpers:
            record(account, helpers[number % len(helpers)], result)
        else:
            record(Account(""), account, result)
    return account.flagged_at and account.flagged_at - games_before, abs(account.skill.shown - before)
