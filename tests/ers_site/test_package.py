import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.harness.sites import ROOT, embedded_site
from tests.harness.web import fetch

SHIPPED = ("accounts", "ers_site", "games", "solo", "social", "tournaments", "locale", "templates")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of its own, so that the test sees uncommitted work and needs no history."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", ".gitignore", *(path.name for path in ROOT.glob("README*"))):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@slap.test", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], [*author, "commit", "--no-verify", "-m", "Test"]):
        run("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_pages_and_static_files(tmp_path, source):
    target = tmp_path / "installed"
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile")
    requirement = source(tmp_path / "source")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", target, requirement, cwd=tmp_path)
    assert files_in(target / "ers_site/shipped/locale") == files_in(ROOT / "locale")

    # -S leaves out the editable install, through which a missing file would be found in the clone.
    command = (sys.executable, "-S", target / "bin" / "ers")
    libraries = f"{target}:{sysconfig.get_path('purelib')}"
    home = {"ERS_DATA_DIR": "", "HOME": tmp_path / "home", "XDG_DATA_HOME": ""}
    with embedded_site(tmp_path / "site", command, PYTHONPATH=libraries, **home) as site:
        assert list((tmp_path / "home").rglob("slap-ers/secret_key"))
        url = site.urls[0]
        for path in ("/", "/accounts/signup/"):
            page = fetch(url + path)
            assert page.status == 200
            files = re.findall(r'"(/static/[^"#]+)', page.text)
            assert files
            assert [file for file in files if fetch(url + file).status != 200] == []
