"""Times the admin's pages on PostgreSQL with a million matches: `python -m bench.admin`."""

import os
import statistics
import sys
import tempfile
import time

import django

from bench import figures, matches
from tests.harness import services

MATCHES = 1_000_000
TARGET_MS = 100

# Of the users, 2 in 5 are guests and 1 in 500 is banned. One match in 20 has a case and a log entry, the
# latest 500 are in play, and the latest 100,000 have left a reflex for each player.
_MORE = """
UPDATE accounts_user SET email = username || '@example.org', is_guest = id % 5 > 2,
       banned_until = CASE WHEN id % 500 = 0 THEN now() + interval '1 day' END;
UPDATE games_match SET status = 'open' WHERE created_at > now() - 500 * interval '30 s';
INSERT INTO games_case (user_id, cause, match_id, status, created_at, complaint, comment)
SELECT user_id, 'report', match_id, CASE WHEN random() < 0.01 THEN 'open' ELSE 'dismissed' END,
       created_at, '', ''
FROM games_matchplayer
JOIN (SELECT id AS match_id FROM games_match WHERE cards_laid % 20 = 0) m USING (match_id)
WHERE seat = 0 ORDER BY created_at;
INSERT INTO games_action (at, kind, by_id, user_id, match_id, case_id, reason, old_name, new_name, detail)
SELECT created_at, 'dismiss', 3, user_id, match_id, id, 'Just quick', '', '', '' FROM games_case ORDER BY id;
INSERT INTO games_reflex (user_id, match_id, ranked, card, outcome, pattern, score, claimed, elapsed,
                          round_trip)
SELECT user_id, match_id, true, 9, 'won', 'pair', 300 + id % 500, 400, 450, 50
FROM games_matchplayer WHERE created_at > now() - 100000 * interval '30 s' ORDER BY created_at
"""
_LISTS = {
    "accounts/user/": [
        "", "p=40", "q=p", "q=p777", "q=nobody", "q=p777@example.org", "standing=banned", "standing=staff",
        "standing=guests",
    ],
    "games/match/": [
        "", "p=40", "q=p1", "q=p500", "q=ABCDEF", "q=p2&game=duel", "q=p1&game=four", "status__exact=void",
        "status__exact=open", "game=private", "game=four", "status__exact=void&game=four",
        "q=p1&status__exact=void",
    ],
    "games/livetable/": [""],
    "games/case/": ["", "status__exact=open", "cause__exact=too_steady", "q=p1"],
    "games/action/": ["", "kind__exact=ban", "q=p3", "q=p1"],
}  # fmt: skip


def measure() -> bool:
    from django.db import connection
    from django.test import Client

    from accounts.models import User
    from games.models import Case

    with connection.cursor() as cursor:
        cursor.execute(_MORE)
        cursor.execute("VACUUM ANALYZE")
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("operator"))
    case = Case.objects.filter(user_id=1).latest("id")
    pages = ["", "accounts/user/1/change/", f"games/case/{case.pk}/change/"]
    pages += [f"{page}?{query}" for page, queries in _LISTS.items() for query in queries]
    targets = figures.Targets()
    for page in pages:
        times = []
        for _run in range(matches.RUNS):
            began = time.perf_counter()
            assert client.get(f"/admin/{page}").status_code == 200, page
            times.append((time.perf_counter() - began) * 1000)
        median = statistics.median(times)
        targets.check(f"/admin/{page} under {TARGET_MS} ms", f"{median:.0f} ms", median < TARGET_MS)
    print(figures.hardware())
    targets.print()
    return targets.all_met


def main() -> None:
    with services.postgres_server() as url, tempfile.TemporaryDirectory() as folder:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="ers_site.settings", DATABASE_URL=url, ERS_DATA_DIR=folder)
        django.setup()
        matches.fill(MATCHES)
        sys.exit(0 if measure() else 1)


if __name__ == "__main__":
    main()
