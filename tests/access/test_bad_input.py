"""No request gives a 500 or spoils a table, on either database."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.asyncio.client import connect

from tests.harness.clients import at_table, create_table, fetch, sign_up
from tests.harness.sites import Site, embedded_site, migrated_database

FORM = "application/x-www-form-urlencoded"


@pytest.mark.slow
@pytest.mark.parametrize(("database", "seed"), [("sqlite", 1), ("postgres", 2)])
def test_no_spoiled_request_is_a_fault_of_the_server(request, tmp_path, database, seed):
    with ExitStack() as stack:
        site = stack.enter_context(Site(tmp_path))
        if database == "postgres":
            server = request.getfixturevalue("postgres_url")
            site.env["DATABASE_URL"] = stack.enter_context(migrated_database(server))
        printed = site.shell(f"from tests.access.fuzzing import main; main({seed}, count=300)")
    report = json.loads(printed.splitlines()[-1])
    assert not report["faults"], "\n\n".join(report["faults"])
    assert max(report["statuses"]) < "500"
    # A run in which every request was turned away at the door would show nothing.
    assert report["statuses"]["200"] > 100
    assert report["statuses"]["302"] > 30


@pytest.mark.parametrize(
    ("address", "body", "content_type", "status"),
    [
        ("/accounts/login/", "login=a%00", FORM, 400),
        ("/accounts/login/?next=%00", "", FORM, 400),
        ("/accounts/login/", "login=a", f"{FORM}; charset=utf-16", 400),
        ("/accounts/login/", "login=a", f"{FORM}; charset=UTF8", 200),
        ("/accounts/login/?next=//[", "login=a", FORM, 200),
        ("/accounts/login/?next=%41", "", "text/plain; charset=utf-16", 200),
        ("/players/%00/", "", FORM, 404),
    ],
)
def test_what_cannot_be_read_is_refused_in_words(db, client, address, body, content_type, status):
    page = client.generic("POST", address, body or "a", CONTENT_TYPE=content_type)
    assert (page.status_code, "could not be read" in page.text) == (status, status == 400)


def test_the_api_names_the_parameter_that_holds_a_nul(db, client):
    answer = client.get("/api/v1/matches?player=%00")
    assert (answer.status_code, answer.json()["error"]["message"][:9]) == (422, "`player`:")


@pytest.fixture(scope="module")
def site(postgres_url, tmp_path_factory):
    with (
        migrated_database(postgres_url) as url,
        embedded_site(tmp_path_factory.mktemp("bad"), DATABASE_URL=url, ERS_DATABASE_CONNECTIONS=2) as site,
    ):
        yield site


def test_error_pages_give_their_connections_back(site):
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: fetch(site.urls[0], "/nothing/").status, range(24))) == {404}
    assert fetch(site.urls[0], "/leaderboard/").status == 200


async def test_a_socket_opens_whatever_its_cookie_and_content_type(site):
    url, (host,) = site.urls[0], sign_up(site, 1)
    address = f"{url.replace('http', 'ws')}/ws/t/{create_table(url, host)}/"
    headers = {"Cookie": 'sessionid="abcdefgh\\000"', "Content-Type": "a/b; c*=nope''%41"}
    async with connect(address, additional_headers=headers) as socket:
        while (frame := json.loads(await socket.recv()))["type"] == "probe":
            pass
    assert (frame["type"], frame["me"]) == ("snapshot", None)


async def test_a_huge_request_gets_a_short_error_and_leaves_the_table_open(site):
    url, (host, other) = site.urls[0], sign_up(site, 2)
    code = create_table(url, host)
    async with at_table(url, code, host) as client:
        await client.send("configure", rules={"patterns": ["pair"] * 7000}, pace="blitz", turn_ms=5000)
        assert "`patterns` can hold at most" in (await client.next("error"))["message"]
        await client.send("react", reaction="x" * 65_000)
        message = (await client.next("error"))["message"]
        assert (len(message), message[-12:]) == (300, "`$.reaction`")
    async with at_table(url, code, other) as client:
        assert client.room["setup"]["rules"]["patterns"] == ["pair", "sandwich", "marriage", "affair"]
