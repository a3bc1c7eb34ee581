"""What may stand between the site and its services: a TCP relay that can go wrong, and PgBouncer."""

import socket
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from . import programs
from .process import Process, free_port
from .services import unprivileged_owner


def with_port(url, port):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition(':')[0]}:{port}").geturl()


class Relay:
    """A loopback address that leads to `target`'s port. Changing `target` moves only new connections."""

    def __init__(self, target):
        self.target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = set()
        self._silenced = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self):
        """The open connections pass nothing on from now, not even that one end has closed."""
        self._silenced |= self._sockets.copy()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self.target))
                except OSError:
                    near.close()
                    continue
                self._sockets |= {near, far}
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._silenced:
                    sink.sendall(data)
        if source not in self._silenced:
            self._close(source, sink)

    def _close(self, *sockets):
        for end in sockets:
            self._sockets.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._close(self._listener, *self._sockets.copy())


_PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={target}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = {size}
server_round_robin = 1
server_reset_query = DISCARD ALL
server_reset_query_always = 1
log_connections = 0
log_disconnections = 0
"""


@contextmanager
def pgbouncer_launcher(port, target, size):
    """Yields a function that starts it. It wipes the session after each transaction."""
    program = programs.find("pgbouncer", package="pgbouncer", also_in=["/usr/sbin"])
    with tempfile.TemporaryDirectory(prefix="slap-pgbouncer-") as folder:
        owner = unprivileged_owner(folder)
        Path(folder, "users").write_text('"slap" ""\n')
        Path(folder, "ini").write_text(_PGBOUNCER.format(port=port, target=target, size=size))
        yield lambda: Process([program, "ini"], Path(folder, "log"), cwd=folder, **owner)


@contextmanager
def pgbouncer(postgres_url, size):
    """Yields the URL of the same database through PgBouncer in transaction mode."""
    port = free_port()
    with pgbouncer_launcher(port, urlsplit(postgres_url).port, size) as launch, launch() as server:
        server.wait_for("process up")
        try:
            yield with_port(postgres_url, port)
        finally:
            server.kill()  # on SIGTERM, later releases wait for their clients to leave
