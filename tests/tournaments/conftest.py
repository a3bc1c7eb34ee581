import pytest

from tests.games.moderation.conftest import as_, fresh_cache, mod, owner, store  # noqa: F401
from tests.social.conftest import press  # noqa: F401

from .hall import Hall


@pytest.fixture
def hall(store, monkeypatch):  # noqa: F811
    """Opens a tournament whose clock the test moves."""
    return lambda *names, **terms: Hall(monkeypatch, names, **terms)
