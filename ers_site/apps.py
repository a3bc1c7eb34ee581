"""Registers the site with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.core.checks import register

from ers_site.checks import check_postgres, check_redis, check_settings, check_sqlite


class SiteConfig(AppConfig):
    name = "ers_site"

    def ready(self) -> None:
        # The other packages queue tasks on Celery's current app, without importing ours.
        import_module("ers_site.celery")
        import_module("ers_site.hosting.admin")
        register(check_redis)
        register(check_postgres)
        register(check_sqlite)
        register(check_settings)
