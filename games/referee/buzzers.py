"""Slaps from phones that never draw a card. They are timed from the frame of the table's screen."""

from games.referee import presence, scoring, slaps, timing
from games.referee.commands import Buzz, Press
from games.referee.refusal import Refused
from games.referee.step import Step
from games.referee.table import EarlyBuzz, LaidCard, LiveMatch


def buzz(step: Step, command: Buzz) -> None:
    if not (found := step.player(command.socket, command.match)):
        return
    if step.table.screen is None or step.table.is_shared:
        raise Refused("no_screen", "This table has no screen to watch: send `slap`.")
    match, seat = found
    arrived_at = scoring.unstalled(
        command.arrived_at, command.pressed_at, command.round_trip, command.stalled
    )
    press = EarlyBuzz(seat, command.pressed_at, arrived_at, command.round_trip, command.lot, command.trips)
    top = match.top
    if top is None or top.shown_at is not None:
        _judge(step, match, press)
    elif all(other.seat != seat for other in top.early):
        top.early += (press,)  # only the screen knows which card it was showing


def judge_early(step: Step, match: LiveMatch, card: LaidCard) -> None:
    early, card.early = card.early, ()
    for press in early:
        _judge(step, match, press)


def _judge(step: Step, match: LiveMatch, press: EarlyBuzz) -> None:
    """The press belongs to the card that the screen showed then, as far as its time can be believed."""
    believed = scoring.clamp(press.pressed_at, press.arrived_at, press.round_trip)
    shown = [card for card in match.cards if card.shown_at is not None and card.shown_at <= believed]
    if not shown:
        return
    began = shown[-1].at + shown[-1].screen_lag
    reaction = min(max(press.pressed_at - began, 0), timing.LONGEST_REACTION)
    timed = Press(
        shown[-1].number, reaction, press.arrived_at - began, press.round_trip, press.lot, trips=press.trips
    )
    if slaps.judge(step, match, press.seat, timed):
        presence.acted(step, press.seat)
