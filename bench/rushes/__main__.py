"""`make rushes`. It exits with 1 if a target is missed."""

import argparse
import resource
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import product
from typing import Any

import uvloop

from bench.figures import hardware
from bench.rushes.arena import arena_rush
from bench.rushes.capacity import capacity_rush, lock_rush
from bench.rushes.daily import daily_rush
from bench.rushes.idle import idle_rush
from bench.rushes.queue import queue_rush
from bench.rushes.replays import replay_rush
from bench.rushes.signins import sign_in_rush

RUSHES: dict[str, Callable[..., Coroutine[Any, Any, list[str]]]] = {
    "queue": queue_rush,
    "queue-sockets": partial(queue_rush, with_pages=False),
    "arena": arena_rush,
    "arena-pages": partial(arena_rush, with_pages=True),
    "daily": daily_rush,
    "idle": idle_rush,
    "capacity": capacity_rush,
    "lock": lock_rush,
    "replays": replay_rush,
    "sign-ins": sign_in_rush,
}
WAYS, SERVERS = ("embedded", "cluster"), ("daphne", "uvicorn")
# One set-up for each of these, so that `.ci/run` keeps to half an hour on a slow machine.
SHORT = [
    ("queue", "cluster", "uvicorn"),
    ("capacity", "embedded", "daphne"),
    ("lock", "cluster", "daphne"),
    ("replays", "embedded", "daphne"),
    ("sign-ins", "cluster", "daphne"),
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="make rushes", description="Send crowds at a site on this machine.")
    parser.add_argument("--only", nargs="+", choices=RUSHES, default=list(RUSHES))
    parser.add_argument("--way", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--server", nargs="+", choices=SERVERS, default=SERVERS)
    parser.add_argument("--short", action="store_true", help="fewer set-ups, and no targets of speed")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 30_000), most_files))

    print(f"On {hardware()}, which the crowd shares with the site.\n")
    chosen = list(product(options.only, options.way, options.server))
    if options.short:
        chosen = [each for each in chosen if each in SHORT] or chosen
    missed = []
    for name, way, server in chosen:
        print(f"## {name}: {way}, on {server}\n", flush=True)
        rush = RUSHES[name](on_redis=way == "cluster", short=options.short, ERS_SERVER=server)
        missed += [f"MISSED in {name}, {way}, on {server}: {target}" for target in uvloop.run(rush)]
    print("\n".join(missed) or "Every target was met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
