import pytest

from tests.games.ladder.club import people
from tests.games.moderation.conftest import as_, fresh_cache, mod, store  # noqa: F401


@pytest.fixture
def ada(db):
    return people("Ada")[0]


@pytest.fixture
def bo(db):
    return people("Bo")[0]
