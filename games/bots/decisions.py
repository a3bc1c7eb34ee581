"""What the bots at a table decide to do about what they see."""

import random
from collections.abc import Iterator, Sequence

from games.bots.habits import Habit, Moment
from games.bots.levels import LEVELS, Level
from games.referee.commands import Plan
from games.referee.public import View
from games.rules.cards import CHANCES, Card
from games.rules.patterns import Pattern, patterns_on

# How much longer than a pair each pattern takes to see.
EFFORT: dict[Pattern, float] = {
    "joker": 0.9,
    "pair": 1.0,
    "marriage": 1.04,
    "affair": 1.06,
    "sandwich": 1.12,
    "divorce": 1.16,
    "tens": 1.2,
    "flush": 1.2,
    "top_bottom": 1.22,
    "hoagie": 1.25,
    "run": 1.3,
}
# People's reactions are ex-Gaussian: a bell with a slow tail. Both are shares of the mean.
SPREAD = 0.12
TAIL = 0.22
QUICKEST = 150  # ms
OPENING = Moment()
PLAIN = Habit()


def reaction(mean: float, rng: random.Random) -> int:
    drawn = rng.gauss(mean * (1 - TAIL), mean * SPREAD) + rng.expovariate(1 / (mean * TAIL))
    return max(QUICKEST, round(drawn))


def slap_time(
    level: Level,
    pile: Sequence[Card],
    allowed: Sequence[Pattern],
    rng: random.Random,
    moment: Moment = OPENING,
) -> int | None:
    """When the bot slaps the card just laid, rightly or wrongly, or None if it does not."""
    habit = level.habit
    may_gamble = allowed and habit.gambles_after_queen and len(pile) > 1 and pile[-2][0] == "Q"
    if may_gamble and rng.random() < habit.gambles_after_queen:
        return QUICKEST
    if patterns := patterns_on(pile, allowed):
        seen = [pattern for pattern in patterns if pattern != habit.blind_to]
        if not seen:
            return None
        effort = min(EFFORT[pattern] * habit.by_pattern.get(pattern, 1) for pattern in seen)
        if rng.random() < level.misses * habit.times_the_misses * effort:
            return None
        return reaction(level.reaction * effort * habit.slowness(len(pile), moment), rng)
    if allowed and is_near_miss(pile) and rng.random() < level.blunders * habit.times_the_blunders:
        return reaction(level.reaction, rng)
    return None


def is_near_miss(pile: Sequence[Card]) -> bool:
    """Two face cards together, or a rank that was seen three cards ago."""
    ranks = [card[0] for card in pile[-4:]]
    two_faces = len(ranks) > 1 and ranks[-1] in CHANCES and ranks[-2] in CHANCES
    return two_faces or (len(ranks) == 4 and ranks[0] == ranks[-1])


def flip_time(pace_ms: int, rng: random.Random, slap: int | None = None, habit: Habit = PLAIN) -> int:
    """An uneven rhythm around the table's pace. One hand does both, so the bot's own slap comes first."""
    return max(round(pace_ms * rng.lognormvariate(0, habit.flip_spread)), slap or 0)


def plans(view: View, rng: random.Random, *, new_card: bool) -> Iterator[Plan]:
    assert view.match is not None
    board, setup = view.match.board, view.room.setup
    for number, seat in enumerate(view.room.seats[: len(board.counts)]):
        if seat.bot is None:
            continue
        level, slap = LEVELS[seat.bot], None
        if new_card and number not in board.out:
            moment = Moment.of(number, board.laid, board.points or board.counts, board.challenger)
            slap = slap_time(level, board.pile, setup.rules.patterns, rng, moment)
        if slap is not None:
            yield Plan(number, "slap", slap, rng.getrandbits(31))
        if number == board.turn:
            yield Plan(number, "flip", flip_time(setup.pace_ms, rng, slap, level.habit))
