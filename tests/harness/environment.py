"""Tells the product's environment variables from the rest."""

import os


def is_setting(name):
    if name.startswith("ERS_TEST_"):
        return False
    return name.startswith(("ERS_", "EMAIL_", "CELERY_")) or name in {
        "HOST",
        "PORT",
        "DATABASE_URL",
        "REDIS_URL",
        "SECRET_KEY",
        "DJANGO_SETTINGS_MODULE",
    }


def only(**settings):
    """This process's environment with no settings of the product but these."""
    inherited = {name: value for name, value in os.environ.items() if not is_setting(name)}
    return inherited | {name: str(value) for name, value in settings.items()}
