"""A tournament as read at one moment, with the standings or the bracket that follow from its games."""

from bisect import bisect_left
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import Final, NamedTuple

from django.db.models import Case, F, When

from accounts.preferences import chosen_avatar
from tournaments import arena, knockout
from tournaments.models import Entrant, Game, Tournament

Outcome = Game.Outcome
_RESULTS: Final = {Outcome.PLAYED, Outcome.FORFEIT, Outcome.DECIDED}


# Tuples, since a large arena is read twice a second and model instances are slow to make.
class Person(NamedTuple):
    id: int
    user_id: int | None
    alias: str
    state: str
    ready_at: datetime
    seed: int | None
    busy_since: datetime | None
    is_left_over: bool
    times_left_over: int
    username: str | None
    is_guest: bool | None
    owner: int | None  # of a program
    is_active: bool | None
    banned_until: datetime | None
    chosen_avatar: object

    @property
    def name(self) -> str | None:
        return self.alias or self.username

    @property
    def avatar(self) -> str:
        return chosen_avatar(self.user_id, self.chosen_avatar) if self.user_id else ""


class Meeting(NamedTuple):
    id: int
    match_id: str | None
    one_id: int
    two_id: int
    round: int
    number: int
    outcome: str
    winner_id: int | None
    loser_left: bool
    is_called: bool
    ended_at: datetime | None
    table: str | None  # while its match is in play

    @property
    def players(self) -> tuple[int, int]:
        return self.one_id, self.two_id

    @property
    def slot(self) -> knockout.Slot:
        return knockout.Slot(self.round, self.number)

    def opponent_of(self, entrant: int) -> int:
        return self.two_id if entrant == self.one_id else self.one_id


class State:
    """A snapshot of a tournament's entrants and games.

    Pass a tournament that has just been read, so that a later change shows as a different `version`.
    """

    def __init__(self, tournament: Tournament, now: datetime) -> None:
        self.tournament, self.now = tournament, now
        table = Case(When(match__status="open", then=F("match__table_code")))
        games = tournament.games.order_by("id").values_list(*Meeting._fields[:-1], table)
        self.games = list(map(Meeting._make, games))
        # Read second, so that every game's players are among them.
        of_user = ("username", "is_guest", "owner", "is_active", "banned_until", "preferences__avatar")
        fields = (*Person._fields[: -len(of_user)], *(f"user__{name}" for name in of_user))
        entrants = tournament.entrants.order_by("id").values_list(*fields)
        self.people = {person.id: person for person in map(Person._make, entrants)}

    def is_out(self, person: Person) -> bool:
        """They are to have no more games."""
        is_banned = person.banned_until is not None and person.banned_until > self.now
        has_gone = person.state in (Entrant.State.REMOVED, Entrant.State.WITHDRAWN)
        return has_gone or is_banned or not person.is_active

    def is_paused(self, person: Person) -> bool:
        """In an arena, missing or leaving a game pauses you too."""
        last = self.latest.get(person.id)
        has_missed = (
            last and (last.outcome == Outcome.FORFEIT or last.loser_left) and last.winner_id != person.id
        )
        is_away = bool(has_missed and last and last.ended_at and last.ended_at > person.ready_at)
        return self.tournament.is_arena and (person.state == Entrant.State.PAUSED or is_away)

    @cached_property
    def latest(self) -> dict[int, Meeting]:
        return {player: game for game in self.games for player in game.players}

    @cached_property
    def in_play(self) -> list[Meeting]:
        return [game for game in self.games if game.outcome == Outcome.OPEN]

    @cached_property
    def counted(self) -> list[Meeting]:
        """The games whose results count. In an unpaused arena, they must have ended by `ends_at`."""
        bell = self.tournament.ends_at if self.tournament.is_arena and not self.tournament.paused_at else None
        return [
            game
            for game in self.games
            if game.outcome in _RESULTS and not (bell and game.ended_at and game.ended_at > bell)
        ]

    @cached_property
    def scores(self) -> list[arena.Score]:
        """Best first, in an arena. Those who beat someone who was then removed keep their points."""
        # In a knockout, a forfeit settles a tie and is no game.
        games = (game for game in self.counted if self.tournament.is_arena or game.outcome != Outcome.FORFEIT)
        scores = arena.standings(self.people, (arena.Game(game.players, game.winner_id) for game in games))
        return [score for score in scores if self.people[score.player].state != Entrant.State.REMOVED]

    @cached_property
    def seeded(self) -> dict[int, Person]:
        return {person.seed: person for person in self.people.values() if person.seed}

    @cached_property
    def bracket(self) -> knockout.Bracket | None:
        """A knockout's, once it has been drawn."""
        if not self.seeded:
            return None
        results = defaultdict(list)
        for game in self.counted:
            seeds = {each: self.people[each].seed or 0 for each in game.players}
            if game.winner_id:
                result = knockout.Result(seeds[game.winner_id], game.outcome == Outcome.FORFEIT)
            else:
                result = knockout.forfeit((seeds[game.one_id], seeds[game.two_id]), set(seeds.values()))
            results[game.slot].append(result)
        terms = self.tournament
        return knockout.bracket(len(self.seeded), results, best_of=terms.best_of, for_third=terms.third_place)

    @cached_property
    def places(self) -> dict[int, int]:
        """By entrant, best first. The removed have none. Before the start, it is the order of joining."""
        if self.bracket is None:
            return {score.player: place for place, score in enumerate(self.scores, 1)}
        reached = sorted((place, seed) for seed, place in self.bracket.places().items())
        kept = [(place, seed) for place, seed in reached if self.seeded[seed].state != Entrant.State.REMOVED]
        return {self.seeded[seed].id: bisect_left(kept, (place, 0)) + 1 for place, seed in kept}
