"""One name for the current contents of all static files.

It is a folder in every static URL rather than a part of each file's name, so that the relative imports of an
ES module stay within their own release without being rewritten.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import django


def fingerprint(folders: Iterable[Path]) -> str:
    # Django's version stands for the admin's files.
    digest = hashlib.sha256(django.__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(folder).as_posix().encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
