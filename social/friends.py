"""Becoming friends, parting, and blocking. Each is safe to repeat, and a refusal is a ValidationError."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Block, Friendship, Notice, User
from accounts.names import isolated
from accounts.signals import notices_changed
from social import presence, rooms
from social.models import Challenge, Choices, FriendRequest

MOST_FRIENDS: Final = 200
MOST_REQUESTS: Final = 50  # sent and unanswered
MOST_BLOCKS: Final = 1000


def _name_in(data: notices.Data) -> dict[str, str]:
    name = User.objects.filter(pk=data["user"]).values_list("username", flat=True).first()
    return {"name": isolated(name or _("Deleted player"))}


ASKED: Final = notices.register(
    notices.Kind(
        "friend_request",
        lambda data: _("%(name)s asked to be your friend.") % _name_in(data),
        lambda data: reverse("friends"),
    )
)
ACCEPTED: Final = notices.register(
    notices.Kind(
        "new_friend",
        lambda data: _("You and %(name)s are now friends.") % _name_in(data),
        lambda data: reverse("friends"),
    )
)


def lock_pair(user: User, other: User) -> None:
    """Whatever two people do to each other at once happens in turn. Call it in a transaction."""
    if user == other:
        raise ValidationError(_("That is you."))
    both = User.objects.filter(pk__in=[user.pk, other.pk]).order_by("pk").select_for_update(no_key=True)
    if len(both.values_list("pk")) < 2:
        raise ValidationError(_("No player has that name."))


def are_friends(user_id: int, other_id: int) -> bool:
    return Friendship.objects.filter(user_id=user_id, friend_id=other_id).exists()


def has_blocked(user_id: int, other_id: int) -> bool:
    return Block.objects.filter(user_id=user_id, blocked_id=other_id).exists()


def check_reachable(user: User, other: User) -> None:
    if user.is_banned:
        raise ValidationError(_("You cannot do that while you are banned."))
    if other.is_banned or not other.is_active or (other.owner and other.owner.is_banned):
        raise ValidationError(_("That player cannot play just now."))
    if has_blocked(user.pk, other.pk):
        raise ValidationError(_("You have blocked that player."))


@transaction.atomic
def ask(user: User, other: User, *, is_invited: bool = False) -> bool:
    """Returns whether they are friends now, as they are if the other had asked or invited the user.

    A request to someone who has blocked the user is kept, and never shown to them.
    """
    lock_pair(user, other)
    check_reachable(user, other)
    if other.is_program:
        raise ValidationError(_("A program cannot be a friend."))
    if are_friends(user.pk, other.pk):
        return True
    if user.friendships.count() >= MOST_FRIENDS:
        raise ValidationError(_("You can have up to %(most)s friends.") % {"most": MOST_FRIENDS})
    is_blocked = has_blocked(other.pk, user.pk)
    if not is_blocked and (is_invited or other.requests_sent.filter(recipient=user).exists()):
        if other.friendships.count() >= MOST_FRIENDS:
            raise ValidationError(_("That player has all the friends that they can have."))
        _drop_requests(user, other)
        Friendship.objects.bulk_create(
            [Friendship(user=user, friend=other), Friendship(user=other, friend=user)]
        )
        notices.notify(other.pk, ACCEPTED, user=user.pk)
        presence.nudge([user.pk, other.pk], presence.FRIENDS)
        return True
    if not user.requests_sent.filter(recipient=other).exists():
        if user.requests_sent.count() >= MOST_REQUESTS:
            raise ValidationError(_("You have too many unanswered requests. Withdraw some first."))
        FriendRequest.objects.create(sender=user, recipient=other)
        if not is_blocked:
            notices.notify(other.pk, ASKED, user=user.pk)
        presence.nudge([user.pk] if is_blocked else [user.pk, other.pk], presence.FRIENDS)
    return False


@transaction.atomic
def part(user: User, other: User) -> None:
    """End a friendship, or decline or withdraw a request."""
    lock_pair(user, other)
    _drop_requests(user, other)
    Friendship.objects.filter(Q(user=user, friend=other) | Q(user=other, friend=user)).delete()
    presence.nudge([user.pk, other.pk], presence.FRIENDS)


def _drop_requests(user: User, other: User) -> None:
    for sender, recipient in ((user, other), (other, user)):
        if FriendRequest.objects.filter(sender=sender, recipient=recipient).delete()[0]:
            Notice.objects.filter(user=recipient, kind=ASKED.name, data__user=sender.pk).delete()
            notices_changed.send(Notice, user_id=recipient.pk)


@transaction.atomic
def block(user: User, other: User) -> None:
    part(user, other)
    if not has_blocked(user.pk, other.pk) and user.blocks.count() >= MOST_BLOCKS:
        raise ValidationError(_("You can block up to %(most)s players.") % {"most": MOST_BLOCKS})
    Block.objects.get_or_create(user=user, blocked=other)
    Challenge.objects.open().filter(sender=other, recipient=user).update(is_muted=True)
    Challenge.objects.open().filter(sender=user, recipient=other).update(status=Challenge.Status.WITHDRAWN)
    presence.nudge([user.pk, other.pk], presence.INBOX)
    transaction.on_commit(lambda: rooms.send_out(user, other))


@transaction.atomic
def unblock(user: User, other: User) -> None:
    lock_pair(user, other)
    if user.blocks.filter(blocked=other).delete()[0]:
        _drop_requests(user, other)
    presence.nudge([user.pk], presence.FRIENDS)


def invitation(choices: Choices) -> str:
    """The end of a link that makes whoever accepts it a friend at once."""
    signed = salted_hmac(
        "social.invitation", f"{choices.user_id}:{choices.links_revoked}", algorithm="sha256"
    )
    return f"{choices.user_id}-{signed.hexdigest()[:20]}"


def inviter(token: str) -> User | None:
    number = token.partition("-")[0]
    user = User.objects.filter(pk=int(number)).first() if number.isdecimal() and len(number) < 19 else None
    return user if user and constant_time_compare(token, invitation(Choices.of(user.pk))) else None
