"""How many people are here."""

from games.live import runtime
from games.models import QueueEntry


def people_online() -> int:
    """Those connected to a seat or waiting in the queue, on any process. Raises StoreDown."""
    return runtime.run(lambda hall: hall.store.count_leases()) + QueueEntry.objects.count()
