"""The backend's deadlines and its pool against a real PostgreSQL, directly and behind PgBouncer."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import environ
import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from ers_site import checks, readiness
from ers_site.postgres import pool
from ers_site.processes import startup
from tests.harness.process import PATIENCE, free_port
from tests.harness.proxies import Relay, pgbouncer, with_port
from tests.harness.services import fresh_database


@pytest.fixture(scope="module")
def url(postgres_url):
    with fresh_database(postgres_url) as url:
        yield url


@pytest.fixture
def relay(url):
    with Relay(urlsplit(url).port) as relay:
        yield relay


@pytest.fixture
def site(monkeypatch, django_db_blocker):
    """Given a URL, it returns a function that makes Django's connections, which share a pool of two."""
    monkeypatch.setattr(pool, "_CHECK_DEADLINE", 1)
    with ExitStack() as stack, django_db_blocker.unblock():

        def at(url, deadline=PATIENCE):
            alias, options = (
                secrets.token_hex(4),
                {"connect_timeout": 2, "pool": {"min_size": 2, "max_size": 2}},
            )
            config = environ.Env.db_url_config(url) | {"ENGINE": "ers_site.postgres", "OPTIONS": options}
            handler = ConnectionHandler({"default": {}, alias: config})

            def connect():
                database = handler.create_connection(alias)
                database.deadline = deadline
                database.inc_thread_sharing()
                stack.callback(database.close)
                return database

            stack.callback(connect().close_pool)
            return connect

        yield at


def ask(database, query="SELECT 1"):
    with database.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def test_a_query_on_a_silent_connection_fails_and_the_next_request_works(site, url, relay, caplog):
    connect = site(with_port(url, relay.port), deadline=1)
    first, second = connect(), connect()
    assert [ask(first), ask(second)] == [1, 1]
    second.close()
    relay.silence()
    with pytest.raises(OperationalError, match="did not answer for 1 s"):
        ask(first)
    first.close()
    assert [ask(connect()), ask(connect())] == [1, 1]
    assert "PostgreSQL did not answer" in caplog.text


def test_a_transaction_that_fell_silent_loses_its_locks(site, url, relay):
    database = site(with_port(url, relay.port), deadline=1)()
    database.set_autocommit(False)
    ask(database, "SELECT pg_advisory_xact_lock(7)")
    relay.silence()
    with psycopg.connect(url, options="-c lock_timeout=30s") as other:
        assert other.execute("SELECT true FROM pg_advisory_xact_lock(7)").fetchone() == (True,)
    database.connection.pgconn.finish()


def test_a_transaction_waits_for_a_lock_no_longer_than_its_client_would(site, url):
    database = site(url, deadline=3)()
    database.set_autocommit(False)
    assert ask(database, "SHOW lock_timeout") == "3s"
    database.rollback()
    database.set_autocommit(True)
    assert ask(database, "SHOW lock_timeout") == "0"


def test_a_query_that_misses_its_deadline_stops_on_the_server_too(site, url):
    with pytest.raises(OperationalError, match="did not answer"):
        ask(site(url, deadline=1)(), "SELECT pg_advisory_xact_lock(8), pg_sleep(600)")
    with psycopg.connect(url, options="-c lock_timeout=30s") as other:
        assert other.execute("SELECT true FROM pg_advisory_xact_lock(8)").fetchone() == (True,)


def test_a_request_waits_its_turn_at_a_busy_pool_which_readiness_names(site, url, monkeypatch):
    connect = site(url)
    holders = [connect(), connect()]
    for holder in holders:
        ask(holder)
    monkeypatch.setattr(pool, "WAITS", (0.01, PATIENCE))
    monkeypatch.setattr(checks, "connections", {"default": connect()})
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(ask, connect())
        assert readiness.faults().keys() & {"database", "pool"} == {"pool"}
        assert not waiting.done()
        for holder in holders:
            holder.close()
        assert waiting.result() == 1
    assert "pool" not in readiness.faults()


def test_a_request_does_not_wait_its_turn_at_a_database_that_is_down(site, url, monkeypatch):
    monkeypatch.setattr(pool, "WAITS", (0.5, PATIENCE))
    with pytest.raises(OperationalError, match="cannot be reached"):
        ask(site(with_port(url, free_port()))())


@pytest.fixture(scope="module")
def bounced(url):
    with pgbouncer(url, size=2) as bounced:
        yield bounced


def test_behind_pgbouncer_processes_take_turns_to_migrate_and_leave_room_for_it(site, bounced):
    connect, inside = site(bounced), []

    def migrate(database):
        with startup._migration_lock(database):
            inside.append(database)
            ask(database, "SELECT pg_sleep(0.15)")
            database.close()
            assert inside == [database]
            inside.clear()

    with ThreadPoolExecutor() as threads:
        list(threads.map(migrate, [connect() for _ in range(4)]))
    assert ask(connect(), "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == 0


def test_behind_pgbouncer_repeated_queries_and_long_results_work(site, bounced):
    database = site(bounced)()
    assert [ask(database) for _ in range(10)] == [1] * 10
    with database.chunked_cursor() as cursor:
        cursor.execute("SELECT generate_series(1, 4)")
        assert [cursor.fetchmany(2), cursor.fetchmany(2)] == [[(1,), (2,)], [(3,), (4,)]]


def test_the_check_is_not_content_with_reaching_pgbouncer(site, url, monkeypatch):
    with pgbouncer(with_port(url, free_port()), size=2) as leads_nowhere:
        monkeypatch.setattr(checks, "connections", {"default": site(leads_nowhere)()})
        (warning,) = checks.check_postgres()
    assert "PostgreSQL does not answer there" in warning.msg
