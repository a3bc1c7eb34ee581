"""How Celery carries tasks."""

from .storage import REDIS_URL as _REDIS_URL

if _REDIS_URL:
    CELERY_BROKER_URL = _REDIS_URL
else:
    CELERY_BROKER_TRANSPORT = "ers_site.processes.broker:Transport"
    # It has no use for a host, but warns if it is given none.
    CELERY_BROKER_URL = "localhost"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {"games.bots.*": {"queue": "bots"}}
CELERY_TASK_SERIALIZER = "json"
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_IGNORE_RESULT = True

CELERY_WORKER_POOL = "ers_site.processes.lanes:Lanes"
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
CELERY_BEAT_SCHEDULER = "ers_site.processes.schedule:Schedule"
