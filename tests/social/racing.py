"""Requests about one challenge, racing on one database. `ers shell` runs it for test_races.py."""

import json
import threading
from contextlib import suppress
from itertools import count
from unittest.mock import patch

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from games.ladder import matchmaking
from games.matches import start
from games.models import QueueEntry
from social import challenges, friends
from social.models import Challenge
from social.terms import Terms
from tests.games.ladder.club import hold, open_store, people, ticket
from tests.games.ladder.stampede import together

ROUNDS = 15
_numbers = count()


def quietly(function, *args):
    def job():
        with suppress(ValidationError):
            function(*args)

    return job


def challenged():
    sender, recipient, third = people(*(f"Player {next(_numbers)}" for _ in range(3)))
    challenges.send(sender, recipient, Terms())
    return sender.challenges_sent.get(), third


def accept_or_withdraw():
    challenge, _ = challenged()
    together(
        quietly(challenges.accept, challenge), quietly(challenges.cancel, challenge, challenge.sender_id)
    )
    return Challenge.objects.get(pk=challenge.pk).status, challenge.sender.seats.count()


def accept_twice():
    challenge, _ = challenged()
    codes = []
    together(*[lambda: codes.append(challenges.accept(challenge))] * 2)
    return len(set(codes)), challenge.sender.seats.count()


def accept_or_queue():
    """Both deals have made their checks before either writes."""
    challenge, third = challenged()
    QueueEntry.objects.all().delete()
    now, checked, write = timezone.now(), threading.Barrier(2), start._write
    for user in (challenge.recipient, third):
        hold(ticket(user, now), now)

    def write_together(*args):
        checked.wait(30)
        return write(*args)

    with patch.object(start, "_write", write_together):
        together(quietly(challenges.accept, challenge), lambda: matchmaking.run_wave(now))
    return challenge.recipient.seats.count(), challenge.sender.seats.count() + third.seats.count()


def cross():
    one, other = people(*(f"Player {next(_numbers)}" for _ in range(2)))
    together(*(quietly(challenges.send, *pair, Terms()) for pair in ((one, other), (other, one))))
    together(*(quietly(friends.ask, *pair) for pair in ((one, other), (other, one))))
    return one.seats.count(), one.friendships.count()


def main():
    with open_store():
        races = (accept_or_withdraw, accept_twice, accept_or_queue, cross)
        report = {race.__name__: sorted({race() for _ in range(ROUNDS)}) for race in races}
        with connection.cursor() as cursor:
            cursor.execute("DROP INDEX one_open_seat_for_each_user")
        report["unguarded"] = accept_or_queue()
    print(json.dumps(report))  # noqa: T201
