import pytest
from django.core.cache import cache

from tests.games.ladder.club import open_store, people


@pytest.fixture
def four(db):
    return people("Ada", "Bo", "Cy", "Di")


@pytest.fixture
def store(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    cache.clear()
    with open_store():
        yield
