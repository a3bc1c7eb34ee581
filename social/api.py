"""Challenges in the API."""

from datetime import datetime
from http import HTTPStatus
from typing import Literal

from django.http import Http404, HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import ConfigDict, Field

from accounts.guests import signed_in
from accounts.limits import wait_for
from accounts.models import Token, User
from games.api.auth import needs
from games.api.errors import OverLimit, refusing
from games.api.lookups import Name, Number
from games.api.tables import Game
from games.matches import quota
from social import challenges, models
from social.terms import Terms

router = Router(tags=["challenges"])
_SCOPE = needs(Token.Scope.CHALLENGES)


class NewChallenge(Game):
    model_config = ConfigDict(json_schema_extra={"example": {"name": "Mari", "length": "sprint"}})

    name: Name = Field(description="The other player's.")
    rated: bool = Field(False, description="With its pool's rules. Never with a guest or a program.")


class Challenge(NewChallenge):
    id: int
    incoming: bool
    program: bool = Field(description="Whether the other player is one.")
    status: Literal["open", "accepted", "declined", "withdrawn", "lapsed"]
    lapses_at: datetime
    table: str | None = Field(description="Its code, once the challenge has been accepted.")


def _shown(challenge: models.Challenge, user_id: int) -> Challenge:
    incoming, terms = challenge.recipient_id == user_id, challenge.terms
    other = challenge.sender if incoming else challenge.recipient
    has_lapsed = challenge.status == models.Challenge.Status.OPEN and not challenge.is_open
    is_rated = (
        challenge.match.rated if challenge.match else terms.rated and not quota.is_used_up(user_id, other.pk)
    )
    return Challenge.model_validate(
        {
            "id": challenge.pk,
            "name": other.username,
            "incoming": incoming,
            "program": other.is_program,
            "status": "lapsed" if has_lapsed else challenge.status,
            "lapses_at": challenge.lapses_at,
            "table": challenge.match.table_code if challenge.match else None,
            "length": terms.length,
            "pace": terms.pace,
            "rated": is_rated,
            "least_reaction": terms.least_reaction,
        }
    )


def _own(request: HttpRequest) -> models.Challenges:
    own = models.Challenge.objects.known_to(signed_in(request).pk)
    return own.select_related("sender", "recipient", "match").order_by("id")


def _found(request: HttpRequest, number: int) -> models.Challenge:
    if challenge := _own(request).filter(pk=number).first():
        return challenge
    raise Http404("You have no challenge with that id.")


@router.get("/challenges", response=list[Challenge], summary="Your open challenges", openapi_extra=_SCOPE)
def list_challenges(request: HttpRequest) -> list[Challenge]:
    """`/ws/me/` tells of them as they come."""
    return [_shown(each, signed_in(request).pk) for each in _own(request).open()]


@router.post("/challenges", response=Challenge, summary="Challenge a player", openapi_extra=_SCOPE)
def send_challenge(request: HttpRequest, asked: NewChallenge) -> Challenge:
    """If they had challenged you too, theirs is accepted and is the answer."""
    user, other = signed_in(request), User.objects.find_or_404(asked.name)
    if wait := wait_for(request, "challenge"):
        raise OverLimit("You have sent many challenges lately.", wait)
    with refusing(HTTPStatus.CONFLICT):
        code = challenges.send(
            user,
            other,
            Terms(asked.length, asked.pace, rated=asked.rated, least_reaction=asked.least_reaction),
        )
    made = _own(request).filter(match__table_code=code) if code else _own(request).filter(recipient=other)
    if (challenge := made.last()) is None:
        raise HttpError(HTTPStatus.CONFLICT, f"You are both at table {code} already.")
    return _shown(challenge, user.pk)


@router.get("/challenges/{id}", response=Challenge, summary="One of your challenges", openapi_extra=_SCOPE)
def get_challenge(request: HttpRequest, id: Number) -> Challenge:  # noqa: A002
    return _shown(_found(request, id), signed_in(request).pk)


@router.post("/challenges/{id}/accept", response=Challenge, summary="Accept it", openapi_extra=_SCOPE)
def accept_challenge(request: HttpRequest, id: Number) -> Challenge:  # noqa: A002
    """The game is dealt at once, and waits 20 seconds for both players to connect to its `table`."""
    if (challenge := _found(request, id)).sender_id == request.user.pk:
        raise HttpError(HTTPStatus.FORBIDDEN, "Only the other player can accept your challenge.")
    with refusing(HTTPStatus.CONFLICT):
        challenges.accept(challenge)
    return get_challenge(request, id)


@router.post(
    "/challenges/{id}/decline",
    response=Challenge,
    summary="Decline it, or withdraw your own",
    openapi_extra=_SCOPE,
)
def decline_challenge(request: HttpRequest, id: Number) -> Challenge:  # noqa: A002
    challenges.cancel(_found(request, id), signed_in(request).pk)
    return get_challenge(request, id)
