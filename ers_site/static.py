"""Static files, as the running server hands them out."""

import shutil
from pathlib import Path
from wsgiref.headers import Headers

from asgiref.typing import ASGI3Application
from django.contrib.staticfiles import finders
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


def collect(root: Path, *, drop_others: bool) -> None:
    """Fill `root`, which is named after the release, with every static file and its compressed copy.

    It appears whole or not at all, so one that exists needs no more work.
    """
    releases = root.parent
    releases.mkdir(parents=True, exist_ok=True)
    with FileLock(releases.with_suffix(".lock")):
        if not root.exists():
            draft = root.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            _copy_into(draft)
            draft.rename(root)
        if drop_others:
            # The data folder may be one that the user keeps other things in, so only our own names go.
            for release in set(releases.glob("[0-9a-f]" * len(root.name))) - {root}:
                shutil.rmtree(release, ignore_errors=True)


def _copy_into(folder: Path) -> None:
    compressor = Compressor(quiet=True)
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            copy = folder / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                if compressor.should_compress(name):
                    compressor.compress(copy)


def serving(root: Path, release_url: str, site: ASGI3Application) -> ServeStaticASGI:
    """A file may be cached for ever under `release_url`. Under plain /static/ it is checked each time."""
    files = ServeStaticASGI(
        site,
        max_age=0,
        allow_all_origins=False,
        add_headers_function=_forbid_sniffing,
        immutable_file_test=lambda _path, url: url.startswith(release_url),
    )
    for prefix in (release_url, "/static/"):
        files.add_files(root, prefix)
    return files


def _forbid_sniffing(headers: Headers, _path: str, _url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
