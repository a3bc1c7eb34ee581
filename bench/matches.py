"""Times the lists of matches on PostgreSQL with a million of them: `python -m bench.matches`."""

import argparse
import os
import statistics
import tempfile
import time
from datetime import timedelta

import django
from django.test import Client

from bench.effort import effort_ms
from tests.harness import services

PLAYERS = 100_000
RUNS = 5

# One match every 30 s. A third are private, and a tenth of the rest are tables of four.
_MATCHES = """
INSERT INTO games_match (id, table_code, kind, pool, status, void_cause, void_reason, setup, deal, cards_laid,
                         created_at)
SELECT left(md5(n::text), 14), left(md5(n::text), 6), CASE WHEN n %% 3 = 0 THEN 'private' ELSE 'ranked' END,
       CASE WHEN n %% 3 = 0 THEN '' WHEN n %% 10 = 1 THEN 'four' ELSE 'duel' END,
       CASE WHEN n %% 97 = 0 THEN 'void' ELSE 'finished' END, '', '', %(setup)s, %(deal)s, n,
       now() - (%(matches)s - n) * interval '30 s'
FROM generate_series(1, %(matches)s) n
"""
# User 1 plays one match in 50, and user 2 one in 48, all of them private. `cards_laid` holds n.
_SEATS = """
INSERT INTO games_matchplayer (match_id, created_at, pool, seat, user_id, bot, is_open, place, "left",
                               slaps_won, false_slaps)
SELECT id, created_at, pool, seat,
       CASE WHEN seat = 0 AND cards_laid %% 50 = 0 THEN 1 WHEN seat = 1 AND cards_laid %% 48 = 0 THEN 2
            ELSE 3 + (cards_laid::bigint * 7919 + seat * 104729) %% (%(players)s - 2) END,
       '', false, seat + 1, false, 20, 1
FROM games_match, generate_series(0, 3) seat WHERE seat < 2 OR pool = 'four'
"""


def fill(matches: int) -> None:
    import msgspec
    from django.core.management import call_command
    from django.db import connection

    from accounts.models import User
    from games.rules.cards import DECK
    from games.rules.house import RANKED

    call_command("migrate", verbosity=0)
    names = (f"p{number}" for number in range(1, PLAYERS + 1))
    User.objects.bulk_create((User(username=name, name_key=name) for name in names), batch_size=5000)
    setup, deal = (msgspec.json.encode(part).decode() for part in ({"rules": RANKED}, {"hands": DECK}))
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # skips three million checks of keys
        cursor.execute(_MATCHES, {"matches": matches, "setup": setup, "deal": deal})
        cursor.execute(_SEATS, {"players": PLAYERS})
        cursor.execute("VACUUM ANALYZE")


def measure(matches: int) -> None:
    from django.core.cache import cache

    from accounts.models import User
    from games.models import Match
    from games.replays.finding import Cursor

    old = Match.objects.order_by("created_at")[matches // 20]
    deep, day = f"cursor={Cursor(old.created_at, old.id)}", old.created_at.date()
    days = f"since={day - timedelta(days=2)}&until={day}"
    filters = ["", deep, days, "pool=four", f"pool=four&{deep}", "player=p500", "player=p1"]
    filters += [f"player=p1&{deep}", f"player=p1&{days}", "player=p1&pool=four", "player=p2"]
    for viewer in (None, "p1", "p2", "p500"):
        client = Client(SERVER_NAME="localhost")
        if viewer:
            client.force_login(User.objects.get(username=viewer))
        for query in filters:
            cache.clear()
            page, api = (
                _time(client, f"/matches/?{query}"),
                _time(client, f"/api/v1/matches?limit=100&{query}"),
            )
            label = query.replace(deep, "deep").replace(days, "days")
            print(f"{viewer or 'visitor':8} {label:20} page {page}   API {api}")


def _time(client: Client, address: str) -> str:
    times, spent = [], effort_ms()
    for _run in range(RUNS):
        began = time.perf_counter()
        assert client.get(address).status_code == 200, address
        times.append((time.perf_counter() - began) * 1000)
    return f"{statistics.median(times):4.0f} ms ({(effort_ms() - spent) / RUNS:3.0f} of processor)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    matches = parser.parse_args().matches
    with services.postgres_server() as url, tempfile.TemporaryDirectory() as folder:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="ers_site.settings", DATABASE_URL=url, ERS_DATA_DIR=folder)
        django.setup()
        fill(matches)
        measure(matches)


if __name__ == "__main__":
    main()
