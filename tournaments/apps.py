"""Registers tournaments with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.moderation import group

        # These register sources of matches, receivers of signals, and the admin's pages.
        for module in ("results", "queries", "personal_data", "admin"):
            import_module(f"tournaments.{module}")
        group.RIGHTS["tournaments"] = ["view_tournament", "moderate_tournament", "view_schedule"]
