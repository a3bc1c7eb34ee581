"""Finds the programs that some tests need."""

import shutil
from pathlib import Path


class Missing(Exception):
    """A program is not installed. The message says which, and the package that has it."""


def find(*names, package, also_in=()):
    for folder in (None, *also_in):
        for name in names:
            if path := shutil.which(name, path=folder):
                return path
    raise Missing(f"{names[0]} is not installed (Debian's package: {package})")


def redis_server():
    return find("redis-server", "valkey-server", package="redis-server")


def postgres_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: -float(path.parent.name))
    return Path(find("initdb", package="postgresql", also_in=debian)).resolve().parent


def chromium():
    return find("chromium", "chromium-browser", "google-chrome", package="chromium")


def lightest_chromium():
    """The headless shell has the same engine, but builds no browser window around each visitor's page."""
    return shutil.which("chromium-headless-shell") or chromium()


def firefox():
    return find("firefox-esr", "firefox", package="firefox-esr")
