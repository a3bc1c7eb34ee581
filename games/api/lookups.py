"""Finds what a request names, or answers 404."""

from typing import Annotated

from django.http import Http404
from pydantic import Field

from accounts.models import User

Name = Annotated[str, Field(max_length=100)]
Number = Annotated[int, Field(ge=0, lt=2**31)]


def player_named(name: str) -> User:
    if player := User.objects.named(name).first():
        return player
    raise Http404("No player has that name.")
