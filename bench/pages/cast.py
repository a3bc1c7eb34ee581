"""Makes the few records that the benchmark names. It runs with the site's own settings."""

import json

from django.conf import settings
from django.test import Client

from accounts.models import User
from tests.games.replays.played import keep, lifelike
from tests.solo.playing import played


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
