"""What everyone is shown of a tournament. The worker builds it once, and the web processes pass it on."""

import zlib
from collections import defaultdict
from datetime import datetime
from typing import Final, Literal

import msgspec
from django.core.cache import cache
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.live import facade
from games.matches.start import why_closed
from tournaments import arena, knockout
from tournaments.models import Entrant, Game, Tournament
from tournaments.state import Meeting, Person, State

PAGE: Final = 50  # rows of the standings
SHEET: Final = 10  # of an entrant's latest games
NEWS: Final = 30
LIVE: Final = 6
_KEPT: Final = 2  # seconds
_KEPT_SETTLED: Final = 30  # seconds, for a finished one. Only a new name or avatar can be missing from it.
_REPEATED: Final = 20  # seconds after which an unchanged board is sent again

Doing = Literal["ready", "playing", "busy", "paused", "out", "withdrawn", "removed"]


class Row(Struct):
    id: int
    name: str | None  # None once the account is deleted
    avatar: str
    guest: bool
    place: int
    points: int  # in a knockout, the games won
    games: int
    wins: int
    sheet: list[int]
    streak: bool
    doing: Doing
    table: str | None
    match: str | None
    program: bool = False


class Side(Struct):
    id: int
    name: str | None
    wins: int = 0
    program: bool = False


class Tie(Struct):
    sides: list[Side | None]
    winner: int | None
    forfeit: bool
    table: str | None
    match: str | None  # the latest that was played


class Live(Struct):
    table: str
    sides: list[Side]


class News(Struct):
    id: int
    kind: str
    name: str | None
    minutes: int


class Summary(Struct):
    """Times are ms since the epoch."""

    id: str
    name: str
    format: str
    status: str
    held: str | None  # why no games are being dealt: paused, maintenance or full
    starts_at: int | None
    started_at: int | None
    ends_at: int | None
    paused_at: int | None
    minutes: int
    entrants: int
    games: int  # that somebody won
    replays: int
    leaders: int  # who share first place
    news: News | None  # the latest
    rerun: str | None


class Shared(Struct):
    rounds: list[list[Tie]]
    third: Tie | None
    live: list[Live]  # the top game first
    news: list[News]  # newest first
    newest: list[Row]  # while people join, the latest who are past the first page


class Board(Struct):
    at: int  # when it was read
    summary: Summary
    shared: Shared
    standings: list[Row]
    unplaced: list[Row]  # removed, or not in the draw
    entrants: dict[int, int]  # by user


def ms(moment: datetime | None) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None


def build(state: State, read_at: datetime) -> Board:
    tournament, rows = state.tournament, _rows(state)
    standings = [rows.pop(entrant) for entrant in state.places]
    is_running = tournament.status == Tournament.Status.RUNNING
    is_finished = tournament.status == Tournament.Status.FINISHED
    reruns = Tournament.objects.filter(previous=tournament).values_list("id", flat=True)
    latest = tournament.announcements.order_by("-id").values_list("id", "kind", "entrant", "minutes")[:NEWS]
    names = {person.id: person.name for person in state.people.values()}
    programs = {person.id for person in state.people.values() if person.owner}
    news = [News(number, kind, names.get(entrant), minutes) for number, kind, entrant, minutes in latest]
    summary = Summary(
        id=tournament.id,
        name=tournament.name,
        format=tournament.format,
        status=tournament.status,
        held=("paused" if tournament.paused_at else why_closed()) if is_running else None,
        starts_at=ms(tournament.starts_at),
        started_at=ms(tournament.started_at),
        ends_at=ms(tournament.ends_at),
        paused_at=ms(tournament.paused_at),
        minutes=tournament.minutes,
        entrants=len(standings),
        games=sum(game.winner_id is not None for game in state.counted),
        replays=sum(game.outcome == Game.Outcome.PLAYED for game in state.games),
        leaders=sum(row.place == 1 for row in standings),
        news=news[0] if news else None,
        rerun=reruns.first() if is_finished else None,
    )
    top = sorted(state.in_play, key=lambda game: _interest(state, game))[:LIVE]
    shared = Shared(
        *_bracket(state),
        live=[
            Live(game.table, [Side(each, names[each], program=each in programs) for each in game.players])
            for game in top
            if game.table
        ],
        news=news,
        newest=[] if tournament.started_at else standings[PAGE:][-PAGE:],
    )
    users = {person.user_id: person.id for person in state.people.values() if person.user_id}
    return Board(ms(read_at) or 0, summary, shared, standings, list(rows.values()), users)


