"""Knowing who has opened a socket while the database is down."""

import threading

import pytest
from django.db import OperationalError

from accounts.models import User
from games.sockets import auth


def test_a_known_player_does_not_wait_for_a_database_that_is_down(db, client, rf, monkeypatch):
    monkeypatch.setattr(auth, "_database", breaker := auth._CircuitBreaker())
    monkeypatch.setattr(breaker, "_check", (checked := threading.Event()).set)
    client.force_login(user := User.objects.create_user("Ada"))
    rf.cookies = client.cookies
    assert auth.identify(rf.get("/"), "").user == user

    waits = []

    def fail(request):
        waits.append(request)
        raise OperationalError

    monkeypatch.setattr(auth.auth, "get_user", fail)
    assert [auth.identify(rf.get("/"), "").user.pk for _ in range(3)] == [user.pk] * 3
    assert len(waits) == 1
    assert checked.wait(60)
    rf.cookies["sessionid"] = "stranger"
    with pytest.raises(OperationalError):
        auth.identify(rf.get("/"), "")
