"""How Celery carries tasks."""

from .storage import REDIS_URL as _REDIS_URL

CELERY_BROKER_URL = _REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {"games.bots.*": {"queue": "bots"}}
CELERY_TASK_SERIALIZER = "json"
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_IGNORE_RESULT = True

CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
# The schedule is short intervals only, so there is nothing worth keeping in a file between starts.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
