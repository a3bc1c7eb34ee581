"""Registers the site with Django."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "ers_site"

    def ready(self) -> None:
        # The other packages queue tasks on Celery's current app, without importing ours.
        import_module("ers_site.celery")
