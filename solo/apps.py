"""Registers playing alone with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SoloConfig(AppConfig):
    name = "solo"
    verbose_name = _("Playing alone")

    def ready(self) -> None:
        from games.moderation import group

        # These register receivers of signals, and the admin's pages.
        for module in ("campaign", "progress", "personal_data", "admin"):
            import_module(f"solo.{module}")
        group.RIGHTS["solo"] = ["view_run", "void_run"]
