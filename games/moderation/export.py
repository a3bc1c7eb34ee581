"""The game's part of a user's data."""

from typing import Any

from django.apps import apps
from django.db.models import F

from accounts.models import User
from games.models import Action, Case, MatchPlayer

# These name other people too, so their columns are picked by hand.
_SHARED = (Case, Action, MatchPlayer)
_BOOKKEEPING = {"id", "user_id", "socket", "is_open", "bot", "holder_id"}
_TOLD = (Action.Kind.BAN, Action.Kind.LIFT, Action.Kind.RENAME, Action.Kind.DROP_TOTP)


def games_of(user: User, **_: Any) -> dict[str, Any]:
    seats = MatchPlayer.objects.filter(user=user).order_by("match__created_at")
    about_match = {f"match_{name}": F(f"match__{name}") for name in ("kind", "pool", "status", "created_at")}
    sections = {
        "matches": seats.values(*_columns(MatchPlayer), **about_match),
        "players_on_your_device": MatchPlayer.objects.filter(holder=user, user=None)
        .order_by("created_at", "seat")
        .values(*_columns(MatchPlayer)),
        "reports_filed": user.reports.values(
            "match_id", "tournament", "complaint", "comment", "status", "created_at"
        ),
        # In a duel, the match would give away who made the report.
        "cases": user.cases.values("cause", "complaint", "status", "created_at"),
        "moderation": Action.objects.filter(user=user, kind__in=_TOLD).values(
            "at", "kind", "reason", "until", "old_name", "new_name"
        ),
        "actions_as_staff": Action.objects.filter(by=user).values("at", "kind"),
    }
    # Whatever else is kept by user, so that a new table cannot be forgotten.
    for model in apps.get_app_config("games").get_models():
        if model not in _SHARED and any(field.name == "user" for field in model._meta.concrete_fields):
            rows = model._default_manager.filter(user=user).order_by("pk").values(*_columns(model))
            sections[str(model._meta.db_table).removeprefix("games_")] = rows
    return {name: list(rows) for name, rows in sections.items()}


def _columns(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.attname not in _BOOKKEEPING]
