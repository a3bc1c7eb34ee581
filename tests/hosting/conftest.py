import pytest
from django.core.cache import cache

from tests.games.ladder.club import open_store

PAGE = "/admin/accounts/site/"


@pytest.fixture
def owner(admin_client, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    cache.clear()
    with open_store():
        yield admin_client


def filled_in(owner):
    """The form as a browser would send it back."""
    values = {field.name: field.value() for field in owner.get(PAGE).context["form"]}
    return {
        name: value.replace("\n", "\r\n") if isinstance(value, str) else value
        for name, value in values.items()
    }


@pytest.fixture
def save(owner, django_capture_on_commit_callbacks):
    def post(form=None, **changes):
        fields = (form or filled_in(owner)) | changes
        with django_capture_on_commit_callbacks(execute=True):
            return owner.post(PAGE, {name: value for name, value in fields.items() if value is not None})

    return post
