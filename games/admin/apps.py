"""Installs the admin with our pages, and none that other apps bring."""

from importlib import import_module

from django.contrib.admin.apps import SimpleAdminConfig

PAGES = ("cases", "groups", "log", "mail", "matches", "notices", "switches", "tables", "users")


class AdminConfig(SimpleAdminConfig):
    default_site = "games.admin.site.Site"

    def ready(self) -> None:
        super().ready()
        # Discovering them would add allauth's, which show the keys of second factors.
        for page in PAGES:
            import_module(f"games.admin.{page}")
