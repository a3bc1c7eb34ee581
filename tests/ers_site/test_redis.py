"""The store, the cache and Celery against a real Redis: its URL, its refusals, and its failures."""

import asyncio
import json
import secrets
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from urllib.parse import quote, urlsplit

import pytest
import redis
from celery import Celery

from ers_site import checks, redis_clients
from ers_site.processes import broker
from ers_site.settings.tasks import CELERY_TASK_PUBLISH_RETRY_POLICY, redis_broker
from games.live.store.redis import RedisStore
from games.outages import OUTAGES
from games.redis_url import read_redis_url
from tests.harness import programs
from tests.harness.process import free_port
from tests.harness.proxies import Relay, with_port
from tests.harness.services import fresh_redis, redis_server
from tests.harness.sites import Site, migrated_database


@contextmanager
def celery_app(url):
    with Celery(set_as_current=False, fixups=[]) as app:
        app.conf.update(redis_broker(read_redis_url(url)))
        with app.connection_for_write() as connection:
            yield app, connection


async def use_store(url):
    store = RedisStore(url)
    await store.open()
    await store.close()


async def use_cache(url):
    with redis_clients.new_client(read_redis_url(url), retries=0) as client:
        client.set("pile", "JH")


async def use_celery(url):
    with celery_app(url) as (app, connection):
        app.send_task("task", connection=connection, retry=False)


