"""Private Redis and PostgreSQL servers on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from . import programs
from .process import Process, free_port

REDIS_DATABASES = 64


@contextmanager
def redis_server(*more_options):
    """Yields the URL of its database 0."""
    program, port = programs.redis_server(), free_port()
    with tempfile.TemporaryDirectory(prefix="slap-redis-") as folder:
        options = [
            "--bind",
            "127.0.0.1",
            "--port",
            str(port),
            "--databases",
            str(REDIS_DATABASES),
            "--save",
            "",
        ]
        with Process([program, *options, *more_options], Path(folder, "log"), cwd=folder) as server:
            server.wait_for("eady to accept connections")
            yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres_launcher(port):
    """Yields a function that starts a server on one new data folder, as often as it is called."""
    tools = programs.postgres_folder()
    with tempfile.TemporaryDirectory(prefix="slap-postgres-") as folder:
        owner = unprivileged_owner(folder)
        initdb = [
            tools / "initdb",
            "--no-sync",
            "--auth=trust",
            "-U",
            "slap",
            "-E",
            "UTF8",
            "--locale=C",
            "db",
        ]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, cwd=folder, **owner)
        options = ["-D", "db", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-c", "fsync=off"]
        yield lambda: Process([tools / "postgres", *options], Path(folder, "log"), cwd=folder, **owner)


@contextmanager
def postgres_server():
    """Yields the URL of its database `postgres`."""
    port = free_port()
    with postgres_launcher(port) as launch, launch() as server:
        try:
            server.wait_for("ready to accept connections")
            yield f"postgresql://slap@127.0.0.1:{port}/postgres"
        finally:
            # On SIGTERM it would wait for its clients to leave.
            server.signal(signal.SIGINT)


def unprivileged_owner(folder):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    shutil.chown(folder, "nobody")
    return {"user": "nobody", "group": 65534, "extra_groups": []}


@contextmanager
def fresh_database(postgres_url, template=None):
    """Yields the URL of a new database on that server: an empty one, or a copy of the one named."""
    name = f"slap_{secrets.token_hex(6)}"
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template or 'template1'}")
        try:
            yield urlsplit(postgres_url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def fresh_redis(redis_url):
    """Yields the URL of an empty database, never 0, on that server. Pub/sub channels span all of them."""
    for number in range(1, REDIS_DATABASES):
        url = urlsplit(redis_url)._replace(path=f"/{number}").geturl()
        with redis.Redis.from_url(url) as client:
            if client.dbsize() == 0 and client.set("harness:taken", 1, nx=True):
                try:
                    yield url
                finally:
                    client.flushdb()
                return
    raise AssertionError("Every Redis database is in use.")