def _interest(state: State, game: Meeting) -> tuple[int, ...]:
    if state.bracket:
        return -game.round, game.number
    return tuple(sorted(state.places.get(each, len(state.people)) for each in game.players))


def _rows(state: State) -> dict[int, Row]:
    scores = {score.player: score for score in state.scores}
    undecided = (tie for tie in (state.bracket.ties if state.bracket else ()) if not tie.winner)
    still_in = {seed for tie in undecided for seed in tie.players}

    def doing(person: Person, game: Meeting | None) -> Doing:
        if person.state == Entrant.State.REMOVED:
            return "removed"
        if game:
            return "playing"
        if state.is_out(person) or (state.bracket and not person.seed):
            return "withdrawn"
        if state.bracket and person.seed not in still_in:
            return "out"
        return "paused" if state.is_paused(person) else "busy" if person.busy_since else "ready"

    def row(person: Person) -> Row:
        score, is_arena = scores.get(person.id) or arena.Score(person.id), state.tournament.is_arena
        last = state.latest.get(person.id)
        game = last if last and last.outcome == Game.Outcome.OPEN else None
        return Row(
            id=person.id,
            name=person.name,
            avatar=person.avatar,
            guest=bool(person.is_guest),
            place=state.places.get(person.id, 0),
            points=score.points if is_arena else len(score.beaten),
            games=len(score.sheet),
            wins=len(score.beaten),
            sheet=score.sheet[-SHEET:] if is_arena else [],
            streak=is_arena and score.is_on_streak,
            doing=doing(person, game),
            table=game.table if game else None,
            match=game.match_id if game else None,
            program=person.owner is not None,
        )

    return {person.id: row(person) for person in state.people.values()}


def _bracket(state: State) -> tuple[list[list[Tie]], Tie | None]:
    if state.bracket is None:
        return [], None
    games = defaultdict(list)
    for game in state.games:
        games[game.slot].append(game)

    def shown(tie: knockout.Tie) -> Tie:
        people = [state.seeded[seed] if seed else None for seed in tie.players]
        played = [game.match_id for game in games[tie.slot] if game.outcome == Game.Outcome.PLAYED]
        return Tie(
            sides=[
                Side(each.id, each.name, wins, each.owner is not None) if each else None
                for each, wins in zip(people, tie.wins, strict=True)
            ],
            winner=state.seeded[tie.winner].id if tie.winner else None,
            forfeit=any(game.outcome == Game.Outcome.FORFEIT for game in games[tie.slot]),
            table=next((game.table for game in games[tie.slot] if game.outcome == Game.Outcome.OPEN), None),
            match=played[-1] if played else None,
        )

    third = state.bracket.for_third
    return [list(map(shown, ties)) for ties in state.bracket.rounds], shown(third) if third else None


def channel(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def decode(message: bytes) -> Board:
    return msgspec.json.decode(message, type=Board)


def _key(tournament: Tournament) -> str:
    """The board's cache key. Joining and every other act alter it, so whoever acted sees the result."""
    return (
        f"{channel(tournament.id)}:{tournament.version}:{tournament.due_at and tournament.due_at.timestamp()}"
    )


def publish(tournament: Tournament, board: Board) -> None:
    """Caches the board, and publishes it unless an identical one was sent lately."""
    name, message = channel(board.summary.id), msgspec.json.encode(board)
    cache.set(_key(tournament), message, _KEPT)
    checksum = zlib.crc32(msgspec.json.encode(replace(board, at=0)))
    if cache.get(f"{name}:sent") != checksum:
        facade.publish({name: message})
        cache.set(f"{name}:sent", checksum, _REPEATED)


def read(tournament_id: str) -> Board | None:
    """Builds the board from the database, without the cache. None if the tournament is closed or unknown."""
    now, tournament = timezone.now(), Tournament.objects.filter(pk=tournament_id, is_closed=False).first()
    return build(State(tournament, now), now) if tournament else None


def recent(tournament: Tournament) -> Board:
    """The board from the cache if it is there, since a crowd may load hundreds of pages a second."""
    if message := cache.get(_key(tournament)):
        return decode(message)
    now = timezone.now()
    board = build(State(tournament, now), now)
    cache.add(_key(tournament), msgspec.json.encode(board), _KEPT if tournament.due_at else _KEPT_SETTLED)
    return board
