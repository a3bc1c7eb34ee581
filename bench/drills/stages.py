"""The sites that drills strike, as plain processes that can be stopped and started again."""

import secrets
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
import yaml
from redis import Redis

from tests.harness import environment, programs, proxies, services, web
from tests.harness.process import PATIENCE, Process, free_port
from tests.harness.sites import ROOT, Site

SETTINGS = {
    "ERS_PACE_NORMAL_MS": 250,
    "ERS_RANKED_LIMIT": 30,
    "ERS_COUNTDOWN_MS": 1000,
    "ERS_BOT_AFTER_MS": 1500,
}
_READY = {
    "redis": "eady to accept",
    "replica": "eady to accept",
    "postgres": "ready to accept",
    "pgbouncer": "process up",
    "proxy": "serving initial configuration",
}
# Fewer than the site's pools ask for, so that its transactions must share them.
_PGBOUNCER_CONNECTIONS = 8


class Stage:
    """`ports` has each process's own, which leads to it past any relay, proxy or PgBouncer."""

    def __init__(self, site: Any, url: str, ports: dict[str, int]) -> None:
        self.site = site
        self.url = url
        self.ports = ports
        self.relays: dict[str, Any] = {}
        self.is_short = False  # whether a long outage may be cut short
        self.recoveries: list[float] = []  # seconds until games, pages and tasks were all back
        self.processes: dict[str, Any] = {}
        self.launchers: dict[str, Callable[[], Any]] = {}

    def database(self) -> psycopg.Connection[Any]:
        return psycopg.connect(_database_url(self.ports["postgres"]), autocommit=True)

    def redis(self, name: str = "redis") -> Redis:
        return Redis("127.0.0.1", self.ports[name], decode_responses=True)

    def start(self, *names: str) -> None:
        for name in names:
            self.processes[name] = self.launchers[name]()
        for name in names:
            self.processes[name].wait_for(_READY.get(name, "is running"))

    def stop(self, name: str) -> None:
        # On SIGTERM, these would wait for their clients to leave.
        at_once = {"postgres": signal.SIGINT, "pgbouncer": signal.SIGKILL}
        self.processes[name].signal(at_once.get(name, signal.SIGTERM))
        self.processes[name].wait()

    def kill(self, name: str) -> None:
        self.processes[name].kill()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError):
                if web.fetch(self.url + "/readyz").status == 200:
                    return
            time.sleep(0.2)
        raise TimeoutError("The site never became ready.")


@contextmanager
def embedded(folder: Path, server: str) -> Iterator[Stage]:
    port = free_port()
    with Site(folder, ERS_SERVER=server, **SETTINGS) as site:
        stage = Stage(site, f"http://127.0.0.1:{port}", {"web": port})
        stage.launchers["web"] = partial(site.start, "web", "serve", PORT=port)
        stage.start("web")
        stage.wait_until_ready()
        yield stage


@contextmanager
def cluster(folder: Path, server: str, *, relayed: bool = False, bounced: bool = False) -> Iterator[Stage]:
    """Runs the commands and settings of docker-compose.yml, with loopback addresses for its host names."""
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    commands = {name: shlex.split(service.get("command", "")) for name, service in compose.items()}
    ports = {name: free_port() for name in (*compose, "replica", "pgbouncer")}
    url = f"http://127.0.0.1:{ports['proxy']}"
    settings = compose["web1"]["environment"] | SETTINGS
    settings |= {
        "SECRET_KEY": secrets.token_hex(32),
        "ERS_SERVER": server,
        "ERS_CORE": "",
        "ERS_PUBLIC_URL": url,
        "ERS_DATA_DIR": folder / "data",
        "HOST": "127.0.0.1",
        "ERS_METRICS_HOST": "127.0.0.1",
    }
    with ExitStack() as stack:
        routes = {"redis": ports["redis"], "postgres": ports["pgbouncer" if bounced else "postgres"]}
        relays = {name: stack.enter_context(proxies.Relay(port)) for name, port in routes.items() if relayed}
        routes |= {name: relay.port for name, relay in relays.items()}
        settings["DATABASE_URL"] = _database_url(routes["postgres"])
        settings["REDIS_URL"] = f"redis://127.0.0.1:{routes['redis']}/0"
        site = Site(folder, **settings)
        stage = Stage(site, url, ports)
        stage.relays = relays
        for name in ("redis", "replica"):
            (folder / name).mkdir()
            redis = [*commands["redis"], "--bind", "127.0.0.1", "--port", str(ports[name])]
            stage.launchers[name] = partial(Process, redis, folder / f"{name}.log", cwd=folder / name)
        stage.launchers["postgres"] = stack.enter_context(services.postgres_launcher(ports["postgres"]))
        stage.launchers["proxy"] = _proxy(commands["proxy"], folder, url, (ports["web1"], ports["web2"]))
        for name in ("web1", "web2", "worker", "beat"):
            own = {"PORT": ports[name], "ERS_METRICS_PORT": free_port()}
            stage.launchers[name] = partial(site.start, name, *commands[name], **own)
        if bounced:
            launcher = proxies.pgbouncer_launcher(
                ports["pgbouncer"], ports["postgres"], _PGBOUNCER_CONNECTIONS
            )
            stage.launchers["pgbouncer"] = stack.enter_context(launcher)
        for name in _READY:
            stack.callback(_put_away, stage, name)
        stack.enter_context(site)
        stage.start("redis", "postgres")
        if bounced:
            stage.start("pgbouncer")
        site.ers(*commands["migrate"])
        stage.start("web1", "web2", "worker", "beat")
        stage.start("proxy")
        stage.wait_until_ready()
        yield stage


behind_relays = partial(cluster, relayed=True)
behind_pgbouncer = partial(cluster, bounced=True)


@contextmanager
def on_a_small_disk(folder: Path, server: str) -> Iterator[Stage]:
    (disk := folder / "data").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], check=False).returncode:
        raise PermissionError("This drill mounts a small disk. Run it as root, or under `unshare -rm`.")
    try:
        with embedded(folder, server) as stage:
            yield stage
    finally:
        subprocess.run(["umount", disk], check=True)


def _database_url(port: int) -> str:
    return f"postgresql://slap@127.0.0.1:{port}/postgres"


def _proxy(command: list[str], folder: Path, url: str, ports: tuple[int, ...]) -> Callable[[], Any]:
    programs.find("caddy", package="caddy")
    here = [str(ROOT / "Caddyfile") if word.endswith("/Caddyfile") else word for word in command]
    settings = environment.only(
        PROXY_ADDRESS=url,
        PROXY_BIND="127.0.0.1",
        PROXY_UPSTREAMS=" ".join(f"127.0.0.1:{port}" for port in ports),
        XDG_CONFIG_HOME=folder,
        XDG_DATA_HOME=folder,
    )
    return partial(Process, here, folder / "proxy.log", env=settings)


def _put_away(stage: Stage, name: str) -> None:
    if name in stage.processes:
        stage.processes[name].signal(signal.SIGCONT)
        stage.stop(name)
