"""Registers the game with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, pre_delete
from django.utils.translation import gettext_lazy as _

from accounts import signals


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.moderation import anonymise, export, group

        # These register sources of matches, and receivers of the accounts' signals.
        for module in ("games.sockets.auth", "games.matches.claims", "games.ladder.results"):
            import_module(module)
        for module in ("games.matches.guest_games", "games.ladder.collusion"):
            import_module(module)
        signals.exporting.connect(export.games_of)
        pre_delete.connect(anonymise.erase_from_records, settings.AUTH_USER_MODEL)
        post_migrate.connect(group.make_moderators, self)
