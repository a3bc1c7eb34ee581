"""Workers, tabs and cancellations racing on one database. `ers shell` runs it for test_races.py."""

import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

from django.core.management import call_command
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.ladder import matchmaking, queue
from games.ladder.ledger import refund_opponents, void_ratings
from games.ladder.recompute import recompute
from games.models import Match, MatchPlayer, QueueEntry, RatingChange, Summons
from tests.games.ladder.club import hold, open_store, people, play, ticket

WORKERS = 4


def together(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs))


def rush():
    """Returns how many were seated, how many of them twice, and how many were left in the queue."""
    users, now = people(*(f"Player {number}" for number in range(24))), timezone.now()
    pools = {user: ["duel", "four"][number % 2] for number, user in enumerate(users)}
    for user in users:
        hold(ticket(user, now, pool=pools[user]), now)

    def worker():
        for _ in range(3):
            matchmaking.run_wave(now)

    def tab(socket):
        rng = random.Random(socket)
        for user in rng.sample(users, len(users)):
            mine = ticket(user, now, socket, pool=pools[user])
            hold(mine, now)
            if rng.random() < 0.5:
                queue.leave([(mine, None)])
                hold(mine, now)

    together(*[worker] * WORKERS, lambda: tab("left"), lambda: tab("right"))
    for user in users:
        hold(ticket(user, now, pool=pools[user]), now)
    worker()
    seats = Counter(MatchPlayer.objects.filter(user__in=users).values_list("user", flat=True))
    waiting = QueueEntry.objects.filter(user__in=users).exclude(user__in=seats).count()
    return {"seated": len(seats), "twice": sum(count > 1 for count in seats.values()), "waiting": waiting}


def corrections():
    cheat, victim = people("Cheat", "Victim")
    matches = [play(cheat, victim) for _ in range(6)]

    def void_all():
        for match in matches:
            void_ratings(match)

    together(void_all, void_all, *[lambda: refund_opponents(cheat.pk)] * 2)
    return {
        "voids": RatingChange.objects.filter(cause="void").count(),
        "mu": round(victim.ratings.get().mu, 6),
        "wrong": recompute(repair=False).wrong,
    }


def collide(prefix, patience=30):
    """Two workers read one queue before either writes. Returns how many seats each player ends up with."""
    users, now = people(f"{prefix} one", f"{prefix} two"), timezone.now()
    for user in users:
        hold(ticket(user, now), now)
    write, both_writing = Summons.objects.bulk_create, threading.Barrier(2)

    def write_together(*args, **options):
        with suppress(threading.BrokenBarrierError):  # the locks turned the other worker back
            both_writing.wait(patience)
        return write(*args, **options)

    with patch.object(Summons.objects, "bulk_create", write_together):
        together(*[lambda: matchmaking.run_wave(now)] * 2)
    return [user.seats.count() for user in users]


def main():
    call_command("migrate", verbosity=0)
    with open_store():
        report = {"rush": rush(), "corrections": corrections(), "locked": collide("Locked", 0.5)}
        report["sizes"] = sorted({(match.pool, match.players.count()) for match in Match.objects.all()})
        with patch.object(QuerySet, "select_for_update", lambda rows, **_: rows):
            report["unlocked"] = collide("Unlocked")
            with connection.cursor() as cursor:
                cursor.execute("DROP INDEX one_open_seat_for_each_user")
            report["unguarded"] = collide("Unguarded")
    print(json.dumps(report))  # noqa: T201
