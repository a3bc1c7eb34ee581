"""The life of a card: whose turn it is, when a flip is laid, when the pile moves on."""

from collections.abc import Iterator
from functools import partial

from games.referee import presence, timing
from games.referee.commands import Flip
from games.referee.events import CardLaid, PileTaken
from games.referee.public import ScoredSlap, Taking
from games.referee.refusal import Refused
from games.referee.step import Alarm, Step
from games.referee.table import LaidCard, LiveMatch, WaitingFlip
from games.referee.transit import ends, longest

# An older card's window ended longer ago than any allowance can make up for.
CARDS_KEPT = 4

transit = longest  # released under this name


def flip(step: Step, command: Flip) -> None:
    if not (found := step.player(command.socket, command.match, command.seat)):
        return
    match, seat = found
    game = match.game
    if command.card > game.laid or command.pile > game.piles:
        raise Refused("no_such_card", "The game has not reached that card.")
    if (command.pile, command.card) != (game.piles, game.laid) or game.turn is None:
        return
    if seat != game.turn:
        raise Refused("not_your_turn", f"It is the turn of seat {game.turn}, and yours is seat {seat}.")
    if not command.auto:
        presence.acted(step, seat)
    elif match.in_play and match.flip is None:
        sitter = step.table.seats[seat]
        if sitter.auto_flips >= timing.AUTO_FLIPS:
            return  # their turns now run out, like those of anyone who is away
        sitter.auto_flips += 1
    if match.in_play:
        wait_to_flip(step, match, auto=False)


def wait_to_flip(step: Step, match: LiveMatch, *, auto: bool) -> None:
    """Hold the flip of the seat whose turn it is until the top card has had its time."""
    if match.flip is None:
        match.flip = WaitingFlip(step.now, auto)
        _end_window(step, match)


def begin_turn(step: Step, match: LiveMatch) -> None:
    """Start the wait for the next move, after the turn was given or the pile fell due."""
    match.turn_began, match.flip = step.now, None
    if match.game.due is not None:
        _end_window(step, match)
    elif match.top:
        match.top.window = None


def _end_window(step: Step, match: LiveMatch) -> None:
    if match.top:
        match.top.window = max(match.pace_ends, step.now) - match.top.at


def alarms(step: Step, match: LiveMatch) -> Iterator[Alarm]:
    game, table = match.game, step.table
    if game.turn is not None and match.flip is None:
        seat = table.seats[game.turn]
        if table.auto_flip or seat.gone or seat.away_since is not None or game.turn in game.left:
            yield match.turn_began, partial(wait_to_flip, step, match, auto=True)
        else:
            yield match.turn_began + table.setup.turn_ms, partial(_time_out, step, match, game.turn)
    elif game.places is None and not match.race:
        window_ends = max(match.pace_ends, match.flip.at if match.flip else match.turn_began)
        contested = game.due is not None or (match.top and match.top.patterns)
        due = ends(step, match, window_ends) if contested else None
        yield due or window_ends, partial(_lay if game.due is None else _collect, step, match)


def _time_out(step: Step, match: LiveMatch, seat: int) -> None:
    wait_to_flip(step, match, auto=True)
    presence.missed_turn(step, seat)


def _lay(step: Step, match: LiveMatch) -> None:
    seat, flipped = match.game.turn, match.flip
    assert seat is not None
    assert flipped is not None
    missed = bool(match.game.patterns())
    if match.top:
        match.top.place = "covered"
    match.game = game = match.game.flip()
    slappers = tuple(filter(game.may_slap, range(match.size)))
    card = LaidCard(game.laid, step.now, game.patterns(), missed, slappers)
    match.cards = (*match.cards[1 - CARDS_KEPT :], card)
    match.pace_ends = step.now + step.table.setup.pace_ms
    begin_turn(step, match)
    step.emit(CardLaid(seat, flipped.auto, step.board(match)))


def _collect(step: Step, match: LiveMatch) -> None:
    assert match.game.due is not None
    give_pile(step, match, match.game.due, ())


def give_pile(step: Step, match: LiveMatch, seat: int, slaps: tuple[ScoredSlap, ...]) -> None:
    """The seat takes the pile: by the first of these slaps or, with none, because it was due."""
    before = match.game
    match.game = before.slap(seat) if slaps else before.collect()
    match.taking = Taking(
        seat=seat,
        cause="slap" if slaps else "unopposed" if before.challenger is None else "challenge",
        card=before.laid,
        pile=before.pile,
        burned=len(before.burned) - len(match.game.burned),
        patterns=before.patterns() if slaps else (),
        slaps=slaps,
    )
    for card in match.cards:
        card.place = "taken"
    match.race, match.races = (), match.races + bool(slaps)
    match.taken_at = step.now
    match.pace_ends = step.now + step.table.setup.pace_ms
    begin_turn(step, match)
    step.emit(PileTaken(match.taking, step.board(match)))
