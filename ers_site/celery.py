"""The Celery app."""

from celery import Celery

app = Celery("slap")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(
    [
        "accounts",
        "ers_site.hosting",
        "games.bots",
        "games.ladder",
        "games.matches",
        "solo",
        "social",
        "tournaments",
    ]
)
app.autodiscover_tasks(["games.live"], "heartbeat")
# Otherwise every thread but this one would queue its tasks on an app with no settings.
app.set_default()
