"""A child process that writes to a log file."""

import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 60  # seconds; generous, because a busy machine must not fail a test
LONGEST_COMMAND = 240  # seconds; the fuzzer is one command, and takes a minute on a slow machine


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run(command, typed="", launch=subprocess.Popen, **options):
    """Run a command to its end. The result has `stdout`, `stderr` and `returncode`."""
    with tempfile.TemporaryDirectory(prefix="slap-run-") as folder:
        given, said, complained = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        given.write_text(typed)
        with given.open("rb") as stdin, said.open("ab") as stdout, complained.open("ab") as stderr:
            child = launch(command, stdin=stdin, stdout=stdout, stderr=stderr, **options)
        try:
            status = child.wait(LONGEST_COMMAND)
        finally:
            child.kill()
            child.wait()
        return subprocess.CompletedProcess(command, status, said.read_text(), complained.read_text())


class Process:
    """Starts at once. As a context manager, it is stopped at the end of the block."""

    def __init__(self, command, log_file, launch=subprocess.Popen, **options):
        self._log_file = log_file
        with Path(os.devnull).open("rb") as nothing, log_file.open("wb") as log:
            self._child = launch(command, stdin=nothing, stdout=log, stderr=log, **options)
        self.pid = self._child.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def log(self):
        return self._log_file.read_text(errors="replace")

    def wait_for(self, words, times=1):
        """Return once the log has these words."""
        deadline = time.monotonic() + PATIENCE
        while True:
            has_ended = self._child.poll() is not None
            if self.log().count(words) >= times:
                return
            if has_ended or time.monotonic() > deadline:
                raise AssertionError(f"{self._child.args} never said {words!r}:\n{self.log()}")
            time.sleep(0.02)

    def signal(self, number):
        self._child.send_signal(number)

    def wait(self):
        """The exit status."""
        try:
            return self._child.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.kill()
            raise AssertionError(f"{self._child.args} would not stop:\n{self.log()}") from None

    def stop(self):
        self._child.terminate()
        return self.wait()

    def kill(self):
        self._child.kill()
        self._child.wait()
