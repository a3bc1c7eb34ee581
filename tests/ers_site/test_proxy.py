"""The proxy of docker-compose.yml: its entry point and its Caddyfile, on real Caddy."""

import json
import re
import shlex
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from tests.harness import environment, programs
from tests.harness.process import Process, free_port
from tests.harness.sites import ROOT
from tests.harness.web import fetch


class EchoPath(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.path.encode())


@pytest.fixture(autouse=True)
def caddy():
    try:
        programs.find("caddy", package="caddy")
    except programs.Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture
def upstream():
    with ThreadingHTTPServer(("127.0.0.1", 0), EchoPath) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


class Proxy:
    """The service as Compose reads it with these variables in .env, but on loopback and the clone's files."""

    def __init__(self, folder, upstream="127.0.0.1:1", **dotenv):
        text = (ROOT / "docker-compose.yml").read_text()
        text = re.sub(r"\$\{(\w+):-(.*?)\}", lambda found: str(dotenv.get(found[1], found[2])), text)
        service = yaml.load(text, yaml.BaseLoader)["services"]["proxy"]
        mounts = {volume.split(":")[1]: ROOT / volume.split(":")[0] for volume in service["volumes"]}
        self.entrypoint, self.command = (
            [mounts.get(word, word) for word in shlex.split(service[key])]
            for key in ("entrypoint", "command")
        )
        self.ports = service["ports"]
        here = {"PROXY_BIND": "127.0.0.1", "PROXY_UPSTREAMS": upstream}
        self.env = environment.only(
            **service["environment"] | here, XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder
        )

    def adapt(self):
        """Has Caddy print its configuration, which opens no port and asks for no certificate."""
        command = ["adapt" if word == "run" else word for word in self.entrypoint + self.command]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("ending", ["", "/"])
def test_every_page_is_served_on_the_published_port(tmp_path, upstream, ending):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    proxy = Proxy(tmp_path, upstream, ERS_PUBLIC_URL=url + ending, PROXY_HTTP_PORT=port)
    assert f"{port}:{port}" in proxy.ports
    with Process(proxy.entrypoint + proxy.command, tmp_path / "log", env=proxy.env) as process:
        process.wait_for("serving initial configuration")
        assert [fetch(url + path).text for path in ("/", "/rules/")] == ["/", "/rules/"]


def test_the_caddyfile_alone_refuses_a_final_slash_with_a_hint(tmp_path, upstream):
    url = f"http://127.0.0.1:{free_port()}/"
    proxy = Proxy(tmp_path, upstream, ERS_PUBLIC_URL=url)
    with Process(proxy.command, tmp_path / "log", env=proxy.env) as process:
        process.wait_for("serving initial configuration")
        reply = fetch(url)
    assert (reply.status, reply.text) == (500, "Take the final slash off PROXY_ADDRESS.")


@pytest.mark.parametrize(
    ("dotenv", "port"),
    [
        ({}, 80),
        ({"ERS_PUBLIC_URL": "http://[::1]/"}, 80),
        ({"ERS_PUBLIC_URL": "HTTPS://Slap.Test//"}, 443),
        ({"ERS_PUBLIC_URL": "https://slap.test:443"}, 443),
        ({"ERS_PUBLIC_URL": "https://slap.test:8443/", "PROXY_HTTPS_PORT": 8443}, 8443),
    ],
)
def test_caddy_listens_on_a_port_that_compose_publishes(tmp_path, dotenv, port):
    proxy = Proxy(tmp_path, **dotenv)
    (server,) = json.loads(proxy.adapt().stdout)["apps"]["http"]["servers"].values()
    assert server["listen"] == [f"127.0.0.1:{port}"]
    assert f"{port}:{port}" in proxy.ports
    assert [list(match) for route in server["routes"] for match in route["match"]] == [["host"]]


@pytest.mark.parametrize(
    ("dotenv", "line"),
    [
        ({"ERS_PUBLIC_URL": "http://192.168.1.20:8000/"}, "PROXY_HTTP_PORT=8000"),
        ({"ERS_PUBLIC_URL": "https://slap.test:8443"}, "PROXY_HTTPS_PORT=8443"),
        ({"PROXY_HTTP_PORT": 8080}, "PROXY_HTTP_PORT=80"),
    ],
)
def test_a_port_that_compose_does_not_publish_is_refused_with_the_line_to_add(tmp_path, dotenv, line):
    done = Proxy(tmp_path, **dotenv).adapt()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Put {line} in .env." in done.stderr
