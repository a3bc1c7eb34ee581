"""Faults of processes and disks. Each strikes in mid-game, mends it, and yields what it saw go wrong."""

import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bench.drills.crowd import Sightings
from bench.drills.stages import Stage
from tests.harness import web
from tests.harness.process import PATIENCE

RESUME_WITHIN = 3  # seconds


def kill_web(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.kill("web1")
    time.sleep(RESUME_WITHIN + 3)
    slowest = max((back - dropped for dropped, back in seen.gaps), default=None)
    if slowest is None or slowest > RESUME_WITHIN:
        yield f"play resumed after {slowest} s"
    if missing := seen.drops - len(seen.gaps):
        yield f"{missing} players are not back"
    stage.start("web1")


def rolling_restart(stage: Stage, seen: Sightings) -> Iterator[str]:
    for name in ("web1", "web2", "worker", "beat", "proxy"):
        stage.stop(name)
        stage.start(name)
        time.sleep(1.5)  # the proxy's health check finds it again
    if seen.paused:
        yield f"{len(seen.paused)} games were paused"


def kill_worker(stage: Stage, seen: Sightings) -> Iterator[str]:
    """The database holds the worker inside a pairing or a recording, and then at its commit, to be killed."""
    for table, condition in (("games_match", "NEW.kind = 'ranked'"), ("games_replay", "true")):
        for moment in ("IMMEDIATE", "DEFERRED"):
            with holding_worker(stage, table, condition, moment):
                stage.kill("worker")
            stage.start("worker")
    stage.kill("beat")
    time.sleep(6)
    yield from expect_failing(stage, "worker")
    stage.start("beat")
    if seen.paused:
        yield f"{len(seen.paused)} games were paused"


@contextmanager
def holding_worker(stage: Stage, table: str, condition: str, moment: str) -> Iterator[Callable[[], object]]:
    """Enters once the worker waits inside a transaction. Yields a function that lets it go on early."""
    name = f"hold_{table}_{moment}"
    with stage.database() as database:
        database.execute("SELECT pg_advisory_lock(1)")
        database.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS"
            " 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END'"
        )
        database.execute(
            f"CREATE CONSTRAINT TRIGGER {name} AFTER INSERT ON {table} DEFERRABLE INITIALLY {moment}"
            f" FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION {name}()"
        )
        deadline = time.monotonic() + PATIENCE
        while not database.execute(
            "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        ).rowcount:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The worker never wrote to {table}.")
            time.sleep(0.05)
        release = partial(database.execute, "SELECT pg_advisory_unlock_all()")
        yield release
        release()
        database.execute(f"DROP FUNCTION {name} CASCADE")


def restart_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.kill("redis")
    time.sleep(4)
    yield from expect_failing(stage, "store")
    stage.start("redis")
    yield from _expect_countdown(seen)


def stall_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.processes["redis"].signal(signal.SIGSTOP)
    time.sleep(10)
    stage.processes["redis"].signal(signal.SIGCONT)
    yield from _expect_countdown(seen)


def empty_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.kill("redis")
    time.sleep(1)
    running, known = seen.running(), set(seen.events)
    shutil.rmtree(stage.site.folder / "redis" / "appendonlydir")
    stage.start("redis")
    time.sleep(15)
    if not running or running != seen.told_lost:
        yield f"of {len(running)} games in play, the players of {len(seen.told_lost)} were told"
    if len(seen.events.keys() - known) < 10:
        yield "new games did not start"


def stop_postgres(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.stop("postgres")
    back_at, running = time.monotonic() + (20 if stage.is_short else 30), seen.running()
    page = web.fetch(stage.url + "/matches/")
    if page.status != 503 or "unavailable" not in page.text:
        yield f"a page answered {page.status}"
    yield from expect_failing(stage, "database")
    # Whoever has to reconnect meanwhile is still let back in.
    stage.stop("proxy")
    stage.start("proxy")
    time.sleep(max(0, back_at - time.monotonic()))
    if not running or running - seen.endings:
        yield f"{len(running - seen.endings)} of {len(running)} games did not go on to their end"
    stage.start("postgres")


def kill_embedded(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.kill("web")
    time.sleep(2)
    stage.start("web")
    yield from _expect_countdown(seen)


def fill_disk(stage: Stage, seen: Sightings) -> Iterator[str]:
    filler = stage.site.folder / "data" / "filler"
    # SQLite reuses its log, which would go on working for a while in the room that it has already.
    stage.site.shell(_SHRINK_LOGS)
    with suppress(OSError), filler.open("wb", buffering=0) as full:
        while True:
            full.write(bytes(4096))
    time.sleep(10)
    yield from expect_failing(stage, "store")
    if "disk is full" not in stage.site.log():
        yield "the log does not say that the disk is full"
    filler.unlink()
    yield from _expect_countdown(seen)
    if (checked := stage.site.shell(_CHECK_FILES).split()) != ["ok", "ok"]:
        yield f"SQLite's integrity check says {checked}"


_ON_EACH_FILE = """
import sqlite3
from django.conf import settings
for path in settings.DATA_DIR.glob("*.sqlite3"):
    print(*sqlite3.connect(path, timeout=20).execute("PRAGMA {}").fetchone())
"""
_SHRINK_LOGS = _ON_EACH_FILE.format("wal_checkpoint(TRUNCATE)")
_CHECK_FILES = _ON_EACH_FILE.format("integrity_check")


def _expect_countdown(seen: Sightings) -> Iterator[str]:
    """Of the twenty tables, any number may be between games or on a last pile, with nothing to resume."""
    begun = seen.begun()
    time.sleep(4)
    going_on = begun - seen.endings
    if not seen.paused or 2 * len(going_on & seen.paused) < len(going_on):
        yield f"of {len(going_on)} games that went on, {len(going_on & seen.paused)} resumed with a countdown"


def expect_failing(stage: Stage, part: str) -> Iterator[str]:
    if part not in (said := web.fetch(stage.url + "/readyz").text):
        yield f"the readiness check does not name the {part}: {said}"


def stop_worker(stage: Stage, seen: Sightings) -> Iterator[str]:
    """More tasks are queued than Redis may keep, as if the worker had been away for long."""
    stage.stop("worker")
    stage.site.shell(_QUEUE_TASKS)
    with stage.redis() as redis:
        waiting = sum(
            redis.llen(key) for queue in ("default", "bots") for key in redis.scan_iter(f"{queue}*")
        )
    if not 0 < waiting < _QUEUED:
        yield f"of over {2 * _QUEUED} tasks, {waiting} wait in Redis"
    yield from expect_failing(stage, "worker")
    stage.start("worker")
    before = seen.bot_cards
    time.sleep(RESUME_WITHIN + 1)  # a game may first have to be dealt, and counted down
    if seen.bot_cards == before:
        yield f"no bot played within {RESUME_WITHIN + 1} s of the worker's return"


_QUEUED = 1500
_QUEUE_TASKS = f"""
import time
from celery import current_app
for queue in ["default", "bots"] * {_QUEUED}:
    current_app.send_task("celery.accumulate", queue=queue, expires=5)
time.sleep(3)
"""
