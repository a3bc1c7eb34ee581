import socket

import pytest

from tests.harness.process import free_port
from tests.harness.services import redis_server
from tests.harness.sites import Site

KEY = "0123456789abcdef" * 4
REDIS = "redis://127.0.0.1:{closed}/0"
POSTGRES = "postgresql://slap:hunter2@127.0.0.1:{closed}/slap"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, PORT=free_port())


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can be listening there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def refusal(site, *args, **env):
    done = site.ers(*args, check=False, **env)
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"ERS_CORE": "8191"}, "ERS_CORE must be one of this process's cores: "),
        ({"PORT": "eighty"}, "PORT must be a number from 1 to 65535, not 'eighty'"),
        ({"PORT": "70000"}, "PORT must be a number"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL must be a URL such as"),
        ({"DATABASE_URL": "mysql://slap:hunter2@localhost/slap"}, "DATABASE_URL must be a URL such as"),
        ({"ERS_PUBLIC_URL": "https://slap.test/game"}, "ERS_PUBLIC_URL must be a host with no path"),
        ({"REDIS_URL": REDIS, "SECRET_KEY": "k"}, "DATABASE_URL must name a PostgreSQL database"),
        ({"REDIS_URL": REDIS, "DATABASE_URL": POSTGRES}, "SECRET_KEY must be set"),
        ({"REDIS_URL": REDIS, "DATABASE_URL": POSTGRES, "SECRET_KEY": KEY}, "Redis does not answer there"),
        ({"REDIS_URL": "redis://127.0.0.1:{closed}/slap"}, "REDIS_URL must end in a database's number"),
        ({"REDIS_URL": REDIS + "?tls=1", "DATABASE_URL": POSTGRES, "SECRET_KEY": KEY}, "option after its ?"),
        ({"DATABASE_URL": "sqlite://"}, "DATABASE_URL must name a file"),
        ({"ERS_ALLOWED_HOSTS": "[::1],https://slap.test"}, "ERS_ALLOWED_HOSTS takes names with no scheme"),
        ({"ERS_ALLOWED_HOSTS": "slap.test:8000"}, "ERS_ALLOWED_HOSTS takes names with no scheme or port"),
        ({"SECRET_KEY": "hunter2"}, "SECRET_KEY could be guessed"),
        ({"ERS_PUBLIC_URL": "https://slap.test"}, "Set ERS_TRUSTED_PROXIES"),
        ({"DATABASE_URL": POSTGRES}, "PostgreSQL does not answer there"),
    ],
)
def test_a_wrong_setting_gets_one_line_with_no_password(site, closed_port, env, words):
    line = refusal(site, "serve", **{name: value.format(closed=closed_port) for name, value in env.items()})
    assert words in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("volatile-lru", "Set its maxmemory-policy to noeviction"),
        ("noeviction", "PostgreSQL does not answer"),
    ],
)
def test_a_redis_that_may_drop_games_is_refused(site, closed_port, policy, words):
    with redis_server("--maxmemory", "50mb", "--maxmemory-policy", policy) as url:
        cluster = {"REDIS_URL": url, "DATABASE_URL": POSTGRES.format(closed=closed_port), "SECRET_KEY": KEY}
        assert words in refusal(site, "serve", **cluster)


def test_a_file_cannot_be_the_data_folder(site):
    (site.folder / "data").touch()
    assert "as the data folder" in refusal(site, "serve")


@pytest.mark.parametrize("name", ["slap.sqlite3", "live.sqlite3"])
def test_a_damaged_database_is_named_and_left_as_it_is(site, name):
    database = site.folder / "data" / name
    database.parent.mkdir()
    database.write_text("not a database " * 100)
    assert str(database) in refusal(site, "serve")
    assert database.read_text() == "not a database " * 100


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_cluster_commands_need_redis(site, command):
    assert "needs REDIS_URL" in refusal(site, command)


def test_an_unknown_queue_is_named(site):
    done = site.ers("worker", "--queues", "bots,robots", check=False)
    assert done.returncode == 2
    assert "there is no queue 'robots'" in done.stderr


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["judge"], 2, "the following arguments are required: FILE"),
        (["judge", "-"], 0, "there are no scripts to judge"),
        (["help"], 0, "movetopostgres"),
        (["serve", "--help"], 0, "Migrates the database"),
    ],
)
def test_some_commands_leave_no_data_folder(site, args, status, words):
    done = site.ers(*args, check=False)
    assert done.returncode == status, done.stderr
    assert words in done.stdout + done.stderr
    assert not (site.folder / "data").exists()


def test_an_admin_can_be_made_before_the_first_start(site):
    done = site.ers(
        "createsuperuser",
        "--noinput",
        "--username=boss",
        "--email=boss@slap.test",
        DJANGO_SUPERUSER_PASSWORD="p",
    )
    assert "created successfully" in done.stdout


def test_behind_tls_the_deployment_check_is_clean(site):
    behind_tls = {"ERS_PUBLIC_URL": "https://slap.test", "ERS_TRUSTED_PROXIES": 1, "SECRET_KEY": KEY}
    said = site.ers("check", "--deploy", "--fail-level", "WARNING", **behind_tls).stdout
    assert said == "System check identified no issues (0 silenced).\n"


def test_the_check_names_an_embedded_database_that_cannot_be_opened(site):
    (site.folder / "data").mkdir()
    (site.folder / "data/slap.sqlite3").write_text("This is not a database, whatever its name says.")
    assert "slap.sqlite3: file is not a database" in site.ers("check").stderr
