"""The whole product, running in processes of its own."""

import re
import secrets
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from . import environment, forking, migrated
from .process import Process, free_port, run
from .services import fresh_database, fresh_redis

ROOT = Path(__file__).parents[2]
ERS = (sys.executable, ROOT / "manage.py")
_ENTRY_START = re.compile(r"^(?=\d{4}-\d\d-\d\d )", re.MULTILINE)


class Site:
    """`urls` has each web process's address, with no final slash. `processes` has every process by name.

    Under pytest the processes are forks. `cold` gives each a Python of its own, for a test of how one exits.
    """

    def __init__(self, folder, command=ERS, *, cold=False, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = {"ERS_DATA_DIR": self.folder / "data"} | env
        if forking.is_on():  # The tests keep every core busy, so a worker that gave way would never run.
            self.env.setdefault("ERS_WORKER_NICENESS", 0)
        self.urls = []
        self.processes = {}
        self._command = command
        self._launch = forking.Fork if forking.can_run(command) and not cold else subprocess.Popen
        self._started = []

    def ers(self, *args, typed="", check=True, **env):
        """Run a command with the site's settings. The result has `stdout`, `stderr` and `returncode`."""
        settings = environment.only(**self.env | env)
        done = run([*self._command, *args], typed, self._launch, env=settings, cwd=self.folder)
        assert not (check and done.returncode), f"ers {args} failed:\n{done.stdout}{done.stderr}"
        return done

    def shell(self, code):
        """What this Python prints, when run with the site's settings."""
        return self.ers("shell", "--no-imports", "-c", code).stdout

    def start(self, name, *args, **env):
        """Start a command that keeps running, such as a web process in place of one that was killed."""
        process = Process(
            [*self._command, *args],
            self.folder / f"{len(self._started)}-{name}.log",
            self._launch,
            env=environment.only(**self.env | env),
            cwd=self.folder,
        )
        self.processes[name] = process
        self._started.append((name, process))
        return process

    def serve(self, name, port=None, **env):
        port = port or free_port()
        self.urls.append(f"http://127.0.0.1:{port}")
        return self.start(name, "serve", PORT=port, **env)

    def log(self):
        return "".join(f"--- {name}\n{process.log()}" for name, process in self._started)

    def tracebacks(self):
        """Each log entry that has one, under its process's name."""
        return [
            f"--- {name}\n{entry}"
            for name, process in self._started
            for entry in _ENTRY_START.split(process.log())
            if "Traceback (most recent call last)" in entry
        ]

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        with ExitStack() as stack:
            for _name, process in self._started:
                process.signal(signal.SIGTERM)
                stack.callback(process.wait)
        if error:
            error.add_note(self.log())
        elif tracebacks := self.tracebacks():
            raise AssertionError("\n".join(["A traceback was logged.", *tracebacks[:3]]))


def _migrate(folder, **env):
    Site(folder).ers("migrate", "--skip-checks", **env)


def migrated_database(postgres_url):
    """Like `fresh_database`, but under pytest the database has its tables already."""
    return fresh_database(postgres_url, migrated.postgres_template(postgres_url, _migrate))


@contextmanager
def embedded_site(folder, command=ERS, *, first_start=False, **env):
    """One `ers serve`, named web1, with `env` as further settings. It fails if a traceback was logged.

    Under pytest it finds a migrated database in its data folder, unless this is to be a `first_start`.
    """
    with Site(folder, command, **env) as site:
        if not (first_start or {"ERS_DATA_DIR", "DATABASE_URL"} & set(env)):
            migrated.copy_sqlite(site.env["ERS_DATA_DIR"], _migrate)
        site.serve("web1", env.get("PORT")).wait_for("is running")
        yield site


@contextmanager
def cluster_site(folder, redis_url, postgres_url, command=ERS, webs=2, *, first_start=False, cores=(), **env):
    """web1, web2, worker and beat, started at once on new databases. It fails if a traceback was logged.

    The web processes are pinned to `cores`, one each.
    """
    database = fresh_database if first_start else migrated_database
    with fresh_redis(redis_url) as own_redis, database(postgres_url) as own_database:
        shared = {"REDIS_URL": own_redis, "DATABASE_URL": own_database, "SECRET_KEY": secrets.token_hex(32)}
        with Site(folder, command, **shared | env) as site:
            for number in range(webs):
                site.serve(f"web{number + 1}", **{"ERS_CORE": cores[number]} if number < len(cores) else {})
            site.start("worker", "worker")
            site.start("beat", "beat")
            for process in site.processes.values():
                process.wait_for("is running")
            yield site


def running_site(request, folder, **env):
    """For a fixture whose parameter is "embedded" or "cluster"."""
    if request.param == "embedded":
        return embedded_site(folder, **env)
    return cluster_site(folder, *map(request.getfixturevalue, ["redis_url", "postgres_url"]), **env)
