"""The faults. Each strikes a stage in mid-game, mends it, and yields whatever it saw go wrong."""

import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psycopg

from bench.drills import stages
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
            with _holding_worker(stage, table, condition, moment):
                stage.kill("worker")
            stage.start("worker")
    stage.kill("beat")
    time.sleep(6)
    yield from _expect_failing(stage, "worker")
    stage.start("beat")
    if seen.paused:
        yield f"{len(seen.paused)} games were paused"


@contextmanager
def _holding_worker(stage: Stage, table: str, condition: str, moment: str) -> Iterator[None]:
    name = f"hold_{table}_{moment}"
    with psycopg.connect(stage.site.env["DATABASE_URL"], autocommit=True) as database:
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
        yield
        database.execute("SELECT pg_advisory_unlock(1)")
        database.execute(f"DROP FUNCTION {name} CASCADE")


def restart_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.kill("redis")
    time.sleep(4)
    yield from _expect_failing(stage, "store")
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
    running, known = seen.events.keys() - seen.endings, set(seen.events)
    shutil.rmtree(stage.site.folder / "redis" / "appendonlydir")
    stage.start("redis")
    time.sleep(15)
    if not running or running != seen.told_lost:
        yield f"of {len(running)} games in play, the players of {len(seen.told_lost)} were told"
    if len(seen.events.keys() - known) < 10:
        yield "new games did not start"


def stop_postgres(stage: Stage, seen: Sightings) -> Iterator[str]:
    stage.stop("postgres")
    back_at, running = time.monotonic() + 30, seen.events.keys() - seen.endings
    page = web.fetch(stage.url + "/matches/")
    if page.status != 503 or "unavailable" not in page.text:
        yield f"a page answered {page.status}"
    yield from _expect_failing(stage, "database")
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


@contextmanager
def on_a_small_disk(folder: Path) -> Iterator[Stage]:
    (disk := folder / "data").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], check=False).returncode:
        raise PermissionError("This drill mounts a small disk. Run it as root, or under `unshare -rm`.")
    try:
        with stages.embedded(folder) as stage:
            yield stage
    finally:
        subprocess.run(["umount", disk], check=True)


def fill_disk(stage: Stage, seen: Sightings) -> Iterator[str]:
    filler = stage.site.folder / "data" / "filler"
    # SQLite reuses its log, which would go on working for a while in the room that it has already.
    stage.site.shell(_SHRINK_LOGS)
    with suppress(OSError), filler.open("wb", buffering=0) as full:
        while True:
            full.write(bytes(4096))
    time.sleep(10)
    yield from _expect_failing(stage, "store")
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
    time.sleep(4)
    if len(seen.paused) < 10:  # of the twenty, some are always between games
        yield f"only {len(seen.paused)} tables resumed with a countdown"


def _expect_failing(stage: Stage, part: str) -> Iterator[str]:
    if part not in (said := web.fetch(stage.url + "/readyz").text):
        yield f"the readiness check does not name the {part}: {said}"


class Drill(NamedTuple):
    stage: Callable[[Path], AbstractContextManager[Stage]]
    strike: Callable[[Stage, Sightings], Iterator[str]]


DRILLS = {
    "kill-web": Drill(stages.cluster, kill_web),
    "rolling-restart": Drill(stages.cluster, rolling_restart),
    "kill-worker": Drill(stages.cluster, kill_worker),
    "restart-redis": Drill(stages.cluster, restart_redis),
    "stall-redis": Drill(stages.cluster, stall_redis),
    "empty-redis": Drill(stages.cluster, empty_redis),
    "stop-postgres": Drill(stages.cluster, stop_postgres),
    "kill-embedded": Drill(stages.embedded, kill_embedded),
    "fill-disk": Drill(on_a_small_disk, fill_disk),
}
