"""Gives every page the maintenance notice."""

from django.db import Error
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.models import Maintenance


def maintenance(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only a page that shows the notice pays for the query."""
    return {"maintenance": SimpleLazyObject(_current)}


def _current() -> Maintenance | None:
    try:
        return Maintenance.objects.first()
    except Error:
        return None  # a page that needs no database, such as an error's, must still be shown
