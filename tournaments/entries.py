"""Joining, pausing and leaving. Each is safe to repeat. A refusal is a ValidationError."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from tournaments import lifecycle
from tournaments.models import Entrant, Tournament

State = Entrant.State


def free_alias(tournament: Tournament, name: str, entrant_id: int | None = None) -> str:
    """The name as it would be stored. A house bot's is allowed, since a pupil may be called Otto."""
    names.validate_spelling(name)
    if names.poses(name, ()):
        raise ValidationError(_("That name could be mistaken for a bot or for staff."))
    others = tournament.entrants.exclude(state=State.REMOVED).exclude(pk=entrant_id or 0)
    taken = (alias or username or "" for alias, username in others.values_list("alias", "user__username"))
    if names.key(name) in map(names.key, taken):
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
    """Only a guest has an alias. For someone who has paused, this is coming back."""
    with lifecycle.changing(tournament_id, spares_pairings=True) as tournament:
        entrant = tournament.entrants.filter(user=user).first()
        if user.is_banned:
            raise ValidationError(_("You are banned from playing."))
        if entrant is None:
            check_room(tournament, is_guest=user.is_guest)
            tournament.entrants.create(
                user=user, alias=free_alias(tournament, alias) if alias and user.is_guest else ""
            )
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
