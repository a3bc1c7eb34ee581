"""This release's static files: named, collected in the data folder, and served."""

import hashlib
import shutil
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from wsgiref.headers import Headers

import django
from asgiref.typing import ASGI3Application
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from ers_site import bundling


class Storage(StaticFilesStorage):
    """It remembers each file's URL, which Django would parse and join again for every avatar in a list."""

    def __init__(self) -> None:
        super().__init__()
        self._urls = lru_cache(1000)(super().url)

    def url(self, name: str | None) -> str:
        return self._urls(name)


def fingerprint(folders: Iterable[Path]) -> str:
    """One name for the contents of all static files, which the code calls a release.

    It is a folder in every static URL rather than a part of each file's name, so that the relative imports of
    an ES module stay within their own release without being rewritten.
    """
    # Django's version stands for the admin's files, and the bundler's source for what it makes of ours.
    digest = hashlib.sha256(django.__version__.encode() + Path(bundling.__file__).read_bytes())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(folder).as_posix().encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def collect(root: Path, *, drop_others: bool) -> None:
    """Fill `root`, which is named after the release, with every static file, bundled and compressed.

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
    files: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            files.setdefault(Path(name).as_posix(), Path(storage.path(name)).read_bytes())

    def own(suffix: str) -> dict[str, str]:
        names = (name for name in files if name.endswith(suffix) and not name.startswith("admin/"))
        return {name: files[name].decode().replace("\r\n", "\n") for name in names}

    bundled = bundling.bundle_scripts(own(".js")) | bundling.bundle_styles(own(".css"))
    compressor = Compressor(quiet=True)
    for name, content in (files | {name: text.encode() for name, text in bundled.items()}).items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        if compressor.should_compress(name):
            compressor.compress(str(copy))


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
