"""Stops and starts new games, and single bots. While new games are stopped, every page says so."""

from django.db import Error, transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.database import select
from accounts.models import User
from games.models import Action, Bot, Maintenance
from games.moderation import rights
from games.moderation.locks import lock_user


@transaction.atomic
def stop_new_games(by: User, notice: str) -> None:
    """Repeating it with another notice changes the notice."""
    rights.require(rights.may_pause(by))
    lock_user(by)
    if Maintenance.objects.filter(notice=notice).exists():
        return
    if not Maintenance.objects.update(notice=notice):
        Maintenance.objects.create(notice=notice)
    Action.objects.create(kind=Action.Kind.PAUSE, by=by, reason=notice)


@transaction.atomic
def allow_new_games(by: User) -> None:
    rights.require(rights.may_pause(by))
    if Maintenance.objects.all().delete()[0]:
        Action.objects.create(kind=Action.Kind.RESUME, by=by)


def maintenance(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only a page that shows the notice pays for the query."""
    return {"maintenance": SimpleLazyObject(_current_maintenance)}


def _current_maintenance() -> Maintenance | None:
    try:
        notices = select("SELECT notice FROM games_maintenance")
    except Error:
        return None  # a page that needs no database, such as an error's, must still be shown
    return Maintenance(notice=notices[0][0]) if notices else None


@transaction.atomic
def switch_bot(key: str, by: User, *, is_on: bool) -> None:
    """A bot that is switched off finishes its games, and is seated at no new table."""
    rights.require(rights.may_switch_bots(by))
    Bot.objects.get_or_create(key=key)
    if Bot.objects.filter(key=key, is_on=not is_on).update(is_on=is_on):
        Action.objects.create(kind=Action.Kind.BOT_ON if is_on else Action.Kind.BOT_OFF, by=by, detail=key)
