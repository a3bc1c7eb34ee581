"""Registers friends, challenges and rooms with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SocialConfig(AppConfig):
    name = "social"
    verbose_name = _("Friends and rooms")

    def ready(self) -> None:
        from games.moderation import group

        # These register sources of matches, receivers of signals, and the admin's pages.
        for module in ("challenges", "rooms", "open_tables", "personal_data", "admin"):
            import_module(f"social.{module}")
        group.RIGHTS["social"] = ["view_room", "moderate_room", "view_challenge"]
