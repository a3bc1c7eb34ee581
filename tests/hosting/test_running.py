"""The Site page's changes on running sites, and the documented proxies in front of one."""

import asyncio
import re
import ssl
import subprocess
from http.client import HTTPSConnection
from urllib.parse import urlencode

import pytest
from websockets.asyncio.client import connect

from tests.harness import environment, programs
from tests.harness.clients import at_table, create_table, fetch, opened
from tests.harness.process import PATIENCE, Process, free_port
from tests.harness.sites import ROOT, embedded_site, running_site

OWNER = {"username": "Head", "password1": "seven-of-hearts", "password2": "seven-of-hearts"}
EXAMPLES = ROOT / "examples" / "hosting"


def setup_path(site):
    site.processes["web1"].wait_for("There is no admin yet")
    return re.search(r"/accounts/setup/\S+", site.processes["web1"].log())[0]


def session_in(reply):
    return re.search(r"sessionid=(\w+)", "".join(reply.headers.get_all("Set-Cookie")))[1]


@pytest.fixture(params=["embedded", "cluster"])
def site(request, tmp_path):
    with running_site(request, tmp_path) as running:
        yield running


async def test_going_private_reaches_every_process_and_closes_outsiders_sockets(site):
    here, there = site.urls[0], site.urls[-1]
    owner = session_in(fetch(here, setup_path(site), form=OWNER))
    guest = session_in(fetch(here, "/accounts/guest/", form={}))
    code = create_table(here, owner)
    form = {"name": "Club", "sign_up": "closed", "backups_kept": 3}

    async with (
        at_table(there, code) as visitor,
        at_table(there, code, guest) as playing,
        at_table(there, code, owner) as member,
    ):
        assert fetch(here, "/admin/accounts/site/", owner, form).status == 302
        assert (await playing.next("error"))["code"] == "members_only"
        await visitor.send("sync")
        await visitor.next("snapshot")
        fetch(here, "/admin/accounts/site/", owner, form | {"is_private": "on"})
        assert (await visitor.next("error"))["code"] == "members_only"
        await member.send("sync")
        await member.next("snapshot")

    for path in (f"/ws/t/{code}/", "/ws/queue/", "/ws/me/", "/ws/runs/abc/", "/ws/tournaments/abc/"):
        for session in (None, guest):
            async with opened(there, path, session) as outsider:
                assert (await outsider.next())["code"] == "members_only"
    assert (fetch(there, "/").status, "Club" in fetch(there, "/", owner).text) == (302, True)
    if here == there:
        async with asyncio.timeout(PATIENCE):
            while "The last one was made" not in fetch(here, "/admin/", owner).text:  # noqa: ASYNC110
                await asyncio.sleep(0.5)


def nginx(folder, ports):
    text = (
        (EXAMPLES / "nginx.conf").read_text().replace("/etc/letsencrypt/live/slap.example.org", str(folder))
    )
    text = text.replace("listen 80", f"listen 127.0.0.1:{free_port()}").replace(
        "listen 443", f"listen 127.0.0.1:{ports[0]}"
    )
    scratch = "".join(
        f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice;"
    whole = f"{alone} events {{}} http {{ access_log off; {scratch}\n{text}}}"
    (folder / "conf").write_text(whole.replace(":8000", f":{ports[1]}"))
    return [
        programs.find("nginx", package="nginx-light", also_in=["/usr/sbin"]),
        "-e",
        "stderr",
        "-c",
        folder / "conf",
    ], "nginx/"


def caddy(folder, ports):
    ours = f"https://127.0.0.1:{ports[0]} {{\nbind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    text = (
        (EXAMPLES / "Caddyfile")
        .read_text()
        .replace(":8000", f":{ports[1]}")
        .replace("slap.example.org {", ours)
    )
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + text)
    return [
        programs.find("caddy", package="caddy"),
        "run",
        "--config",
        folder / "Caddyfile",
    ], "serving initial"


def certificate(folder):
    """Returns a context that trusts it."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=slap"
    request += " -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(
        [programs.find("openssl", package="openssl"), *request.split(), *files],
        check=True,
        capture_output=True,
    )
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


@pytest.mark.parametrize("proxy", [nginx, caddy])
async def test_the_documented_proxy_passes_forms_and_sockets_over_https(proxy, tmp_path):
    ports = free_port(), free_port()
    try:
        trust, (command, ready) = certificate(tmp_path), proxy(tmp_path, ports)
    except programs.Missing as missing:
        pytest.skip(str(missing))
    public = f"https://127.0.0.1:{ports[0]}"
    unit = re.search("^Environment=(.*)", (EXAMPLES / "slap.service").read_text(), re.MULTILINE)[1]
    settings = dict(each.split("=") for each in unit.replace("https://slap.example.org", public).split())
    del settings["ERS_DATA_DIR"]
    env = environment.only(XDG_CONFIG_HOME=tmp_path, XDG_DATA_HOME=tmp_path)

    with (
        embedded_site(tmp_path / "site", PORT=ports[1], **settings) as site,
        Process(command, tmp_path / "log", env=env) as front,
    ):
        front.wait_for(ready)
        token, connection = "x" * 32, HTTPSConnection("127.0.0.1", ports[0], context=trust)
        headers = {
            "Origin": public,
            "Cookie": f"csrftoken={token}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection.request(
            "POST", setup_path(site), urlencode(OWNER | {"csrfmiddlewaretoken": token}), headers
        )
        reply = connection.getresponse()
        connection.close()
        assert (reply.status, reply.headers["Location"]) == (302, "/admin/")
        cookie = {"Cookie": f"sessionid={session_in(reply)}"}
        address = f"wss://127.0.0.1:{ports[0]}/ws/me/"
        async with connect(
            address, ssl=trust, origin=public, additional_headers=cookie, proxy=None
        ) as socket:
            assert '"error"' not in await socket.recv()
