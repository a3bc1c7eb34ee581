import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import hashers
from django.db import connection

from accounts import passwords
from accounts.models import FOR_GOOD, User

from .conftest import PASSWORD, sign_in, sign_up

NEW = {"oldpassword": PASSWORD, "password1": "nine-of-clubs", "password2": "nine-of-clubs"}


@pytest.fixture(autouse=True)
def while_hashing(settings, monkeypatch):
    """A list of functions to call in the middle of each hash, which is made cheap."""
    settings.PASSWORD_HASHERS = ["accounts.passwords.Hasher"]
    calls, pbkdf2 = [], hashers.pbkdf2

    def watched(password, salt, iterations, **options):
        for call in calls:
            call()
        return pbkdf2(password, salt, 1, **options)

    monkeypatch.setattr(hashers, "pbkdf2", watched)
    return calls


def test_the_hash_is_djangos_own():
    assert passwords.Hasher().encode("secret", "salt") == hashers.PBKDF2PasswordHasher().encode(
        "secret", "salt"
    )


def test_no_page_holds_a_connection_while_it_hashes(transactional_db, client, while_hashing, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)  # as with PostgreSQL's pool
    connection.close()
    held = []
    while_hashing.append(lambda: held.append(connection.connection is not None))
    assert sign_up(client, "Mia").status_code == 302
    client.logout()
    assert [sign_in(client, name).status_code for name in ("Nobody", "Mia")] == [200, 302]
    assert client.post("/accounts/password/change/", NEW).status_code == 302
    assert held == [False] * 5


def test_only_a_few_hashes_run_at_once(while_hashing):
    one_too_many, met = threading.Barrier(passwords.AT_ONCE + 1), []

    def meet():
        try:
            met.append(one_too_many.wait(0.2))
        except threading.BrokenBarrierError:
            met.append(None)

    while_hashing.append(meet)
    with ThreadPoolExecutor(one_too_many.parties) as threads:
        list(threads.map(hashers.make_password, [PASSWORD] * one_too_many.parties))
    assert met == [None] * one_too_many.parties


def test_a_ban_made_while_a_new_password_is_hashed_stands(client, member, while_hashing):
    client.force_login(member)
    while_hashing.append(lambda: User.objects.update(banned_until=FOR_GOOD))
    assert client.post("/accounts/password/change/", NEW).status_code == 302
    assert User.objects.get().is_banned


def test_a_ban_made_while_a_guest_signs_up_stands(client, guest, while_hashing):
    while_hashing.append(lambda: User.objects.update(banned_until=FOR_GOOD))
    sign_up(client, "Mia")
    assert User.objects.banned().get().username == "Mia"
