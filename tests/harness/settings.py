"""The product's settings, cut off from the developer's own data."""

import atexit
import os
import shutil
import tempfile

from tests.harness.environment import is_setting

for _name in list(filter(is_setting, os.environ)):
    del os.environ[_name]
os.environ["ERS_DATA_DIR"] = tempfile.mkdtemp(prefix="slap-tests-")
atexit.register(shutil.rmtree, os.environ["ERS_DATA_DIR"], ignore_errors=True)

from ers_site.settings import *  # noqa: E402, F403
from ers_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, because threads that share an in-memory database fail on its locks instead of waiting.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
