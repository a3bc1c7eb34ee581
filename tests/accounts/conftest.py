import re

import pytest
from django.core.cache import cache

from accounts.models import Mail, User

PASSWORD = "seven-of-hearts"


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def member(db):
    return User.objects.create_user("Õie", "oie@example.org", PASSWORD)


@pytest.fixture
def guest(client, db):
    return User.objects.get(pk=client.post("/accounts/guest/").json()["player"])


def sign_up(client, name, **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields | more)


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password} | more)


def latest_link():
    return re.search(r"/accounts/\S+", Mail.objects.latest("pk").body)[0]
