"""Finds a running tournament's next games, and deals them.

It plans from a `State`, with no lock held. The plan is saved in the transaction that claims the players, and
only if the tournament's version is still the one that was read. So two workers cannot both deal it.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F

from games.ladder.entries import shown_ratings
from games.matches import claims
from games.matches.start import Draft, Lineup, Player, start_matches
from games.models import Match, MatchPlayer
from tournaments import arena, knockout, results
from tournaments.models import Entrant, Game, Tournament
from tournaments.state import Person, State

BUSY_WAIT: Final = timedelta(minutes=5)  # for a knockout's player who is in another game
# These are multiples of COUNTDOWN_MS: the rest between an arena's games, the longer rest in a knockout, and
# the least time that an arena must have left for a new game.
ARENA_REST, KNOCKOUT_REST, SHORTEST_GAME = 1, 3, 3


class Pair(NamedTuple):
    one: Person
    two: Person
    slot: knockout.Slot = knockout.Slot(0, 0)

    def game(self, tournament: Tournament, **fields: object) -> Game:
        where = self.slot._asdict()
        return Game(tournament=tournament, one_id=self.one.id, two_id=self.two.id, **where, **fields)


def next_games(state: State) -> bool:
    """Returns whether it changed anything."""
    return _pair_arena(state) if state.tournament.is_arena else _pair_knockout(state)


def _countdowns(count: int) -> timedelta:
    return timedelta(milliseconds=count * settings.COUNTDOWN_MS)


def _free_at(state: State, person: Person, rest: int) -> datetime | None:
    """When this entrant's rest ends, or None while they are still in one of the tournament's games."""
    since = max(person.ready_at, state.tournament.started_at or person.ready_at)
    if (last := state.latest.get(person.id)) is None:
        return since
    return None if last.table or not last.ended_at else max(since, last.ended_at + _countdowns(rest))


def _is_free(state: State, person: Person, rest: int) -> bool:
    at = _free_at(state, person, rest)
    return at is not None and at <= state.now


def _busy(people: Collection[Person]) -> set[int]:
    """Those who are in some other game."""
    by_user = {person.user_id: person.id for person in people}
    claimed = MatchPlayer.objects.filter(user__in=by_user, is_open=True).values_list("user", flat=True)
    return {by_user[user] for user in claimed if claims.current_table(user)}


def _pair_arena(state: State) -> bool:
    if state.tournament.ends_at and state.tournament.ends_at - state.now < _countdowns(SHORTEST_GAME):
        return False
    ranked = (state.people[score.player] for score in state.scores)
    willing = [person for person in ranked if not (state.is_out(person) or state.is_paused(person))]
    rested = [person for person in willing if _is_free(state, person, ARENA_REST)]
    busy = _busy(rested)
    met = {player: game.opponent_of(player) for game in state.counted for player in game.players}
    free = {
        person.id: arena.Free(
            person.id,
            (state.now - (_free_at(state, person, ARENA_REST) or state.now)).total_seconds(),
            met.get(person.id),
            person.is_left_over,
            person.times_left_over,
        )
        for person in rested
        if person.id not in busy
    }
    pairing = arena.pair(list(free.values()), are_others_playing=len(rested) < len(willing))
    # A full server deals only some, and those should be the ones who have waited longest.
    pairs = sorted(pairing.pairs, key=lambda pair: -max(free[each].waited for each in pair))
    return _deal(state, [Pair(state.people[one], state.people[two]) for one, two in pairs], pairing.left_over)


def _pair_knockout(state: State) -> bool:
    assert state.bracket is not None
    playing = {game.slot for game in state.in_play}
    waiting = [
        Pair(state.seeded[tie.players[0] or 0], state.seeded[tie.players[1] or 0], tie.slot)
        for tie in state.bracket.ties
        if tie.needs_game and tie.slot not in playing
    ]
    due = [pair for pair in waiting if all(_is_free(state, each, KNOCKOUT_REST) for each in pair[:2])]
    people = [person for pair in due for person in (pair.one, pair.two)]
    busy = _busy(people)
    if newly_busy := [each for each in busy if not state.people[each].busy_since]:
        Entrant.objects.filter(id__in=newly_busy).update(busy_since=state.now)
    absent = {each for each in busy if (state.people[each].busy_since or state.now) <= state.now - BUSY_WAIT}
    absent |= {person.id for person in state.seeded.values() if state.is_out(person)}
    if walkovers := [pair for pair in waiting if absent & {pair.one.id, pair.two.id}]:
        return _forfeit(state, walkovers, absent)
    return _deal(state, [pair for pair in due if not busy & {pair.one.id, pair.two.id}])


def _claim(tournament: Tournament) -> bool:
    unchanged = Tournament.objects.filter(pk=tournament.pk, version=tournament.version)
    return bool(unchanged.update(version=F("version") + 1))


@transaction.atomic
def _forfeit(state: State, pairs: Sequence[Pair], absent: set[int]) -> bool:
    if _claim(state.tournament):
        Game.objects.bulk_create(
            pair.game(
                state.tournament,
                outcome=Game.Outcome.FORFEIT,
                winner_id=next((each.id for each in (pair.one, pair.two) if each.id not in absent), None),
                ended_at=state.now,
            )
            for pair in pairs
        )
    return True


def _deal(state: State, pairs: Sequence[Pair], left_over: int | None = None) -> bool:
    if not pairs:
        return False
    tournament = state.tournament
    by_user = {person.user_id or 0: pair for pair in pairs for person in (pair.one, pair.two)}
    shown = shown_ratings(tournament.pool, list(by_user)) if tournament.rated else {}

    def reserve(drafts: Sequence[Draft]) -> Sequence[Draft]:
        if not _claim(tournament):
            return []
        paused = set(tournament.entrants.exclude(state=Entrant.State.IN).values_list("user", flat=True))
        drafts = [draft for draft in drafts if paused.isdisjoint(seat.user_id for seat in draft.seats)]
        games = [
            by_user[seats[0].user_id or 0].game(tournament, match_id=match.id) for match, seats in drafts
        ]
        Game.objects.bulk_create(games)
        dealt = [entrant for game in games for entrant in (game.one_id, game.two_id)]
        Entrant.objects.filter(id__in=dealt).update(is_left_over=False, busy_since=None)
        if left_over:
            odd_one = Entrant.objects.filter(id=left_over, is_left_over=False)
            odd_one.update(is_left_over=True, times_left_over=F("times_left_over") + 1)
        return drafts

    def player(person: Person) -> Player:
        return Player(person.user_id, rating=shown.get(person.user_id or 0), alias=person.alias)

    setup, pool = tournament.setup, tournament.pool if tournament.rated else ""
    lineups = [Lineup([player(pair.one), player(pair.two)], setup, pool) for pair in pairs]
    started = start_matches(results.source_of(tournament), lineups, reserve)
    matches = [each.id for each in started if isinstance(each, Match)]
    return bool(matches and Game.objects.filter(match__in=matches).update(is_called=True))
