"""A challenge, from being sent to its table. Each step is safe to repeat. A refusal is a ValidationError."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Final

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.signals import shut_out
from games.ladder.entries import shown_ratings
from games.ladder.ledger import void_ratings
from games.ladder.results import settle
from games.matches import claims, sources
from games.matches.sources import Source
from games.matches.start import CannotStart, Draft, Lineup, Player, start_matches, why_closed
from games.models import Maintenance, Match, MatchPlayer
from games.referee.public import Ending
from games.referee.setup import PRIVATE_POLICY, RANKED_POLICY
from social import friends, presence
from social.models import Challenge, Choices
from social.terms import Terms

LIFETIME: Final = timedelta(minutes=3)
MOST_OPEN: Final = 5  # from one sender
# After this many that came to nothing, the sender must leave that player alone for a while.
MOST_IN_VAIN: Final = 4
IN_VAIN_KEPT: Final = timedelta(minutes=10)

Status = Challenge.Status


def _settle(match: Match, players: Sequence[MatchPlayer], ending: Ending) -> None:
    """Rates a challenge that was played. A no-show earns no front place, since nobody was in the queue."""
    if ending.places:
        settle(match, players, ending)


CASUAL: Final = sources.register(Source("challenge", "private", PRIVATE_POLICY, calls_players=True))
RATED: Final = sources.register(
    Source(
        "rated_challenge",
        "ranked",
        replace(RANKED_POLICY, no_show="excused"),
        on_finish=_settle,
        on_strike=void_ratings,
        calls_players=True,
    )
)


def usual_terms(user: User, other: User) -> Terms:
    """Those that the user last chose, but casual with a guest or a program."""
    terms = msgspec.convert(Choices.of(user.pk).usual_terms, Terms)
    terms = terms if other.is_program else replace(terms, least_reaction=0)
    return terms if user.may_be_rated and other.may_be_rated else replace(terms, rated=False)


def is_welcome(user_id: int | None, other: User) -> bool:
    """Whether `other` takes challenges from this user."""
    allowed = Choices.of(other.pk).challengers
    if allowed == Choices.Challengers.FRIENDS:
        return user_id is not None and friends.are_friends(user_id, other.pk)
    return allowed == Choices.Challengers.EVERYONE


def send(user: User, other: User, terms: Terms, *, is_rematch: bool = False) -> str | None:
    """Returns a table's code if the other had challenged the user too, or if the two are at one already."""
    if Maintenance.objects.exists():  # on a full server, it is accepting that waits
        raise _refusal(CannotStart("maintenance"))
    own_table = claims.current_table(user.pk, withdraw=True)
    if own_table and claims.current_table(other.pk) == own_table:
        return own_table
    if own_table:
        raise ValidationError(_("Finish your own game first."))
    with transaction.atomic():
        friends.lock_pair(user, other)
        friends.check_reachable(user, other)
        crossing = Challenge.objects.open().filter(sender=other, recipient=user, is_muted=False).first()
        if crossing is None:
            _write(user, other, terms, is_rematch=is_rematch)
            return None
    return accept(crossing, may_be_rated=terms.rated)


def _write(user: User, other: User, terms: Terms, *, is_rematch: bool) -> None:
    now, stored = timezone.now(), msgspec.to_builtins(terms)
    if not is_welcome(user.pk, other):
        raise ValidationError(_("That player is not taking challenges from you."))
    if terms.rated and (user.is_program or other.is_program):
        raise ValidationError(_("A game with a program is never rated."))
    if terms.rated and (user.is_guest or other.is_guest):
        raise ValidationError(_("A rated game needs two accounts."))
    to_other = Challenge.objects.filter(sender=user, recipient=other)
    if any(earlier.terms == terms for earlier in to_other.open()):
        return
    if to_other.filter(created_at__gt=now - IN_VAIN_KEPT, match=None).count() >= MOST_IN_VAIN:
        raise ValidationError(_("You have challenged that player enough for now."))
    to_other.open().update(status=Status.WITHDRAWN)
    if Challenge.objects.open().filter(sender=user).count() >= MOST_OPEN:
        raise ValidationError(_("Wait for an answer to your other challenges."))
    is_muted = friends.has_blocked(other.pk, user.pk)
    Challenge.objects.create(
        sender=user,
        recipient=other,
        stored_terms=stored,
        is_rematch=is_rematch,
        is_muted=is_muted,
        lapses_at=now + LIFETIME,
    )
    presence.nudge([user.pk] if is_muted else [user.pk, other.pk], presence.INBOX)


