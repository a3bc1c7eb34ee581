import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from games.models import Case
from tests.games.ladder.club import open_store

from . import scenes


@pytest.fixture(autouse=True)
def fresh_cache(db):
    cache.clear()


@pytest.fixture
def store(tmp_path, settings):
    """Without this fixture, the store is down."""
    settings.DATA_DIR = tmp_path
    with open_store():
        yield


@pytest.fixture
def mod():
    return scenes.moderator("Mona")


@pytest.fixture
def owner():
    return User.objects.create_superuser("Olga", password=scenes.PASSWORD)


@pytest.fixture
def cheat():
    return User.objects.create_user("Kärt", "kart@example.org", scenes.PASSWORD)


@pytest.fixture
def victim():
    return User.objects.create_user("Vic", password=scenes.PASSWORD)


@pytest.fixture
def match(cheat, victim):
    return scenes.finished(cheat, victim)


@pytest.fixture
def case(cheat, match):
    return Case.objects.create(user=cheat, cause="too_quick", match=match)


@pytest.fixture
def as_():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
