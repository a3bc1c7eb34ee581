"""Puts people and matches in the database."""

from django.contrib.auth.models import Group

from accounts.models import User
from games.matches.tables import open_if_never_made
from games.models import Reflex
from games.referee.public import Ending
from tests.games.ladder import club

PASSWORD = "seven-of-hearts"


def moderator(name):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def dealt(*users, code="FJKMNP"):
    return club.deal(*users, code=code)


def live(*users):
    match = dealt(*users)
    assert open_if_never_made(match)
    return match


def finished(winner, loser):
    """A rated duel."""
    return club.end(dealt(winner, loser), Ending((0, 1)))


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
