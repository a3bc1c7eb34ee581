"""Stops and starts new games, and single bots."""

from django.db import transaction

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


@transaction.atomic
def switch_bot(key: str, by: User, *, is_on: bool) -> None:
    """A bot that is switched off finishes its games, and is seated at no new table."""
    rights.require(rights.may_switch_bots(by))
    Bot.objects.get_or_create(key=key)
    if Bot.objects.filter(key=key, is_on=not is_on).update(is_on=is_on):
        Action.objects.create(kind=Action.Kind.BOT_ON if is_on else Action.Kind.BOT_OFF, by=by, detail=key)
