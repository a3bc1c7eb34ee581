"""What an organiser does. Each act is safe to repeat, and is announced. A refusal is a ValidationError."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Final

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names, notices
from accounts.models import User
from games.moderation import locks, rights
from tournaments import entries, lifecycle
from tournaments.models import MOST_MINUTES, NAME_LENGTH, Announcement, Entrant, Game, Tournament

MOST_UNFINISHED: Final = 10  # for one organiser
_SETTINGS: Final = (
    "name",
    "format",
    "length",
    "rated",
    "minutes",
    "is_public",
    "best_of",
    "seeding",
    "third_place",
    "admits_programs",
)

Kind, Status = Announcement.Kind, Tournament.Status

ENTERED: Final = notices.register(
    notices.Kind(
        "entered_again",
        lambda data: _("A tournament that you played in is being run again, and you are in it."),
        lambda data: reverse("tournament", args=[data["tournament"]]),
    )
)


def valid_name(name: str) -> str:
    """A tournament's, as it is stored."""
    name = names.tidy(name)
    if len(name) > NAME_LENGTH:
        raise ValidationError(_("A name can have at most %(limit)d characters.") % {"limit": NAME_LENGTH})
    kinds = "".join(unicodedata.category(each)[0] for each in name.replace("\N{ZERO WIDTH JOINER}", ""))
    if "C" in kinds or "MMMMM" in kinds:
        raise ValidationError(_("That name has characters that cannot be shown."))
    if not any(map(str.isalnum, name)):
        raise ValidationError(_("A name needs a letter or a digit."))
    names.check_words(name)
    return name


def valid_start(at: datetime) -> datetime:
    """The minute that is going by still counts."""
    now = timezone.now()
    if at < now - timedelta(minutes=1):
        raise ValidationError(_("That time has passed."))
    if at > now + lifecycle.LONGEST_WAIT:
        raise ValidationError(_("Choose a time within the next 30 days."))
    return max(at, now)


def check_programs(*, rated: bool, admits_programs: bool) -> None:
    if rated and admits_programs:
        raise ValidationError(_("A game with a program is never rated."))


def may_run(user: User | AnonymousUser, tournament: Tournament) -> bool:
    """Moderators run those that have no organiser."""
    if not isinstance(user, User) or user.is_banned:
        return False
    if tournament.organiser_id is None:
        return user.has_perm("tournaments.moderate_tournament")
    return tournament.organiser_id == user.pk


@transaction.atomic
def create(user: User, tournament: Tournament) -> Tournament:
    """Returns the one that has its id already, if there is one."""
    rights.require(not (user.is_guest or user.is_banned) and locks.lock_user(user) is not None)
    if made := user.tournaments.filter(pk=tournament.pk).first():
        return made
    if user.tournaments.exclude(status=Status.FINISHED).count() >= MOST_UNFINISHED:
        message = _("You have %(most)s tournaments that are not over. End one first.")
        raise ValidationError(message % {"most": MOST_UNFINISHED})
    tournament.organiser = user
    return lifecycle.open_new(tournament)


@contextmanager
def _unfinished(tournament_id: str) -> Iterator[Tournament]:
    with lifecycle.changing(tournament_id) as tournament:
        has_rung = tournament.ends_at and not tournament.paused_at and tournament.ends_at <= timezone.now()
        if tournament.status == Status.FINISHED or has_rung:
            raise ValidationError(_("This tournament is over."))
        yield tournament


def _entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    if entrant := tournament.entrants.filter(pk=entrant_id).first():
        return entrant
    raise ValidationError(_("That player has left the tournament."))


def start(tournament_id: str) -> None:
    with _unfinished(tournament_id) as tournament:
        lifecycle.start(tournament, timezone.now())


def pause(tournament_id: str) -> None:
    with _unfinished(tournament_id) as tournament:
        if tournament.status == Status.RUNNING and not tournament.paused_at:
            tournament.paused_at = timezone.now()
            tournament.announcements.create(kind=Kind.PAUSED)


def resume(tournament_id: str) -> None:
    with _unfinished(tournament_id) as tournament:
        if tournament.paused_at:
            lifecycle.resume(tournament, timezone.now())
            tournament.announcements.create(kind=Kind.RESUMED)


