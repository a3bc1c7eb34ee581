"""Connections that their peer resets while the server still has something to read from them."""

import signal
import socket
import struct
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.harness.clients import create_table, sign_up
from tests.harness.process import PATIENCE
from tests.harness.sites import embedded_site

UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
SYNC = b"\x81\x8f" + bytes(4) + b'{"type":"sync"}'


@pytest.mark.skipif(not psutil.LINUX, reason="reads /proc")
def test_they_are_closed_without_a_fault(tmp_path):
    with embedded_site(tmp_path) as site:
        url, server = urlsplit(site.urls[0]), site.processes["web1"]
        code = create_table(site.urls[0], sign_up(site, 1)[0])
        page = f"GET /healthz HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode()
        table = f"GET /ws/t/{code}/ HTTP/1.1\r\nHost: {url.netloc}\r\n{UPGRADE}\r\n".encode()
        peers = {}
        for greeting, last_words in ((page, page), (table, SYNC)):
            peer = socket.create_connection((url.hostname, url.port), timeout=PATIENCE)
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            peer.sendall(greeting)
            assert peer.recv(8) == b"HTTP/1.1"
            peers[peer] = last_words
        ports, process = {peer.getsockname()[1] for peer in peers}, psutil.Process(server.pid)
        held = {
            Path(f"/proc/{server.pid}/fd/{each.fd}")
            for each in process.net_connections()
            if each.raddr and each.raddr.port in ports
        }
        sockets = {path.resolve() for path in held}
        assert len(sockets) == 2

        server.signal(signal.SIGSTOP)
        for peer, last_words in peers.items():
            peer.sendall(last_words)
            peer.close()
        server.signal(signal.SIGCONT)

        deadline = time.monotonic() + 5
        while sockets & {path.resolve() for path in held}:
            assert time.monotonic() < deadline, site.log()
            time.sleep(0.05)
        assert "Traceback" not in site.log()
