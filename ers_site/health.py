"""Whether the services that the site depends on answer."""

import logging

import redis
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)


def database_fault() -> str:
    """Why the database cannot be used, on one line, or "" if it can."""
    try:
        # The pool would keep retrying until its time-out, and then hide the reason.
        with connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
            else:
                with connection.cursor() as cursor:
                    cursor.execute("SELECT count(*) FROM sqlite_master")
    except Error as error:
        return str(error).partition("\n")[0]
    return ""


def redis_fault() -> str:
    """Why Redis cannot be used, on one line, or "" if it can or is not needed."""
    if not settings.REDIS_URL:
        return ""
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=3, socket_timeout=3, retry=Retry(NoBackoff(), 0)
        ) as client:
            client.ping()
    except redis.RedisError as error:
        return str(error).partition("\n")[0]
    return ""


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when all is well, else 503 with the names of what is failing. The reasons go only to the log."""
    faults = {name: why for name, why in (("database", database_fault()), ("redis", redis_fault())) if why}
    for name, why in faults.items():
        logger.error("The health check of %s failed: %s", name, why)
    return JsonResponse({"ok": not faults, "failing": list(faults)}, status=503 if faults else 200)
