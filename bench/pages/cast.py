"""Makes the few records that the benchmark names. It runs with the site's own settings."""

import json
import random
from datetime import timedelta

import msgspec
from django.conf import settings
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Match
from social import friends, rooms
from social.models import Challenge, Choices, Room, RoomTable
from social.terms import Terms
from tests.games.replays.played import keep, lifelike
from tests.solo.playing import played
from tournaments.models import Entrant, Game, Tournament

TOURNAMENTS = 2000
ARENA_PLAYERS = 500
ARENA_GAMES = 5000
ROOM_GAMES = 1000


def introduce(*names: str) -> None:
    """They get the first ids, in order, and the last is a superuser. Prints their session keys."""
    users = [User.objects.create_user(name) for name in names[:-1]]
    users.append(User.objects.create_superuser(names[-1]))
    keep(lifelike(seed=1), users[:2])
    played(users[1], mode="drill")
    sessions = {}
    for user in users:
        client = Client()
        client.force_login(user)
        sessions[user.username] = client.cookies[settings.SESSION_COOKIE_NAME].value
    print(json.dumps(sessions))


def organise() -> None:
    """Busy's room, challenge and tournaments, once there are players and matches. Prints their keys."""
    busy, rival, now = User.objects.get(pk=1), User.objects.get(pk=2), timezone.now()
    room = rooms.create(busy, "Office", is_unlisted=False)
    own = Match.objects.filter(players__user=busy, listed=False).values_list("id", flat=True)[:ROOM_GAMES]
    in_room = Match.objects.filter(id__in=list(own))
    in_room.update(source=rooms.ROOM.name)
    Room.objects.update(score_since=now - timedelta(days=400))
    codes = in_room.values_list("table_code", flat=True)
    RoomTable.objects.bulk_create((RoomTable(code, room.pk) for code in codes), ignore_conflicts=True)
    challenge = Challenge.objects.create(
        sender=rival, recipient=busy, stored_terms=msgspec.to_builtins(Terms()), lapses_at=now + timedelta(1)
    )
    over = {"status": "finished", "is_public": True, "started_at": now - timedelta(hours=1), "ends_at": now}
    arena, *others = Tournament.objects.bulk_create(
        Tournament(name=f"Arena {n}", code=f"T{n}", organiser_id=1 + n % 100, **over)
        for n in range(TOURNAMENTS)
    )
    Entrant.objects.bulk_create(
        Entrant(tournament=each, user_id=1 + (number + place * 7) % 100, place=place)
        for number, each in enumerate(others)
        for place in range(1, 11)
    )
    field = Entrant.objects.bulk_create(
        Entrant(tournament=arena, user_id=place, place=place) for place in range(1, ARENA_PLAYERS + 1)
    )
    matches = Match.objects.filter(status="finished", listed=True).values_list("id", flat=True)[:ARENA_GAMES]
    pairs = ((match, random.sample(field, 2)) for match in matches)
    Game.objects.bulk_create(
        Game(tournament=arena, match_id=match, one=one, two=two, winner=one, outcome="played", ended_at=now)
        for match, (one, two) in pairs
    )
    keys = {"room": room.slug, "challenge": challenge.pk, "arena": arena.pk}
    print(json.dumps(keys | {"invitation": friends.invitation(Choices.of(busy.pk))}))
