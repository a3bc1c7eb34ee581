"""Joining, pausing and leaving. Each is safe to repeat. A refusal is a ValidationError."""

from itertools import count

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from tournaments import lifecycle
from tournaments.models import Entrant, Tournament

State = Entrant.State


def _taken(tournament: Tournament, but: int | None = None) -> set[str]:
    others = tournament.entrants.exclude(state=State.REMOVED).exclude(pk=but or 0)
    return {names.key(alias or own or "") for alias, own in others.values_list("alias", "user__username")}


def _alias_for(tournament: Tournament, user: User, typed: str) -> str:
    """Someone whose own name a guest has typed already gets a number after it."""
    if typed and user.is_guest:
        return free_alias(tournament, typed)
    taken = _taken(tournament)
    numbered = (f"{user.username[: names.MAX_LENGTH - 4]} {number}" for number in count(2))
    is_free = names.key(user.username) not in taken
    return "" if is_free else next(name for name in numbered if names.key(name) not in taken)


def free_alias(tournament: Tournament, name: str, entrant_id: int | None = None) -> str:
    """The name as it would be stored. A house bot's is allowed, since a pupil may be called Otto."""
    names.validate_spelling(name)
    names.check_words(name)
    if names.poses(name, ()):
        raise ValidationError(_("That name could be mistaken for a bot or for staff."))
    if names.key(name) in _taken(tournament, entrant_id):
        raise ValidationError(_("Someone here has that name already. Add a letter of your last name."))
    return names.tidy(name)


def check_room(tournament: Tournament, *, is_guest: bool) -> None:
    if not tournament.takes_entrants:
        is_over = tournament.status == Tournament.Status.FINISHED
        raise ValidationError(_("This tournament is over.") if is_over else _("This knockout has begun."))
    if tournament.rated and is_guest:
        raise ValidationError(_("A rated tournament needs an account."))
    if tournament.entrants.exclude(state=State.REMOVED).count() >= tournament.most_entrants:
        raise ValidationError(_("This tournament is full."))


def join(tournament_id: str, user: User, alias: str = "") -> None:
    """Only a guest chooses an alias. For someone who has paused, this is coming back."""
    with lifecycle.changing(tournament_id, spares_pairings=True) as tournament:
        entrant = tournament.entrants.filter(user=user).first()
        if user.is_banned:
            raise ValidationError(_("You are banned from playing."))
        if user.is_program and not tournament.admits_programs:
            raise ValidationError(_("This tournament does not admit programs."))
        if entrant is None:
            check_room(tournament, is_guest=user.is_guest)
            tournament.entrants.create(user=user, alias=_alias_for(tournament, user, alias))
        elif entrant.state == State.REMOVED:
            raise ValidationError(_("The organiser has removed you from this tournament."))
        elif entrant.state == State.WITHDRAWN:
            raise ValidationError(_("This knockout has begun."))
        elif tournament.is_arena and tournament.takes_entrants:
            tournament.entrants.filter(pk=entrant.pk).update(state=State.IN, ready_at=timezone.now())


def leave(tournament_id: str, user: User) -> None:
    """Once it has begun, this pauses an arena and gives up a knockout. A game in play goes on."""
    with lifecycle.changing(tournament_id, spares_pairings=True) as tournament:
        entry = tournament.entrants.filter(user=user, state=State.IN)
        if tournament.status == Tournament.Status.OPEN:
            entry.delete()
        elif tournament.status == Tournament.Status.RUNNING:
            entry.update(state=State.PAUSED if tournament.is_arena else State.WITHDRAWN)