def accept(challenge: Challenge, *, may_be_rated: bool = True) -> str:
    """Deal the game, as its recipient asks, and return its table's code."""
    terms = challenge.terms if may_be_rated else replace(challenge.terms, rated=False)
    users = (challenge.sender_id, challenge.recipient_id)
    row = Challenge.objects.filter(pk=challenge.pk, is_muted=False)

    def reserve(drafts: Sequence[Draft]) -> Sequence[Draft]:
        """Of an accept, a second accept and a withdrawal, only one finds the row still open."""
        return drafts if row.open().update(status=Status.ACCEPTED, match_id=drafts[0].match.id) else []

    refusal = None
    if row.open().exists():
        claims.current_table(challenge.recipient_id, withdraw=not why_closed())
        shown = shown_ratings(terms.pool, users) if terms.rated else {}
        players = [Player(user, rating=shown.get(user)) for user in users]
        lineup = Lineup(players, terms.setup, terms.pool)
        (result,) = start_matches(RATED if terms.rated else CASUAL, [lineup], reserve)
        if isinstance(result, Match):
            return result.table_code
        refusal = result
    # Another tab may have accepted it.
    if (
        code := row.filter(match__status=Match.Status.OPEN)
        .values_list("match__table_code", flat=True)
        .first()
    ):
        return claims.current_table(challenge.recipient_id) or code
    raise _refusal(refusal if row.open().exists() else None)


def _refusal(why: CannotStart | None) -> ValidationError:
    if why is None:
        return ValidationError(_("That challenge is no longer open."))
    if why.cause == "maintenance":
        return ValidationError(_("New games are paused for maintenance."))
    if why.cause == "full":
        return ValidationError(_("The server is full. Try again in a moment."), "full")
    if why.cause == "busy" and why.seat == 1:
        return ValidationError(_("Finish your own game first."))
    return ValidationError(_("That player cannot play just now."))


def cancel(challenge: Challenge, user_id: int) -> None:
    """Its sender withdraws it, or its recipient declines it."""
    status = Status.WITHDRAWN if user_id == challenge.sender_id else Status.DECLINED
    _end(Challenge.objects.filter(pk=challenge.pk).open(), status)


def _end(challenges: QuerySet[Challenge], status: str) -> None:
    if people := {user for pair in challenges.values_list("sender", "recipient") for user in pair}:
        challenges.update(status=status)
        presence.nudge(people, presence.INBOX)


@receiver(sources.dealt)
def _withdraw_on_deal(user_ids: Collection[int], **_: Any) -> None:
    """Withdraws the challenges of players who were dealt in, and refreshes their inboxes.

    The refresh also sends their pages to the table, if the match's source has `calls_players`.
    """
    presence.nudge(user_ids, presence.INBOX)
    _end(Challenge.objects.open().filter(sender__in=user_ids), Status.WITHDRAWN)


@receiver(post_save, sender="solo.Run")
def _withdraw_on_run(instance: Any, created: bool, **_: Any) -> None:
    """Nothing calls a player away from a run, so an opponent would wait in vain."""
    if created:
        _end(Challenge.objects.open().filter(sender_id=instance.user_id), Status.WITHDRAWN)


@receiver(shut_out)
def _withdraw_on_ban(user_id: int, **_: Any) -> None:
    _end(Challenge.objects.open().filter(Q(sender_id=user_id) | Q(recipient_id=user_id)), Status.WITHDRAWN)
    presence.nudge(presence.onlookers([user_id]), presence.FRIENDS)
