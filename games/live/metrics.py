"""What a process measures of itself, for Prometheus. Times are in seconds."""

from prometheus_client import Gauge, Histogram

_BRIEF = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

MOVE_LATENCY = Histogram("slap_move_seconds", "From a command's arrival to its commit.", buckets=_BRIEF)
LOOP_LAG = Histogram("slap_loop_lag_seconds", "How late the event loop ran a timer.", buckets=_BRIEF)
TASK_DELAY = Histogram(
    "slap_task_delay_seconds", "From queueing a task to its start.", ["task"], buckets=_BRIEF
)
SOCKETS = Gauge("slap_sockets", "Open sockets.")
TABLES = Gauge("slap_tables", "Tables at which this process has a socket.")
_QUEUE_WAIT = Histogram(
    "slap_queue_wait_seconds", "From joining the queue to being seated.", buckets=(1, 3, 5, 10, 20, 60, 300)
)


def queue_wait(seconds: float) -> None:
    _QUEUE_WAIT.observe(seconds)
