"""How Celery carries tasks."""

from typing import Any

from games.redis_url import RedisAddress

from . import environment
from .storage import REDIS as _REDIS


def redis_broker(address: RedisAddress) -> dict[str, Any]:
    return {
        "broker_transport": "ers_site.processes.broker:RedisTransport",
        "broker_url": address.bare_url,
        "broker_use_ssl": address.tls,
        # Whoever queues a task is told of a failure, instead of waiting for Redis to return.
        "broker_transport_options": address.socket_options | {"max_retries": 0},
    }


if _REDIS:
    globals().update({f"CELERY_{name.upper()}": value for name, value in redis_broker(_REDIS).items()})
else:
    CELERY_BROKER_TRANSPORT = "ers_site.processes.broker:MemoryTransport"
    # It has no use for a host, but warns if it is given none.
    CELERY_BROKER_URL = "localhost"
# A refusal, such as that of a Redis whose disk is full, would otherwise end the worker.
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {"games.bots.*": {"queue": "bots"}}
CELERY_TASK_SERIALIZER = "json"
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_IGNORE_RESULT = True
# The second try is on a new connection, which is all that a failover or a silent connection needs.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0, "interval_max": 0}

WORKER_NICENESS = environment.number("ERS_WORKER_NICENESS", 10, 0, 19)
CELERY_WORKER_POOL = "ers_site.processes.worker:Lanes"
CELERY_WORKER_CONSUMER = "ers_site.processes.worker:Consumer"
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
CELERY_BEAT_SCHEDULER = "ers_site.processes.worker:Schedule"
