"""A rough guess at how long a game will take."""

from games.referee.setup import Setup
from games.rules.house import MAX_LIMIT, MIN_SEATS

# A fit to the median lengths of simulated games between equal players with one deck: 330 cards for two seats,
# 1,500 for four and 10,000 for ten, or 600 for ten when nobody can slap back in.
DUEL_CARDS = 330
GROWTH = 2.15
GROWTH_WITHOUT_SLAP_IN = 0.37
MS_PER_CARD_BEYOND_PACE = 250  # rests, races and hesitation


def likely_minutes(setup: Setup, seats: int) -> int:
    rules = setup.rules
    growth = GROWTH if rules.slap_in and rules.patterns else GROWTH_WITHOUT_SLAP_IN
    # Cards change hands like a random walk, so twice the pack takes four times as long.
    cards = DUEL_CARDS * (max(seats, MIN_SEATS) / MIN_SEATS) ** growth * rules.decks**2
    ms = min(cards, rules.limit or MAX_LIMIT) * (setup.pace_ms + MS_PER_CARD_BEYOND_PACE)
    return max(1, round(float(ms) / 60_000))
