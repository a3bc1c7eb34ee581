"""Runs a Python script in a fork of a process that has already imported the libraries.

Importing them is most of the time that an `ers` command takes. The product's own modules and settings are
still loaded afresh by each fork. Benchmarks measure real starts, so only the test session turns this on.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

# None of these may read Django's settings or install Twisted's reactor as it is imported.
_LIBRARIES = [
    "autobahn.twisted.websocket",
    "celery.app.base",
    "celery.beat",
    "celery.worker.consumer",
    "cryptography.x509",
    "django.contrib.admin",
    "django.contrib.auth.hashers",
    "django.core.handlers.asgi",
    "django.core.management.commands.migrate",
    "django.test",
    "environ",
    "fido2.server",
    "filelock",
    "markdown_it",
    "msgspec",
    "openskill.models",
    "platformdirs",
    "prometheus_client",
    "psycopg",
    "psycopg_pool",
    "pydantic.main",
    "pydantic.fields",
    "redis",
    "segno",
    "tqdm",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "twisted.web.http",
    "uvicorn",
    "uvloop",
    "yaml",
]
_context = None


def turn_on():
    global _context  # noqa: PLW0603
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload([__name__, *_LIBRARIES])


def is_on():
    return _context is not None


def can_run(command):
    return is_on() and command[0] == sys.executable and str(command[1]).endswith(".py")


class Fork:
    """The part of `subprocess.Popen` that the harness uses. The three streams are open files with names."""

    def __init__(self, command, *, stdin, stdout, stderr, env, cwd):
        self.args = [str(word) for word in command]
        streams = [stream.name for stream in (stdin, stdout, stderr)]
        self._process = _context.Process(target=_run, args=(self.args, streams, env, cwd), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(command, streams, env, cwd):
    from django.conf import settings
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    gc.freeze()  # or each collection would copy the libraries' memory
    gc.set_threshold(50_000)
    for number, (path, mode) in enumerate(zip(streams, ("rb", "ab", "ab"), strict=True)):
        with Path(path).open(mode, buffering=0) as stream:
            os.dup2(stream.fileno(), number)
        os.set_inheritable(number, True)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    assert not settings.configured, (
        "One of the preloaded libraries has read the settings of the test session."
    )
    # A million rounds would add a third of a second to each sign-up and sign-in.
    PBKDF2PasswordHasher.iterations = 1000
    # Hashing a stored password again with that count would end its user's sessions.
    PBKDF2PasswordHasher.must_update = lambda *_: False
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.orig_argv, sys.argv = command, command[1:]
    sys.path.insert(0, str(Path(command[1]).resolve().parent))  # as Python does for a script
    runpy.run_path(command[1], run_name="__main__")
