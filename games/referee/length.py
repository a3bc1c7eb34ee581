"""The lengths that a game can be given, and a rough guess at how long it will take."""

from msgspec.structs import replace

from games.referee.setup import Pace, Setup
from games.rules.house import CLASSIC, MAX_LIMIT, MIN_SEATS, SPRINT

FIVE_MINUTES: dict[Pace, int] = {"relaxed": 200, "normal": 300, "blitz": 400}  # cards
# The penalty goes with the length, since Classic's would let a blind slapper win a Sprint.
_SET_BY_LENGTH = ("target", "limit", "burn", "win_back")

# A fit to the median lengths of simulated games between equal players with one deck: 330 cards for two seats,
# 1,500 for four and 10,000 for ten, or 600 for ten when nobody can slap back in.
DUEL_CARDS = 330
GROWTH = 2.15
GROWTH_WITHOUT_SLAP_IN = 0.37
# With a target, each point takes a duel 15 cards under the usual four patterns. More seats share the points.
CARDS_A_POINT = 15
GROWTH_WITH_TARGET = 0.78
MS_PER_CARD_BEYOND_PACE = 250  # rests, races and hesitation


def likely_minutes(setup: Setup, seats: int) -> int:
    rules = setup.rules
    growth = GROWTH if rules.slap_in and rules.patterns else GROWTH_WITHOUT_SLAP_IN
    # Cards change hands like a random walk, so twice the pack takes four times as long.
    cards = DUEL_CARDS * (max(seats, MIN_SEATS) / MIN_SEATS) ** growth * rules.decks**2
    if rules.target and rules.patterns:
        rarity = (len(CLASSIC.patterns) / len(rules.patterns)) ** 0.4
        sharing = (max(seats, MIN_SEATS) / MIN_SEATS) ** GROWTH_WITH_TARGET
        cards = min(cards, rules.target * CARDS_A_POINT * rarity * sharing)
    ms = min(cards, rules.limit or MAX_LIMIT) * (setup.pace_ms + MS_PER_CARD_BEYOND_PACE)
    return max(1, round(float(ms) / 60_000))


def lengths(pace: Pace) -> dict[str, dict[str, object]]:
    """For each length, the house rules that it sets. It leaves the others as they are."""
    presets = {"sprint": SPRINT, "five": replace(CLASSIC, limit=FIVE_MINUTES[pace]), "full": CLASSIC}
    return {name: {rule: getattr(rules, rule) for rule in _SET_BY_LENGTH} for name, rules in presets.items()}


def by_length(setup: Setup) -> dict[str, Setup]:
    return {
        name: replace(setup, rules=replace(setup.rules, **rules))
        for name, rules in lengths(setup.pace).items()
    }


def minutes_by_length(setup: Setup, seats: int) -> dict[str, int]:
    return {name: likely_minutes(each, seats) for name, each in by_length(setup).items()}
