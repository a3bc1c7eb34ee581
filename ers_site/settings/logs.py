"""What is written to the log."""

from . import environment

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "ers_site.logs.Line"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {
        "handlers": ["console"],
        "level": environment.choice(
            "ERS_LOG_LEVEL", "warning", ("debug", "info", "warning", "error")
        ).upper(),
    },
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},
        # At the level `debug`, it would write tracebacks for each variable that a page leaves unset.
        "django.template": {"level": "WARNING"},
        # At the level `info`, Celery would write two lines for every card that a bot sees.
        "celery": {"level": "WARNING"},
        # It would repeat, for every attempt, what the task or page that needed it says.
        "psycopg.pool": {"level": "ERROR"},
    },
}
