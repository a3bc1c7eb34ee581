"""Registers the site with Django."""

from importlib import import_module

from django.apps import AppConfig
from django.core import checks

from ers_site.health import check_redis
from ers_site.safety import check_settings


class SiteConfig(AppConfig):
    name = "ers_site"

    def ready(self) -> None:
        # The other packages queue tasks on Celery's current app, without importing ours.
        import_module("ers_site.celery")
        checks.register(check_redis)
        checks.register(check_settings)
