import gzip
import re
import secrets
import shutil
import sys
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin

from ers_site import shared_static
from ers_site.models import Release, StaticFile
from tests.harness.services import fresh_database, fresh_redis
from tests.harness.sites import ROOT, Site
from tests.harness.web import fetch

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def publish(folder, number, minute):
    root = folder / f"{number:012x}"
    root.mkdir(exist_ok=True)
    (root / "page.js").write_text(f"// Release {number}\n" * 50)
    (root / "page.js.gz").touch()
    shared_static.publish(root, NOON + timedelta(minutes=minute))


def test_a_published_file_is_served_as_its_type_and_kept_by_the_browser(db, client, tmp_path):
    publish(tmp_path, 1, minute=0)
    publish(tmp_path, 2, minute=1)
    reply = client.get("/static/000000000001/page.js", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(reply.content) == b"// Release 1\n" * 50
    assert reply["Content-Type"] == "text/javascript"
    assert reply["Cache-Control"] == "private, max-age=31536000, immutable"
    for missing in ("000000000001/other.js", "000000000003/page.js", "000000000001/../000000000002/page.js"):
        assert client.get(f"/static/{missing}").status_code == 404


def test_the_five_releases_that_started_last_are_kept(db, tmp_path):
    for minute, number in enumerate([1, 2, 3, 4, 5, 1, 6]):
        publish(tmp_path, number, minute)
    assert sorted(int(release.pk, 16) for release in Release.objects.all()) == [1, 3, 4, 5, 6]
    assert StaticFile.objects.count() == 5


def files_of(page, url):
    """Every static file that the page needs, imports included, as the process at `url` gives them."""
    wanted, files = set(re.findall(r'"(/static/[^"#]+)', page)), {}
    while wanted:
        path = wanted.pop()
        reply = fetch(url + path)
        assert reply.status == 200, path
        files[path] = reply.headers.get_content_type(), reply.body
        if path.endswith(".js"):
            names = re.findall(r'(?m)^import .*"(\..+)";$', reply.text)
            wanted |= {urljoin(path, name) for name in names} - set(files)
    return files


def test_a_page_of_either_release_loads_whole_from_the_other(tmp_path, redis_url, postgres_url):
    source = tmp_path / "next release"
    for name in ("templates", "locale", *(path.parent.name for path in ROOT.glob("*/apps.py"))):
        shutil.copytree(ROOT / name, source / name)
    shutil.copy(ROOT / "manage.py", source)
    scripts = source / "games/static/games"
    (scripts / "table/dom.js").rename(scripts / "table/renamed.js")
    for script in scripts.rglob("*.js"):
        script.write_text(script.read_text().replace("/dom.js", "/renamed.js"))

    with fresh_redis(redis_url) as redis, fresh_database(postgres_url) as database:
        shared = {"REDIS_URL": redis, "DATABASE_URL": database, "SECRET_KEY": secrets.token_hex(32)}
        with (
            Site(tmp_path / "old", **shared) as old,
            Site(tmp_path / "new", (sys.executable, source / "manage.py"), **shared) as new,
        ):
            for process in (old.serve("web1"), new.serve("web2")):
                process.wait_for("is running")
            (old_url,), (new_url,) = old.urls, new.urls
            old_page, new_page = (fetch(url + "/rules/").text for url in (old_url, new_url))
            old_files, new_files = files_of(old_page, old_url), files_of(new_page, new_url)
            assert any(b"/dom.js" in body for _, body in old_files.values())
            assert any(b"/renamed.js" in body for _, body in new_files.values())

            assert files_of(new_page, old_url) == new_files
            old.processes["web1"].stop()
            assert files_of(old_page, new_url) == old_files
