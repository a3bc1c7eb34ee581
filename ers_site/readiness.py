"""The addresses that a load balancer or a monitor asks."""

import logging

import redis
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ers_site import outages
from ers_site.health import database_fault
from games.live import pulse, runtime
from games.live.store.base import StoreDown

logger = logging.getLogger(__name__)


def _store_fault() -> str:
    try:
        runtime.run(lambda hall: hall.check_store())
    except StoreDown as error:
        return str(error)
    return ""


def _worker_fault() -> str:
    try:
        return "" if pulse.is_alive(timezone.now()) else "beat or every worker has stopped"
    except redis.RedisError as error:
        return outages.first_line(error)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process is alive. Restarting it would mend nothing else, so nothing else is asked."""
    return JsonResponse({"ok": True})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """200 when all is well, else 503 with the names of what is failing. The reasons go only to the log."""
    parts = {"database": database_fault(), "store": _store_fault(), "worker": _worker_fault()}
    faults = {name: why for name, why in parts.items() if why}
    for name, why in faults.items():
        logger.error("The %s is not ready: %s", name, why)
    return JsonResponse({"ok": not faults, "failing": list(faults)}, status=503 if faults else 200)