def extend(tournament_id: str, minutes: int) -> None:
    """To this many minutes in all, so that a double click adds them once."""
    with _unfinished(tournament_id) as tournament:
        if minutes > MOST_MINUTES:
            raise ValidationError(_("An arena lasts six hours at most."))
        if tournament.is_arena and (added := minutes - tournament.minutes) > 0:
            tournament.minutes = minutes
            tournament.ends_at = tournament.ends_at and tournament.ends_at + timedelta(minutes=added)
            tournament.announcements.create(kind=Kind.EXTENDED, minutes=added)


def end(tournament_id: str) -> None:
    with lifecycle.changing(tournament_id) as tournament:
        if tournament.status != Status.FINISHED:
            lifecycle.finish(tournament, timezone.now())
            tournament.announcements.create(kind=Kind.ENDED)


def rename(tournament_id: str, entrant_id: int, name: str) -> None:
    """Also afterwards, since a rude name would otherwise stay in the results and the replays."""
    with lifecycle.changing(tournament_id) as tournament:
        entrant = _entrant(tournament, entrant_id)
        if entrant.user and (alias := entries.free_alias(tournament, name, entrant_id)) != str(entrant):
            tournament.entrants.filter(pk=entrant_id).update(alias=alias)
            entrant.user.seats.filter(match__tournament_game__tournament=tournament).update(alias=alias)
            tournament.announcements.create(kind=Kind.RENAMED, entrant=entrant)


def _open_game(tournament: Tournament, entrant: Entrant) -> QuerySet[Game]:
    """Stopping a rated game leaves both ratings alone, so nobody may stop their own."""
    games = tournament.games.filter(Q(one=entrant) | Q(two=entrant), outcome=Game.Outcome.OPEN)
    if (
        tournament.rated
        and tournament.organiser_id
        and games.filter(match__players__user=tournament.organiser_id)
    ):
        raise ValidationError(_("You cannot stop a rated game of your own."))
    return games


def remove(tournament_id: str, entrant_id: int) -> None:
    """They forfeit a game in play. Before the start, their name is often the reason, so it is not told."""
    with _unfinished(tournament_id) as tournament:
        entrant = _entrant(tournament, entrant_id)
        if entrant.state == Entrant.State.REMOVED:
            return
        if game := (games := _open_game(tournament, entrant)).first():
            opponent = game.two_id if game.one_id == entrant_id else game.one_id
            games.update(outcome=Game.Outcome.FORFEIT, winner_id=opponent, ended_at=timezone.now())
        tournament.entrants.filter(pk=entrant_id).update(state=Entrant.State.REMOVED)
        tournament.announcements.create(kind=Kind.REMOVED, entrant=entrant if tournament.started_at else None)


def decide(tournament_id: str, entrant_id: int, match_id: str) -> None:
    """Gives this entrant that game. The worker then stops it at its table."""
    with _unfinished(tournament_id) as tournament:
        entrant = _entrant(tournament, entrant_id)
        decision = {"outcome": Game.Outcome.DECIDED, "winner": entrant}
        if _open_game(tournament, entrant).filter(match=match_id).update(**decision, ended_at=timezone.now()):
            tournament.announcements.create(kind=Kind.DECIDED, entrant=entrant)
        elif not tournament.games.filter(match=match_id, **decision).exists():
            raise ValidationError(_("That game has ended already."))


def run_again(tournament_id: str, user: User) -> Tournament:
    """It waits for Start, with everyone who neither withdrew nor was removed."""
    with lifecycle.changing(tournament_id) as tournament:
        if made := Tournament.objects.filter(previous=tournament).first():
            return made
        if tournament.status != Status.FINISHED or tournament.organiser_id != user.pk:
            raise ValidationError(_("Only a finished tournament of your own can be run again."))
        settings = {name: getattr(tournament, name) for name in _SETTINGS}
        again = create(user, Tournament(previous=tournament, **settings))
        staying = tournament.entrants.filter(
            state__in=(Entrant.State.IN, Entrant.State.PAUSED), user__is_active=True
        )
        people = list(
            staying.exclude(user__in=User.objects.banned()).order_by("id").values("user_id", "alias")
        )
        Entrant.objects.bulk_create(Entrant(tournament=again, **person) for person in people)
        for person in people:
            if person["user_id"] != user.pk:
                notices.notify(person["user_id"], ENTERED, tournament=again.pk)
        tournament.announcements.create(kind=Kind.RERUN)
        return again
