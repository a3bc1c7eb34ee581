"""How soon ratings put players of known speed in the right order."""

import random
from collections.abc import Iterator, Sequence
from statistics import correlation

from games.bots.levels import MIDDLE
from games.bots.simulation import Player, play
from games.ladder.pairing import Waiting, pair
from games.ladder.ratings import Skill, rate
from games.rules.house import RANKED

MEAN_MS, DEVIATION_MS = 550, 100
PACE_MS = 800


def rank_correlations(players: int, games: int, bot_after_ms: int, rng: random.Random) -> Iterator[float]:
    """Spearman's, between speed and rating, after each round of duels played card by card."""
    reactions = [round(rng.gauss(MEAN_MS, DEVIATION_MS)) for _ in range(players)]
    hands = [Player(MIDDLE._replace(reaction=reaction)) for reaction in reactions]
    skills = [Skill()] * players
    met: list[list[int]] = [[] for _ in range(players)]
    for _ in range(games):
        for duel in _round(skills, met, bot_after_ms, rng):
            places = play(RANKED, [hands[player] for player in duel], PACE_MS, rng).places
            assert places is not None
            winner, loser = (duel[seat] for seat in places)
            skills[winner], skills[loser] = rate([skills[winner], skills[loser]])
            met[winner].append(loser)
            met[loser].append(winner)
        yield correlation(_ranks([-ms for ms in reactions]), _ranks([skill.mu for skill in skills]))


def _round(
    skills: Sequence[Skill], met: Sequence[list[int]], bot_after_ms: int, rng: random.Random
) -> list[list[int]]:
    """Everybody joins within one second, and waves run until all have an opponent."""
    queue = {
        player: Waiting(
            player,
            skill.shown,
            rng.randrange(1000),
            people_only=True,
            rivals=set(met[player][-1:]) & set(met[player][-2:-1]),
        )
        for player, skill in enumerate(skills)
    }
    duels = []
    while len(queue) > 1:
        tables = pair(list(queue.values()), 2, bot_after_ms)
        duels += [[queue.pop(player.user_id).user_id for player in table] for table in tables]
        queue = {key: player._replace(waited_ms=player.waited_ms + 1000) for key, player in queue.items()}
    return duels


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the middle of their ranks."""
    ordered = list(enumerate(sorted(values)))
    last = {value: rank for rank, value in ordered}
    first = {value: rank for rank, value in reversed(ordered)}
    return [(first[value] + last[value]) / 2 for value in values]
