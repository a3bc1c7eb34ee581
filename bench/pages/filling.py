"""Fills a site's PostgreSQL database with a year of play."""

import json
from datetime import datetime
from typing import NamedTuple

import psycopg

from tests.harness.sites import Site

PLAYERS = 100_000
MATCHES = 1_000_000
RUNS = 1_000_000
# Busy and Rival play over 20,000 matches each. So does Hermit, all of them private. Plain plays about 20.
CAST = ("Busy", "Rival", "Hermit", "Plain", "Operator")

# On top of the players come a fifth as many guests. One in 500 is banned.
_USERS = f"""
INSERT INTO accounts_user (username, name_key, email, password, is_guest, is_staff, is_superuser, is_active,
                           banned_until, ban_reason, date_joined, last_seen, language, preferences)
SELECT 'p' || n, 'p' || n, 'p' || n || '@example.org', '!', n > {PLAYERS}, false, false, true,
       CASE WHEN n % 500 = 0 THEN now() + interval '1 day' END, '',
       now() - ({PLAYERS} * 1.2 - n) * interval '4 min', current_date - n % 20, '', '{{}}'
FROM generate_series({len(CAST)} + 1, {PLAYERS} * 6 / 5) n
"""
# One every 30 s, with the setup and deal of the one real match. A third are private, a tenth of the rest are
# tables of four, and the latest 500 are in play. `cards_laid` holds the match's number for the steps below.
_MATCHES = f"""
INSERT INTO games_match (id, table_code, kind, pool, status, void_cause, void_reason, setup, deal, cards_laid,
                         created_at, ended_at, source, no_show, fixed_seats, absence_forfeits, rated, listed)
SELECT left(md5(n::text), 14), upper(left(md5(n::text), 6)),
       CASE WHEN n % 3 = 0 THEN 'private' ELSE 'ranked' END,
       CASE WHEN n % 3 = 0 THEN '' WHEN n % 10 = 1 THEN 'four' ELSE 'duel' END,
       CASE WHEN n > {MATCHES} - 500 THEN 'open' WHEN n % 97 = 0 THEN 'void' ELSE 'finished' END,
       '', '', setup, deal, n, dealt, CASE WHEN n <= {MATCHES} - 500 THEN dealt + interval '4 min' END,
       CASE WHEN n % 3 = 0 THEN 'lobby' ELSE 'queue' END, CASE WHEN n % 3 = 0 THEN 'excused' ELSE 'lapse' END,
       n % 3 > 0, n % 3 > 0, n % 3 > 0, n % 3 > 0
FROM (SELECT setup, deal FROM games_match LIMIT 1) played, generate_series(1, {MATCHES}) n,
     LATERAL (SELECT now() - ({MATCHES} - n) * interval '30 s' AS dealt) times
"""
_SEATS = f"""
INSERT INTO games_matchplayer (match_id, created_at, pool, seat, user_id, bot, is_open, place, "left",
                               slaps_won, false_slaps, best_ms, median_ms, rating_before, rating_after,
                               is_listed_casual)
SELECT id, created_at, pool, seat,
       CASE WHEN seat = 0 AND cards_laid % 47 = 0 THEN 1 WHEN seat = 1 AND cards_laid % 48 = 0 THEN 3
            WHEN seat = 1 AND cards_laid % 43 = 0 THEN 2
            ELSE 4 + (cards_laid::bigint * 7919 + seat * 104729) % ({PLAYERS} - 3) END,
       '', false, CASE WHEN status = 'finished' THEN 1 + (seat + cards_laid / 7) % seats END, false,
       20, 1, 310, 450, CASE WHEN pool <> '' THEN 1500 END, CASE WHEN pool <> '' THEN 1512 END, false
FROM games_match, LATERAL (SELECT CASE WHEN pool = 'four' THEN 4 ELSE 2 END AS seats) size,
     generate_series(0, seats - 1) seat
WHERE table_code <> 'CODE'
"""
_LEDGER = """
INSERT INTO games_ratingchange (user_id, pool, match_id, cause, place, finishers, mu_before, sigma_before,
                                mu_after, sigma_after, created_at)
SELECT user_id, pool, match_id, 'match', place, '[[25.0, 4.0, false], [25.0, 4.0, false]]',
       24 + random(), 4, 24 + random(), 4, created_at
FROM games_matchplayer WHERE pool <> '' AND place IS NOT NULL
"""
# The worst case: every player is on every leaderboard. Half have played this month, and Plain comes last.
_STANDINGS = """
INSERT INTO games_rating (user_id, pool, mu, sigma, games, wins, played_at)
SELECT id, pool, CASE WHEN id = 4 THEN 5 ELSE 10 + 15 * (random() + random()) END, 4, 20, 10,
       now() - id % 2 * interval '40 days'
FROM accounts_user, unnest(ARRAY['duel', 'four']) pool WHERE NOT is_guest;
INSERT INTO games_hand (user_id, slaps, median_ms)
SELECT id, 200, CASE WHEN id = 4 THEN 900 ELSE 250 + 300 * (random() + random()) END
FROM accounts_user WHERE NOT is_guest
"""
# The cast have at least as many as are kept. Everyone else has one from each of the latest 200,000 matches.
_REFLEXES = f"""
INSERT INTO games_reflex (user_id, match_id, ranked, card, outcome, pattern, score, claimed, elapsed,
                          round_trip)
SELECT user_id, match_id, pool <> '', card, (ARRAY['won', 'beaten'])[1 + id % 2],
       (ARRAY['pair', 'sandwich'])[1 + card % 2], 300 + (id + card * 37) % 500, 400, 450, 50
FROM games_matchplayer, generate_series(1, CASE WHEN user_id = 4 THEN 50 ELSE 1 END) card
WHERE user_id = 4 OR created_at > now() - {MATCHES} / 5 * interval '30 s'
"""
# One match in 20 has a case and a log entry.
_CASES = f"""
INSERT INTO games_case (user_id, cause, match_id, status, created_at, complaint, comment)
SELECT user_id, 'report', match_id, CASE WHEN random() < 0.01 THEN 'open' ELSE 'dismissed' END,
       created_at, 'cheating', ''
FROM games_matchplayer
JOIN (SELECT id AS match_id FROM games_match WHERE cards_laid % 20 = 0) m USING (match_id)
WHERE seat = 0 ORDER BY created_at;
INSERT INTO games_action (at, kind, by_id, user_id, match_id, case_id, reason, old_name, new_name, detail)
SELECT created_at, 'dismiss', {len(CAST)}, user_id, match_id, id, 'Just quick', '', '', ''
FROM games_case ORDER BY id
"""
# Each has the piles of the one real run. A third are dailies, 20,000 a day, and a third are survivals.
# Busy has played 2,000 more, with a daily on each of 1,000 days.
_RUNS = f"""
INSERT INTO solo_run (id, user_id, mode, day, started_at, ended_at, stored_course, stored_piles, socket,
                      time_ms, taken, device, is_scored, void_reason, focus)
SELECT left(md5(n::text), 14), user_id, mode, current_date - back, now() - back * interval '1 day',
       now() - back * interval '1 day', stored_course, stored_piles, '',
       CASE WHEN user_id = 4 THEN 18000 ELSE 4000 + n * 31 % 9000 END,
       CASE WHEN user_id = 4 THEN 1 ELSE 2 + n % 29 END,
       (ARRAY['key', 'touch', 'mouse'])[1 + n / 3 % 3], true, '', ''
FROM (SELECT stored_course, stored_piles FROM solo_run LIMIT 1) played, (
    SELECT n, 4 + n / 3 % ({PLAYERS} - 3) AS user_id, n / 60000 AS back,
           (ARRAY['daily', 'survival', 'drill'])[1 + n % 3] AS mode FROM generate_series(0, {RUNS} - 2001) n
    UNION ALL
    SELECT {RUNS} + n, 1, n / 2, (ARRAY['daily', 'survival'])[1 + n % 2] FROM generate_series(0, 1999) n
) runs;
INSERT INTO solo_entry (board, device, user_id, run_id, "order")
SELECT DISTINCT ON (1, 2, 3) CASE WHEN mode = 'daily' THEN day::text ELSE mode END, among, user_id, id,
       CASE WHEN mode = 'daily' THEN 0 ELSE (60 - taken) * 1000000 END + time_ms
FROM solo_run, unnest(ARRAY['', device]) among WHERE mode <> 'drill' ORDER BY 1, 2, 3, 5;
INSERT INTO solo_performance (user_id, at, run_id, is_private, median_ms, best_ms, patterns)
SELECT user_id, started_at, id, false, time_ms / 12, 300, (SELECT patterns FROM solo_performance LIMIT 1)
FROM solo_run
"""
# Busy and Rival are friends, and each has 198 more.
_FRIENDS = """
INSERT INTO accounts_friendship (user_id, friend_id, since)
SELECT pair[1 + side], pair[2 - side], now() FROM generate_series(0, 1) side, (
    SELECT ARRAY[1, 2] AS pair
    UNION ALL SELECT ARRAY[one, n] FROM generate_series(1, 2) one, generate_series(11, 208) n
) pairs
"""
_PLAIN_INDEXES = """
SELECT indexname, indexdef FROM pg_indexes
WHERE tablename ~ '^(games|accounts|solo)_' AND indexname NOT IN (SELECT conname FROM pg_constraint)
"""


