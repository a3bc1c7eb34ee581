import asyncio
import threading

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from games.live import runtime
from games.live.hall import Hall
from games.live.store.embedded import EmbeddedStore
from games.models import Case

from . import scenes


@pytest.fixture(autouse=True)
def fresh_cache(db):
    cache.clear()


@pytest.fixture
def store(tmp_path):
    """A real store on a loop of its own. Without this fixture, the store is down."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    hall = Hall(EmbeddedStore(tmp_path / "live.sqlite3"), prompt=lambda cue: None)
    asyncio.run_coroutine_threadsafe(runtime.start(hall), loop).result()
    yield
    asyncio.run_coroutine_threadsafe(runtime.stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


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
