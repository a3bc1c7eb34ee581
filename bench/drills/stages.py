"""The sites that drills strike, as plain processes that can be stopped and started again."""

import secrets
import shlex
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from tests.harness import environment, programs, services, web
from tests.harness.process import PATIENCE, Process, free_port
from tests.harness.sites import ROOT, Site

SETTINGS = {
    "ERS_PACE_NORMAL_MS": 250,
    "ERS_RANKED_LIMIT": 30,
    "ERS_COUNTDOWN_MS": 1000,
    "ERS_BOT_AFTER_MS": 1500,
}
_READY = {"redis": "eady to accept", "postgres": "ready to accept", "proxy": "serving initial configuration"}


class Stage:
    def __init__(self, site: Any, url: str) -> None:
        self.site = site
        self.url = url
        self.processes: dict[str, Any] = {}
        self.launchers: dict[str, Callable[[], Any]] = {}

    def start(self, *names: str) -> None:
        for name in names:
            self.processes[name] = self.launchers[name]()
        for name in names:
            self.processes[name].wait_for(_READY.get(name, "is running"))

    def stop(self, name: str) -> None:
        # On SIGTERM, PostgreSQL would wait for its clients to leave.
        self.processes[name].signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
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
def embedded(folder: Path) -> Iterator[Stage]:
    port = free_port()
    with Site(folder, **SETTINGS) as site:
        stage = Stage(site, f"http://127.0.0.1:{port}")
        stage.launchers["web"] = partial(site.start, "web", "serve", PORT=port)
        stage.start("web")
        stage.wait_until_ready()
        yield stage


@contextmanager
def cluster(folder: Path) -> Iterator[Stage]:
    """Runs the commands and settings of docker-compose.yml, with loopback addresses for its host names."""
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    commands = {name: shlex.split(service.get("command", "")) for name, service in compose.items()}
    ports = {name: free_port() for name in compose}
    url = f"http://127.0.0.1:{ports['proxy']}"
    settings = compose["web1"]["environment"] | SETTINGS
    settings |= {
        "SECRET_KEY": secrets.token_hex(32),
        "DATABASE_URL": f"postgresql://slap@127.0.0.1:{ports['postgres']}/postgres",
        "REDIS_URL": f"redis://127.0.0.1:{ports['redis']}/0",
        "ERS_PUBLIC_URL": url,
        "ERS_DATA_DIR": folder / "data",
        "HOST": "127.0.0.1",
        "ERS_METRICS_HOST": "127.0.0.1",
    }
    with ExitStack() as stack:
        site = Site(folder, **settings)
        stage = Stage(site, url)
        (folder / "redis").mkdir()
        redis = [*commands["redis"], "--bind", "127.0.0.1", "--port", str(ports["redis"])]
        stage.launchers["redis"] = partial(Process, redis, folder / "redis.log", cwd=folder / "redis")
        stage.launchers["postgres"] = stack.enter_context(services.postgres_launcher(ports["postgres"]))
        stage.launchers["proxy"] = _proxy(commands["proxy"], folder, url, (ports["web1"], ports["web2"]))
        for name in ("web1", "web2", "worker", "beat"):
            own = {"PORT": ports[name], "ERS_METRICS_PORT": free_port()}
            stage.launchers[name] = partial(site.start, name, *commands[name], **own)
        for name in ("redis", "postgres", "proxy"):
            stack.callback(_put_away, stage, name)
        stack.enter_context(site)
        stage.start("redis", "postgres")
        site.ers(*commands["migrate"])
        stage.start("web1", "web2", "worker", "beat")
        stage.start("proxy")
        stage.wait_until_ready()
        yield stage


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