class Landmarks(NamedTuple):
    sessions: dict[str, str]  # of the cast, by name
    played: str  # the match that has a replay
    old: str  # one with 95% of the matches after it
    old_at: datetime
    old_code: str
    case: int  # against Busy
    run: str  # Busy's daily of today
    room: str
    challenge: int  # to Busy
    arena: str  # a large one that has finished
    invitation: str  # Busy's
    table: str = ""  # one that is in play


def fill(site: Site) -> Landmarks:
    sessions = json.loads(site.shell(f"from bench.pages.cast import introduce; introduce(*{CAST})"))
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        database.execute("SET session_replication_role = replica")  # skips millions of checks of keys
        database.execute("SET maintenance_work_mem = '256MB'")
        # An index is far quicker to build at the end than to keep up row by row.
        indexes = database.execute(_PLAIN_INDEXES).fetchall()
        for name, _ in indexes:
            database.execute(f'DROP INDEX "{name}"')
        for step in (_USERS, _MATCHES, _SEATS, _LEDGER, _STANDINGS, _REFLEXES, _CASES, _RUNS, _FRIENDS):
            database.execute(step)
        for _, definition in indexes:
            database.execute(definition)
        database.execute("VACUUM ANALYZE")
        organised = json.loads(site.shell("from bench.pages.cast import organise; organise()"))
        database.execute("VACUUM ANALYZE tournaments_tournament, tournaments_entrant, tournaments_game")
        database.execute("CHECKPOINT")
        [(played,)] = database.execute("SELECT match_id FROM games_replay")
        [old] = database.execute(
            "SELECT id, created_at, table_code FROM games_match ORDER BY created_at OFFSET %s LIMIT 1",
            [MATCHES // 20],
        )
        [(case,)] = database.execute("SELECT max(id) FROM games_case WHERE user_id = 1")
        [(run,)] = database.execute(
            "SELECT id FROM solo_run WHERE user_id = 1 AND mode = 'daily' AND day = current_date"
        )
    return Landmarks(sessions, played, old[0], old[1], old[2], case, run, **organised)
