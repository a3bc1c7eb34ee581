"""What Daphne and Uvicorn must do alike, seen from a bare TCP connection."""

import signal
import socket
import struct
import sys
import time
from contextlib import ExitStack
from http.client import HTTPResponse, IncompleteRead
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.harness.clients import create_table, sign_up
from tests.harness.process import PATIENCE
from tests.harness.sites import embedded_site
from tests.harness.web import fetch

UPGRADE = (
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
NO_MASK = bytes(4)
SYNC = b"\x81\x8f" + NO_MASK + b'{"type":"sync"}'


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, tmp_path_factory):
    settings = {"ERS_SERVER": request.param, "ERS_MAX_MESSAGES_A_SECOND": 1_000_000}
    settings["SECRET_KEY"] = "streaming-ers-loads-the-settings-before-a-key-is-saved"
    command = (sys.executable, Path(__file__).with_name("streaming_ers.py"))
    with embedded_site(tmp_path_factory.mktemp(request.param), command, **settings) as site:
        site.table = f"/ws/t/{create_table(site.urls[0], sign_up(site, 1)[0])}/".encode()
        yield site


def dial(site, target, headers=b"", method=b"GET"):
    url = urlsplit(site.urls[0])
    peer = socket.create_connection((url.hostname, url.port), timeout=PATIENCE)
    peer.sendall(b"%s %s HTTP/1.1\r\nHost: %s\r\n%s\r\n" % (method, target, url.netloc.encode(), headers))
    return peer


def close_code(peer):
    """Reads up to the server's close frame."""
    stream = peer.makefile("rb")
    while stream.readline() != b"\r\n":
        pass
    while True:
        kind, length = stream.read(2)
        payload = stream.read(int.from_bytes(stream.read(2)) if length == 126 else length)
        if kind == 0x88:
            return int.from_bytes(payload[:2])


def test_the_chosen_server_answers(site):
    assert fetch(f"{site.urls[0]}/healthz").headers["Server"] == site.env["ERS_SERVER"]


def test_an_oversized_request_is_refused(site):
    reply = fetch(f"{site.urls[0]}/accounts/login/", {"login": "x" * 2_000_000})
    assert (reply.status, "over 1 MiB" in reply.text) == (413, True)


def test_a_socket_to_an_unknown_address_is_refused(site):
    with pytest.raises(InvalidStatus, match="403"):
        connect(site.urls[0].replace("http", "ws") + "/no/such/socket/", proxy=None)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\x02{}", 1002),
        (b"\xc1\x82" + NO_MASK + b"{}", 1002),
        (b"\x83\x80" + NO_MASK, 1002),
        (b"\x80\x80" + NO_MASK, 1002),
        (b"\x81\x82" + NO_MASK + b"\xff\xfe", 1007),
        (b"\x81\xff" + (300_000).to_bytes(8) + NO_MASK + bytes(300_000), 1009),
    ],
    ids=["unmasked", "reserved bit", "unknown opcode", "stray continuation", "not UTF-8", "too long"],
)
def test_a_bad_frame_gets_its_close_code(site, frame, code):
    with dial(site, site.table, UPGRADE) as peer:
        assert peer.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 101"
        peer.sendall(frame)
        assert close_code(peer) == code


@pytest.mark.parametrize("upgrade", [b"", UPGRADE], ids=["page", "socket"])
@pytest.mark.parametrize(
    ("method", "query", "header"),
    [
        (b"G\xc9T", b"", b""),
        (b"GET", b"\xff", b""),
        (b"GET", b"?\xff", b""),
        (b"GET", b"?%ff%00", b""),
        (b"GET", b"", b"N\xe4me: 1\r\n"),
        (b"GET", b"", b"Cookie: \xff\xfe\r\n"),
        (b"GET", b"", b"Origin: \xff\r\n"),
        (b"GET", b"", b"Daphne-Root-Path: \xff\r\n"),
        (b"GET", b"", b"Sec-WebSocket-Protocol: \xff\r\n"),
        (b"GET", b"", b"Content-Type: text/plain; charset=idna\r\n"),
        (b"GET", b"", b"Long: " + b"x" * 12_000 + b"\r\n"),
    ],
    ids=range(11),
)
def test_a_malformed_head_is_no_fault_of_the_server(site, upgrade, method, query, header):
    with dial(site, (site.table if upgrade else b"/rules/") + query, upgrade + header, method) as peer:
        status = int(peer.recv(12).split()[1])
    assert status < 500
    assert "Traceback" not in site.log()


