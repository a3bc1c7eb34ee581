"""The two Node servers that a developer might pick instead, each running the same minimal game."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.harness import environment
from tests.harness.process import Process, free_port


@contextmanager
def node_server(script: str) -> Iterator[tuple[int, int]]:
    """Yields its process id and its port."""
    port, settings = free_port(), environment.only(NODE_ENV="production")
    command = ["node", Path(__file__).with_name(script), str(port)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(command, Path(folder, "log"), env=settings) as server,
    ):
        server.wait_for("is running")
        yield server.pid, port
