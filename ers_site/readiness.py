"""The addresses that a load balancer or a monitor asks."""

import logging

from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ers_site.checks import database_fault, postgres
from games.live import facade, heartbeat
from games.outages import OUTAGES, first_line

logger = logging.getLogger(__name__)


def _pool_fault() -> str:
    pool = database.pool if (database := postgres()) else None
    return "no connection came free in time" if pool and pool.is_exhausted() else ""


def _cache_fault() -> str:
    try:
        cache.set("ready", True, timeout=1)
    except OUTAGES as error:
        return first_line(error)
    return ""


def _store_fault() -> str:
    try:
        facade.check_store()
    except OUTAGES as error:
        return first_line(error)
    return ""


def _worker_fault() -> str:
    try:
        return "" if heartbeat.is_alive(timezone.now()) else "beat or every worker has stopped"
    except OUTAGES as error:
        return first_line(error)


def faults() -> dict[str, str]:
    """The reason for each failing part, by the part's name."""
    parts = {
        "database": (unreachable := database_fault()),
        "pool": "" if unreachable else _pool_fault(),
        "store": _store_fault(),
        "cache": _cache_fault(),
        "worker": _worker_fault(),
    }
    return {name: why for name, why in parts.items() if why}


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process is alive. Restarting it would mend nothing else, so nothing else is asked."""
    return JsonResponse({"ok": True})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """200 when all is well, else 503 with the names of what is failing. The reasons go only to the log."""
    failing = faults()
    for name, why in failing.items():
        logger.error("The %s is not ready: %s", name, why)
    return JsonResponse({"ok": not failing, "failing": list(failing)}, status=503 if failing else 200)