each_client = pytest.mark.parametrize("use", [use_store, use_cache, use_celery])


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """A server's TLS port, and its certificate, which is for 127.0.0.1 and signed by itself."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    certificate, key = folder / "certificate", folder / "key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=slap"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    openssl = programs.find("openssl", package="openssl")
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    with redis_server("--tls-port", str(port), *tls):
        yield port, certificate


@each_client
async def test_every_client_verifies_the_certificate_and_its_name_unless_told_not_to(secure, use):
    port, certificate = secure
    await use(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}")
    await use(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}&ssl_check_hostname=false")
    await use(f"rediss://127.0.0.1:{port}/0?ssl_cert_reqs=CERT_NONE")
    for url in (f"rediss://127.0.0.1:{port}/0", f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}"):
        with pytest.raises(OUTAGES, match="certificate verify failed"):
            await use(url)


_AWAIT_HEARTBEAT = """
import time
from games.live import heartbeat
print(any(heartbeat.last() or time.sleep(0.02) for _ in range(1500)))
"""


def test_a_worker_runs_tasks_over_tls_with_options(secure, postgres_url, tmp_path):
    port, certificate = secure
    url = f"rediss://127.0.0.1:{port}/1?ssl_ca_certs={certificate}&socket_timeout=5&health_check_interval=30"
    with (
        migrated_database(postgres_url) as database,
        Site(tmp_path, REDIS_URL=url, DATABASE_URL=database, SECRET_KEY=secrets.token_hex(32)) as site,
        celery_app(url) as (app, connection),
    ):
        app.send_task("games.live.tasks.show_pulse", queue="default", connection=connection)
        site.start("worker", "worker").wait_for("is running")
        assert site.shell(_AWAIT_HEARTBEAT) == "True\n"


@pytest.fixture(scope="module")
def own_server():
    with redis_server() as url, redis.Redis.from_url(url) as admin:
        yield url, admin


def as_user(own_server, rules, password="secret"):
    url, admin = own_server
    admin.execute_command("ACL", "SETUSER", "site", "reset", "on", f">{password}", *rules.split())
    return url.replace("://", f"://site:{quote(password, safe='')}@")


@each_client
async def test_every_client_takes_the_same_options_and_any_password(own_server, use):
    url = as_user(own_server, "~* &* +@all", password="a;b,c/d?e@f%g+h")
    await use(url + "?socket_timeout=5&health_check_interval=30&socket_keepalive=true&client_name=mine")
    with pytest.raises(OUTAGES, match=r"(?i)password"):
        await use(url.replace("site:", "site:wrong"))


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("/slap", "a database's number"),
        ("/0?tls=1", "tls is unknown"),
        ("/0?ssl_cert_reqs=none", "needs rediss://"),
        ("/0?socket_timeout=soon", "socket_timeout must be from 2"),
        ("/0?socket_timeout=0.5", "socket_timeout must be from 2"),
        ("/0?socket_keepalive=perhaps", "must be one of"),
    ],
)
def test_a_url_that_the_clients_could_not_agree_on_is_refused(ending, words):
    with pytest.raises(ValueError, match=words):
        read_redis_url("redis://localhost" + ending)


@pytest.mark.parametrize(
    ("rules", "need"),
    [
        ("~* resetchannels +@all", "save and announce a table"),
        ("~* &* +@all -@scripting", "save and announce a table"),
        ("~* &* +@all -subscribe", "save and announce a table"),
        ("~slap:* &* +@all", "use the cache"),
        ("~slap:* ~cache:* &* +@all", "queue a task"),
    ],
)
def test_the_check_names_what_a_user_may_not_do(own_server, settings, rules, need):
    settings.REDIS_URL = as_user(own_server, rules)
    (error,) = checks.check_redis()
    assert error.is_serious()
    assert need in error.msg


def test_the_check_passes_the_user_that_its_hint_describes(own_server, settings):
    settings.REDIS_URL = as_user(own_server, "~* &* +@all -@dangerous")
    assert checks.check_redis() == []


def test_the_check_warns_until_redis_keeps_a_file(own_server, settings):
    settings.REDIS_URL, admin = own_server
    (warning,) = checks.check_redis()
    assert not warning.is_serious()
    assert "appendonly" in warning.hint
    admin.config_set("appendonly", "yes")
    assert checks.check_redis() == []
    admin.config_set("appendonly", "no")


def test_the_check_says_what_to_do_when_redis_does_not_answer(settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    (warning,) = checks.check_redis()
    assert "unset REDIS_URL" in warning.hint


@pytest.fixture
def failing_over(own_server, redis_url):
    """An address, and a function which demotes the server there and leads the address to another."""
    url, admin = own_server
    with fresh_redis(redis_url) as other, Relay(urlsplit(url).port) as relay:

        def fail_over():
            admin.replicaof("127.0.0.1", free_port())
            relay.target = urlsplit(other).port

        yield with_port(other, relay.port), fail_over
        admin.replicaof("no", "one")


async def test_the_store_takes_a_refused_write_and_its_subscriptions_to_the_new_primary(failing_over):
    url, fail_over = failing_over
    store, heard = RedisStore(url), asyncio.Queue()
    await store.open()
    store.subscribe("news", heard.put)
    assert await heard.get() is None
    fail_over()
    await store.renew({"lease": 1})
    assert await heard.get() is None
    assert await store.lapsed(1) == ["lease"]
    await store.close()


def test_the_check_refuses_a_replica(own_server, failing_over, settings):
    settings.REDIS_URL, _ = own_server
    _, fail_over = failing_over
    fail_over()
    (error,) = checks.check_redis()
    assert "replica" in error.msg


def test_the_cache_and_a_publisher_follow_a_failover_without_an_error(failing_over):
    url, fail_over = failing_over
    with (
        celery_app(url) as (app, connection),
        redis_clients.new_client(read_redis_url(url), retries=1) as cache,
    ):
        cache.set("pile", "JH")
        app.send_task("before", queue="default", connection=connection)
        fail_over()
        app.send_task("after", queue="default", connection=connection)
        cache.set("pile", "QS")
        assert [json.loads(task)["headers"]["task"] for task in cache.lrange("default", 0, -1)] == ["after"]


def test_one_silent_connection_has_the_others_made_anew(redis_url, caplog):
    with ExitStack() as stack:
        relay = stack.enter_context(Relay(urlsplit(redis_url).port))
        address = replace(read_redis_url(with_port(redis_url, relay.port)), socket_timeout=0.5)
        first, second = (stack.enter_context(redis_clients.new_client(address, retries=0)) for _ in range(2))
        assert first.ping()
        assert second.ping()
        relay.silence()
        with pytest.raises(redis.TimeoutError):
            first.ping()
        assert second.ping()
    assert "A connection to Redis failed" in caplog.text


def test_with_no_worker_the_newest_expiring_tasks_wait_and_push_out_no_other(redis_url, monkeypatch):
    monkeypatch.setattr(broker, "MOST_EXPIRING", 3)
    monkeypatch.setattr(broker, "MOST_LASTING", 2)
    with fresh_redis(redis_url) as url, celery_app(url) as (app, connection):
        for name, expires in [
            *((f"record {n}", None) for n in range(3)),
            *((f"beat {n}", 5) for n in range(9)),
        ]:
            app.send_task(name, queue="default", expires=expires, connection=connection)
        waiting = iter(lambda: connection.default_channel.basic_get("default", no_ack=True), None)
        names = [task.headers["task"] for task in waiting]
    assert names == ["record 1", "record 2", "beat 8", "beat 7", "beat 6"]


def test_a_task_is_queued_when_the_connection_falls_silent_as_its_queue_is_declared(redis_url):
    with (
        fresh_redis(redis_url) as url,
        Relay(urlsplit(url).port) as relay,
        celery_app(with_port(url, relay.port)) as (app, connection),
    ):
        app.conf.task_publish_retry_policy = CELERY_TASK_PUBLISH_RETRY_POLICY
        producer = app.amqp.Producer(connection)
        app.send_task("before", queue="default", producer=producer)
        relay.silence()
        app.send_task("after", queue="bots", producer=producer)
        assert connection.default_channel.basic_get("bots").headers["task"] == "after"
