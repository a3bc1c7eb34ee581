"""Puts people and matches in the database."""

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from games.ladder.ledger import rate_match
from games.live import dealing, setups
from games.models import Match, Reflex
from games.referee.table import Seat

PASSWORD = "seven-of-hearts"


def moderator(name):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def seats_of(users):
    return [Seat(str(user.pk), user.username) for user in users]


def dealt(*users, code="FJKMNP"):
    return dealing.write_match(code, "ranked", setups.ranked_setup(), seats_of(users), pool="duel")


def finished(winner, loser):
    """A rated duel."""
    match = dealt(winner, loser)
    match.status, match.ended_at = Match.Status.FINISHED, timezone.now()
    match.save()
    players = list(match.players.order_by("seat"))
    rate_match(match, players)
    for place, player in enumerate(players, 1):
        player.place, player.is_open = place, False
        player.save()
    return match


def slapped(user, match, scores, outcome="won"):
    Reflex.objects.bulk_create(
        Reflex(
            user=user,
            match=match,
            ranked=True,
            card=card,
            outcome=outcome,
            score=score,
            claimed=score,
            elapsed=score + 30,
            round_trip=30,
        )
        for card, score in enumerate(scores, 1)
    )
