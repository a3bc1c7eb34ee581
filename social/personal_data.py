"""What becomes of a user's friends and rooms when they sign in elsewhere, download their data or go."""

from typing import Any

from django.db.models import F, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts import signals
from accounts.models import Block, Friendship, User
from games.referee.commands import CloseTable
from social import presence, rooms
from social.friends import MOST_FRIENDS
from social.models import Challenge, Choices


@receiver(signals.merging)
def _move(guest: User, user: User, **_: Any) -> None:
    """Blocks move both ways, or signing in would be a way to lose one."""
    blocks = [Block(user=user, blocked_id=other) for other in guest.blocks.values_list("blocked", flat=True)]
    blocks += [
        Block(user_id=other, blocked=user) for other in guest.blocked_by.values_list("user", flat=True)
    ]
    known = {user.pk, *user.friendships.values_list("friend", flat=True)}
    strangers = [block for block in blocks if {block.user_id, block.blocked_id} - known]
    Block.objects.bulk_create(strangers, ignore_conflicts=True)
    barred = {*user.blocks.values_list("blocked", flat=True), *user.blocked_by.values_list("user", flat=True)}
    new = [each for each in guest.friendships.values_list("friend", flat=True) if each not in known | barred]
    for other in new[: max(MOST_FRIENDS + 1 - len(known), 0)]:
        pair = [Friendship(user=user, friend_id=other), Friendship(user_id=other, friend=user)]
        Friendship.objects.bulk_create(pair, ignore_conflicts=True)
    presence.nudge(new, presence.FRIENDS)


@receiver(signals.erasing)
def _close_rooms(user: User, **_: Any) -> None:
    for room in user.rooms.all():
        rooms.tell_table(room, CloseTable())


@receiver(pre_delete, sender=User)
def _tell_others(instance: User, **_: Any) -> None:
    theirs = Challenge.objects.open().filter(Q(sender=instance) | Q(recipient=instance))
    presence.nudge(
        {user for pair in theirs.values_list("sender", "recipient") for user in pair}, presence.INBOX
    )
    presence.nudge(instance.friendships.values_list("friend", flat=True), presence.FRIENDS)


@receiver(signals.exporting)
def _export(user: User, **_: Any) -> dict[str, Any]:
    """It does not say who has blocked the user."""
    challenge = ("status", "created_at", "match_id")
    room = (
        "name",
        "slug",
        "is_unlisted",
        "is_for_friends",
        "is_closed",
        "setup",
        "created_at",
        "score_since",
    )
    sections = {
        "friends": user.friendships.values("since", name=F("friend__username")),
        "blocked": user.blocks.values("since", name=F("blocked__username")),
        "friend_requests_sent": user.requests_sent.values("created_at", name=F("recipient__username")),
        "friend_requests_received": user.requests_received.exclude(sender__blocked_by__user=user).values(
            "created_at", name=F("sender__username")
        ),
        "challenges_sent": user.challenges_sent.values(
            *challenge, name=F("recipient__username"), terms=F("stored_terms")
        ),
        "challenges_received": user.challenges_received.filter(is_muted=False).values(
            *challenge, name=F("sender__username"), terms=F("stored_terms")
        ),
        "social_choices": Choices.objects.filter(user=user).values("challengers", "is_hidden", "usual_terms"),
        "rooms": user.rooms.values(*room),
    }
    return {name: list(rows) for name, rows in sections.items()}
