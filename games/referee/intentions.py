"""Playing bots' moves at the times that they chose, in the same races as people's."""

from collections.abc import Iterator
from functools import partial

from games.referee import slaps, turns
from games.referee.commands import Intend, Press
from games.referee.step import Alarm, Step
from games.referee.table import Intention, LiveMatch


def ask(step: Step, before: LiveMatch | None) -> None:
    """Put a question to the bots if this step laid a card, or gave one of them the turn."""
    match, seats = step.table.running, step.table.seats
    if not (before and match and match.in_play and any(seat.bot for seat in seats[: match.size])):
        return
    game = match.game
    turn_began = (game.turn, match.turn_began) != (before.game.turn, before.turn_began)
    if game.laid != before.game.laid or (turn_began and game.turn is not None and seats[game.turn].bot):
        match.bots_asked += 1
        match.bots_missed += match.awaits_bots
        match.awaits_bots = True


def intend(step: Step, command: Intend) -> None:
    """Plans for a card that is gone are dropped. One that is already overdue is played, and scored, now."""
    match = step.table.running
    if not match or not match.in_play or match.id != command.match:
        return
    if command.card != match.game.laid:
        return
    match.awaits_bots = False  # also if someone was quick enough to take the pile first
    if command.pile != match.game.piles:
        return
    for plan in command.plans:
        if plan.move == "flip":
            since = match.turn_began
        elif match.top:
            since = match.top.at
        else:
            continue
        held = any(
            (other.seat, other.move, other.pile, other.card)
            == (plan.seat, plan.move, command.pile, command.card)
            for other in match.intentions
        )
        if step.table.seats[plan.seat].bot and not held:
            # An earlier flip would only wait for the pace, and cost a commit that changes nothing in view.
            at = max(since + plan.after, step.now, match.pace_ends if plan.move == "flip" else 0)
            match.intentions += (Intention(at, plan.seat, plan.move, command.pile, command.card, plan.lot),)


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    for intention in match.intentions:
        yield intention.at, partial(_play, step, match, intention)


def _play(step: Step, match: LiveMatch, intention: Intention) -> None:
    match.intentions = tuple(other for other in match.intentions if other is not intention)
    game = match.game
    if intention.move == "flip":
        if (intention.seat, intention.pile, intention.card) == (game.turn, game.piles, game.laid):
            turns.wait_to_flip(step, match, auto=False)
        return
    for card in match.cards:
        if card.number == intention.card:
            reaction = intention.at - card.at
            slaps.judge(step, match, intention.seat, Press(card.number, reaction, reaction, 0, intention.lot))
