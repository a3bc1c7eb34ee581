"""Faults between the site and a service that stays up: a failover, silence, and PgBouncer."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from bench.drills.crowd import Sightings
from bench.drills.faults import holding_worker
from bench.drills.stages import Stage
from tests.harness import web
from tests.harness.process import PATIENCE

BACK_WITHIN = 15  # seconds
_IN_FLIGHT = 0.5  # what is seen this soon after a fault may have been sent before it
_PROCESSES = ("web1", "web2", "worker", "beat")


def fail_over_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    """To a replica and back. Each time the old primary stays up, and keeps its connections."""
    stage.start("replica")
    with stage.redis("redis") as first, stage.redis("replica") as second:
        first.config_set("repl-diskless-sync-delay", 0)
        second.replicaof("127.0.0.1", stage.ports["redis"])
        for old, new, name in ((first, second, "replica"), (second, first, "redis")):
            _wait_until(lambda: old.info().get("slave0", {}).get("state") == "online")  # noqa: B023
            logs = _logs(stage)
            old.execute_command("FAILOVER")
            _wait_until(lambda: new.info()["role"] == "master")  # noqa: B023
            stage.relays["redis"].target = stage.ports[name]
            yield from _expect_recovery(stage, seen)
            yield from _expect_logged(stage, logs, "replica", _PROCESSES)
    stage.stop("replica")


def silence_redis(stage: Stage, seen: Sightings) -> Iterator[str]:
    logs = _logs(stage)
    stage.relays["redis"].silence()
    yield from _expect_recovery(stage, seen)
    yield from _expect_logged(stage, logs, "Redis", _PROCESSES)


def silence_postgres(stage: Stage, seen: Sightings) -> Iterator[str]:
    """At the worst moment: the worker is pairing, and has the waiting players' rows locked."""
    logs = _logs(stage)
    with holding_worker(stage, "games_match", "NEW.kind = 'ranked'", "IMMEDIATE") as release:
        stage.relays["postgres"].silence()
        release()
        yield from _expect_recovery(stage, seen)
    yield from _expect_logged(stage, logs, "PostgreSQL did not answer", ("web1", "web2", "worker"))


def restart_pgbouncer(stage: Stage, seen: Sightings) -> Iterator[str]:
    """The site has started behind it, with every process taking the migration lock at once."""
    stage.kill("pgbouncer")
    stage.start("pgbouncer")
    yield from _expect_recovery(stage, seen)
    # It reads through a cursor. Status 1 would mean only that a game was rated meanwhile.
    if (done := stage.site.ers("recompute_ladder", "--check", check=False)).stdout == "":
        yield f"the ledger could not be read: {done.stderr}"


def _expect_recovery(stage: Stage, seen: Sightings) -> Iterator[str]:
    """Call it as the fault strikes."""
    struck = time.monotonic()
    with stage.database() as database:

        def ask(query: str, *values: object) -> Any:
            return database.execute(query, values).fetchall()[0][0]

        struck_at = ask("SELECT now()")
        time.sleep(_IN_FLIGHT)
        cards, bot_cards = {match: _cards(seen, match) for match in seen.running()}, seen.bot_cards
        paired, recorded = ask(_PAIRED), ask(_RECORDED)
        awaited: dict[str, Callable[[], bool]] = {
            "every game goes on": lambda: all(
                match in seen.endings or _cards(seen, match) > count for match, count in cards.items()
            ),
            "a bot plays": lambda: seen.bot_cards > bot_cards,
            "players are paired": lambda: ask(_PAIRED) > paired,
            "a match is recorded": lambda: ask(_RECORDED) > recorded,
            "no transaction is left open": lambda: not ask(_OPEN_SINCE, struck_at),
        }
        # Readiness has a few seconds' trust in the last heartbeat, so it counts only once the rest holds.
        while time.monotonic() - struck < BACK_WITHIN:
            awaited = {what: holds for what, holds in awaited.items() if not holds()}
            if _pages_answer(stage) and not awaited:
                break
            time.sleep(0.2)
    stage.recoveries.append(took := time.monotonic() - struck)
    if took >= BACK_WITHIN:
        yield f"after {took:.1f} s it is not yet so that {', or that '.join(awaited) or 'pages answer'}"


_PAIRED = "SELECT count(*) FROM games_match WHERE kind = 'ranked'"
_RECORDED = "SELECT count(*) FROM games_replay"
_OPEN_SINCE = (
    "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND xact_start < %s"
)


def _cards(seen: Sightings, match: str) -> int:
    return sum(event["type"] == "card" for event in seen.events[match].copy())


def _pages_answer(stage: Stage) -> bool:
    urls = [f"http://127.0.0.1:{stage.ports[name]}" for name in ("web1", "web2")]
    return all(web.fetch(url + path).status == 200 for url in urls for path in ("/matches/", "/readyz"))


def _logs(stage: Stage) -> dict[str, str]:
    return {name: stage.processes[name].log() for name in _PROCESSES}


def _expect_logged(stage: Stage, before: dict[str, str], words: str, names: tuple[str, ...]) -> Iterator[str]:
    for name, log in _logs(stage).items():
        if name in names and words not in log.removeprefix(before[name]):
            yield f"the log of {name} does not say {words!r}"


def _wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("Redis never failed over.")
        time.sleep(0.02)
