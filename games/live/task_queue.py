"""The Celery tasks that a commit calls for, and how they are queued without making a move wait."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from celery import current_app

from games.live import codec
from games.outages import OUTAGES
from games.referee.events import CardLaid, Event, Over, PileTaken, RoomChanged
from games.referee.table import Table
from games.referee.view import view

logger = logging.getLogger(__name__)

_BOT_LIFETIME = 5  # seconds
_BOT_BATCH = 50  # ms, which is a third of the quickest bot's reaction
_RACES_BETWEEN_CHECKS = 10  # of a running game, for cheating


class Task(NamedTuple):
    """A task by name, since the packages that define them build on this one."""

    name: str
    args: tuple[object, ...] = ()
    lifetime: int | None = None  # seconds, after which it is dropped unrun
    # If set, it may wait this many seconds to share one message with others. Each is then an argument.
    batched_within: float | None = None


Enqueue = Callable[[Task], None]

_publisher = ThreadPoolExecutor(1, "task-publisher")


def tasks_for(before: Table, table: Table, events: Sequence[Event]) -> Iterator[Task]:
    kinds = set(map(type, events))
    if table.starting and table.starting != before.starting:
        yield Task("games.live.tasks.deal", (table.code, table.starting.match))
    if table.listed != before.listed or (table.kept and RoomChanged in kinds):
        yield Task("games.matches.tasks.announce_change", (table.code,))
    if table.running and PileTaken in kinds and before.running:
        races = table.running.races
        if races > before.running.races and races % _RACES_BETWEEN_CHECKS == 0:
            yield Task("games.matches.tasks.check_slaps", (table.running.id,), lifetime=60)
    if table.match and Over in kinds:
        yield Task("games.replays.tasks.record", (table.match.id,))
    elif table.running and before.running and table.running.bots_asked > before.running.bots_asked:
        seen = codec.write_frame(view(table))
        patience = min(_BOT_BATCH, table.setup.pace_ms / 10) / 1000
        yield Task("games.bots.tasks.react_to_all", (seen, CardLaid in kinds), _BOT_LIFETIME, patience)


def enqueue(task: Task) -> None:
    """Return at once. A task that is lost is made up for: by a sweep, a time-out or the next card."""
    _publisher.submit(_publish, task, time.monotonic())


class Batcher:
    """Joins tasks from many tables into one message, since a message costs several times what a move does.

    A task waits only if another of its name has just gone, so a quiet site loses no time.
    """

    def __init__(self, send: Enqueue) -> None:
        self._send = send
        self._waiting: dict[str, list[Task]] = {}

    def enqueue(self, task: Task) -> None:
        """Call it on the event loop."""
        if task.batched_within is None:
            self._send(task)
        elif task.name in self._waiting:
            self._waiting[task.name].append(task)
        else:
            self._waiting[task.name] = [task]
            self.flush(task.name)

    def flush(self, name: str) -> None:
        if tasks := self._waiting.pop(name):
            self._send(Task(name, tuple(task.args for task in tasks), tasks[0].lifetime))
            self._waiting[name] = []
            asyncio.get_running_loop().call_later(tasks[-1].batched_within or 0, self.flush, name)


def _publish(task: Task, asked_at: float) -> None:
    left = None if task.lifetime is None else asked_at + task.lifetime - time.monotonic()
    if left is not None and left <= 0:
        return
    try:
        current_app.send_task(task.name, task.args, expires=left, ignore_result=True)
    except OUTAGES as error:
        logger.warning("%s was not queued: %s", task.name, error)
    except Exception:
        logger.exception("%s was not queued", task.name)