def test_a_reader_that_has_stopped_is_dropped_rather_than_buffered_for(site):
    with dial(site, site.table, UPGRADE) as deaf:
        assert deaf.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(5000):
                deaf.sendall(SYNC * 500)


def test_a_busy_peer_has_time_to_read_its_last_frames_and_answer_the_close(site):
    with dial(site, b"/ws/queue/", UPGRADE) as busy:
        assert busy.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 101"
        time.sleep(1.3)
        busy.sendall(SYNC)
        assert close_code(busy) >= 4000


def test_a_long_answer_waits_for_its_reader(site):
    with dial(site, b"/long") as slow:
        (answer := HTTPResponse(slow)).begin()
        time.sleep(0.8)
        assert int(fetch(f"{site.urls[0]}/made").text) < 15
        assert len(answer.read()) == 40 * 1024 * 1024


def test_a_long_answer_is_given_up_when_its_reader_leaves(site):
    def closed():
        return int(fetch(f"{site.urls[0]}/closed").text)

    before, deadline = closed(), time.monotonic() + 10
    with dial(site, b"/long") as leaving:
        leaving.recv(12)
        time.sleep(0.4)
    while closed() == before:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_answer_that_breaks_off_does_not_pass_for_whole(site):
    with pytest.raises((IncompleteRead, ConnectionResetError)), dial(site, b"/broken") as peer:  # noqa: PT012
        peer.settimeout(10)
        (answer := HTTPResponse(peer)).begin()
        answer.read()
    assert "Traceback" not in site.log()


@pytest.mark.skipif(not psutil.LINUX, reason="reads /proc")
def test_connections_that_are_reset_with_data_unread_are_closed_without_a_fault(site):
    server = site.processes["web1"]
    peers = {dial(site, b"/healthz"): b"GET /healthz HTTP/1.1\r\n\r\n", dial(site, site.table, UPGRADE): SYNC}
    for peer in peers:
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert peer.recv(8) == b"HTTP/1.1"
    ports = {peer.getsockname()[1] for peer in peers}
    held = {
        Path(f"/proc/{server.pid}/fd/{each.fd}")
        for each in psutil.Process(server.pid).net_connections()
        if each.raddr and each.raddr.port in ports
    }
    sockets = {path.resolve() for path in held}
    assert len(sockets) == 2

    server.signal(signal.SIGSTOP)
    for peer, last_words in peers.items():
        peer.sendall(last_words)
        peer.close()
    server.signal(signal.SIGCONT)

    deadline = time.monotonic() + PATIENCE
    while sockets & {path.resolve() for path in held}:
        assert time.monotonic() < deadline, site.log()
        time.sleep(0.05)
    assert "Traceback" not in site.log()


def test_stopping_tells_each_socket_to_come_back_and_is_quiet(site):
    server = site.processes["web1"]
    lines = len(server.log().splitlines())
    with connect(site.urls[0].replace("http", "ws") + site.table.decode(), proxy=None) as watcher:
        watcher.recv()
        server.signal(signal.SIGINT)
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            while True:
                watcher.recv()
    assert (closed.value.rcvd.code, server.wait()) == (1012, 0)
    assert len(server.log().splitlines()) == lines
    site.serve("web1", urlsplit(site.urls[0]).port).wait_for("is running")


def test_a_closed_socket_leaves_memory_without_a_garbage_collection(site):
    def held():
        return int(fetch(f"{site.urls[0]}/held").body)

    before, url = held(), site.urls[0].replace("http", "ws") + site.table.decode()
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(connect(url, proxy=None)).recv(PATIENCE)
        assert held() > before + 10
    deadline = time.monotonic() + PATIENCE
    while held() > before:
        assert time.monotonic() < deadline
        time.sleep(0.2)
