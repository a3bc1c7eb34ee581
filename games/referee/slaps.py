"""What comes of a slap: a place in the race, a penalty, or nothing."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from games.referee import presence, scoring, timing, transit, turns
from games.referee.commands import Press, Slap
from games.referee.events import FalseSlap, LateSlap, TooSlow
from games.referee.public import ScoredSlap
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import Entry, LiveMatch


def slap(step: Step, command: Slap) -> None:
    if not (found := step.player(command.socket, command.match, command.seat)):
        return
    match, seat = found
    if command.press.card > match.game.laid:
        raise Refused("no_such_card", f"Card {command.press.card} has not been laid.")
    if judge(step, match, seat, command.press):
        presence.acted(step, seat)


def judge(step: Step, match: LiveMatch, seat: int, press: Press) -> bool:
    """Judge the first press of a seat on a recent card. Returns False for any other, which is free."""
    card = next((card for card in match.cards if card.number == press.card), None)
    if card is None or seat in card.pressed or seat not in card.slappers:
        return False
    if card.place != "taken" and match.game.is_out(seat):
        return False
    if step.table.seats[seat].is_program:
        least = min(step.table.setup.least_reaction, step.table.setup.pace_ms)
        elapsed = step.now - card.at if press.elapsed is None else press.elapsed
        press = replace(press, reaction=max(press.reaction, least), elapsed=max(elapsed, least))
    # A copy of a spilled slap arrives later and so scores higher. Its claim gives it away.
    if seat in card.spilled and press.reaction < timing.SPILL_OVER:
        return False
    scored = scoring.score(seat, press, card, step.now, step.table.seats[seat].handicap)
    if card.after_miss and scored.score < timing.SPILL_OVER:
        card.spilled += (seat,)
        step.emit(TooSlow(scored, "missed_pattern"))
        return True
    card.pressed += (seat,)
    if card.window is not None and scored.score > card.window:
        step.emit(TooSlow(scored, "window"))
    elif card.place == "top" and card.patterns:
        match.race += (Entry(scored, press.lot),)
    elif card.place != "taken" and not card.patterns:
        _penalise(step, match, scored, covered=card.place == "covered")
    elif not _join_verdict(step, match, scored):
        step.emit(TooSlow(scored, "gone"))
    return True


def _penalise(step: Step, match: LiveMatch, scored: ScoredSlap, *, covered: bool) -> None:
    before, seat = match.game, scored.seat
    match.game = game = before.penalise(seat) if covered else before.slap(seat)
    if (game.turn, game.due) != (before.turn, before.due):
        turns.begin_turn(step, match)
    burned = len(game.burned) - len(before.burned)
    step.emit(FalseSlap(scored, burned, not before.hands[seat], covered, step.board(match)))
    drop_entries_out_of_play(match)


def _join_verdict(step: Step, match: LiveMatch, scored: ScoredSlap) -> bool:
    taking = match.taking
    if not taking or not taking.slaps or taking.card != scored.card:
        return False
    if step.now - match.taken_at > timing.LATE_SLAPS:
        return False
    match.taking = replace(taking, slaps=(*taking.slaps, scored))
    step.emit(LateSlap(scored))
    return True


def drop_entries_out_of_play(match: LiveMatch) -> None:
    match.race = tuple(entry for entry in match.race if match.game.may_slap(entry.slap.seat))


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    if match.race and match.top:
        best = min(entry.slap.total for entry in match.race)
        yield transit.ends(step, match, match.top.at + best) or step.now, partial(close_race, step, match)


def close_race(step: Step, match: LiveMatch) -> None:
    entries = sorted(match.race, key=lambda entry: (entry.slap.total, entry.lot))
    turns.give_pile(step, match, entries[0].slap.seat, tuple(entry.slap for entry in entries))
