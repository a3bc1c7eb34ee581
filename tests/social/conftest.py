import pytest

from tests.games.ladder.club import people
from tests.games.moderation.conftest import as_, fresh_cache, mod, store  # noqa: F401


@pytest.fixture
def trio(db, store):  # noqa: F811
    return people("Ada", "Bo", "Cy")


@pytest.fixture
def press(as_, django_capture_on_commit_callbacks):  # noqa: F811
    """Posts as a page's script does, and gives the status with the answer."""

    def post(user, path, **form):
        with django_capture_on_commit_callbacks(execute=True):
            response = as_(user).post(path, form, headers={"Accept": "application/json"})
        return {"status": response.status_code} | response.json()

    return post
