"""The one filter between a table and what a viewer is shown."""

from games.referee import timing
from games.referee.length import likely_minutes, minutes_by_length
from games.referee.public import Board, MatchView, Presence, Room, ScreenView, SeatView, State, View
from games.referee.setup import Setup
from games.referee.table import LiveMatch, Seat, Table


def view(table: Table) -> View:
    """What anyone may see: players, watchers and bots all get the same."""
    match = table.match
    shown = _match(match, table.setup) if match else None
    return View(table.code, table.kind, _state(match), table.seq, room(table), shown, table.policy)


def _match(match: LiveMatch, setup: Setup) -> MatchView:
    return MatchView(
        match.id,
        board(match, setup),
        match.countdown,
        match.taking,
        match.ending,
        match.results,
        match.paused_until,
    )


def _state(match: LiveMatch | None) -> State:
    if match and match.ending:
        return "over"
    return "playing" if match and match.started else "waiting"


def board(match: LiveMatch, setup: Setup) -> Board:
    game = match.game
    turn, due = (None, None) if match.ending else (game.turn, game.due)
    return Board(
        laid=game.laid,
        piles=game.piles,
        pile=game.pile,
        burned=len(game.burned),
        counts=tuple(map(len, game.hands)),
        turn=turn,
        turn_ends=match.turn_began + setup.turn_ms if match.in_play and turn is not None else None,
        due=due,
        challenger=game.challenger,
        chances=game.chances,
        strikes=game.strikes,
        out=tuple(filter(game.is_out, range(match.size))),
        left=game.left,
        points=game.points,
    )


def room(table: Table) -> Room:
    seats = tuple(
        SeatView(
            seat.player,
            seat.name,
            seat.bot,
            seat.rating,
            seat.wins,
            presence(seat),
            seat.handicap,
            seat.median,
            seat.avatar,
            seat.colour,
            seat.is_local,
            seat.is_program,
        )
        for seat in table.seats
    )
    return Room(
        host=table.host,
        setup=table.setup,
        seats=seats,
        starting=table.starting is not None,
        minutes=likely_minutes(table.setup, len(seats)),
        owner=table.owner or table.host,
        removed=table.removed,
        locked=table.locked,
        may_return=table.may_return() if table.locked else (),
        lengths=minutes_by_length(table.setup, len(seats)) if not table.policy.fixed_seats else {},
        listed=table.listed,
        kept=table.kept,
        screen=ScreenView(table.screen.is_shared, table.screen.state) if table.screen else None,
        auto_flip=table.auto_flip,
    )


def presence(seat: Seat) -> Presence:
    return Presence(
        connected=seat.socket is not None or (seat.bot is not None and not seat.gone),
        away=seat.away_since is not None,
        gone=seat.gone,
        round_trip=seat.round_trip,
        lagging=seat.round_trip > timing.ALLOWANCE_CAP,
    )
