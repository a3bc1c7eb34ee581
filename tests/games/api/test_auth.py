"""The API's errors, rate limits and description of itself."""

import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts.limits import Limit
from games.api import auth

pytestmark = pytest.mark.usefixtures("archive")


def problem(response):
    body = response.json()
    assert (list(body), list(body["error"])) == (["error"], ["code", "message"])
    return response.status_code, body["error"]["code"], body["error"]["message"]


@pytest.fixture
def two_a_minute(monkeypatch):
    monkeypatch.setattr(auth, "REQUESTS", Limit("api", 2))


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("nothing/here", 404, "no such address"),
        ("matches/", 404, "no such address"),
        ("matches/unknown", 404, "No match has that id."),
        ("players/Nobody", 404, "No player has that name."),
        ("players/Nobody/export", 404, "No player has that name."),
        ("matches?player=Nobody", 404, "No player has that name."),
        ("players/%00", 422, "`name`"),
        ("matches/%00/replay", 422, "`id`"),
        ("matches?limit=101&pool=five", 422, "`pool`: Input should be 'duel', 'four' or 'sprint'. `limit`"),
        ("matches?cursor=7", 422, "`cursor`: This is not a cursor"),
        ("matches?since=2026-03-02&until=2026-03-01", 422, "`until`: The last day comes before the first."),
        ("leaderboards/five", 422, "`board`"),
        ("leaderboards/duel?start=99999999999999999999", 422, "`start`"),
    ],
)
def test_a_faulty_request_is_told_why_in_one_shape(client, address, status, message):
    answered, code, words = problem(client.get(f"/api/v1/{address}"))
    assert (answered, code) == (status, {404: "not_found", 422: "invalid"}[status])
    assert message in words


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
@pytest.mark.parametrize("address", ["", "matches", "openapi.json"])
def test_what_is_read_only_says_so(method, address):
    response = Client(enforce_csrf_checks=True).generic(method, f"/api/v1/{address}")
    assert problem(response)[:2] == (405, "method_not_allowed")
    assert response["Allow"] == "GET"


def test_an_outage_is_in_the_same_shape(client):
    def down(*_query):
        raise OperationalError

    with connection.execute_wrapper(down):
        response = client.get("/api/v1/matches")
    assert (*problem(response)[:2], response["Retry-After"]) == (503, "unavailable", "5")


def test_past_the_limit_a_caller_is_told_how_long_to_wait(client, archive, two_a_minute):
    assert [client.get(f"/api/v1/{address}").status_code for address in ("matches", "x")] == [200, 404]
    refused = client.get("/api/v1/matches")
    assert (*problem(refused)[:2], refused["Retry-After"]) == (429, "rate_limited", "45")
    assert client.get("/api/v1/matches", REMOTE_ADDR="192.0.2.7").status_code == 200
    archive.now += 45
    assert client.get("/api/v1/matches").status_code == 200


@pytest.mark.parametrize("proxies", [0, 1])
def test_a_forged_address_evades_nothing(client, settings, two_a_minute, proxies):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    forged = [{"X-Forwarded-For": f"192.0.2.{n}" + ", 198.51.100.1" * proxies} for n in range(3)]
    assert [client.get("/api/v1/matches", headers=lie).status_code for lie in forged] == [200, 200, 429]


def test_exports_have_a_tighter_limit(client):
    assert [client.get("/api/v1/players/Mari/export").status_code for _ in range(7)] == [200] * 6 + [429]


def test_the_document_describes_every_operation_with_its_errors(client):
    response = client.get("/api/v1/openapi.json")
    document = response.json()
    assert {path.removeprefix("/api/v1/") for path in document["paths"]} == {
        *("players/{name}", "players/{name}/export", "leaderboards/{board}"),
        *("matches", "matches/{id}", "matches/{id}/replay"),
        *("runs/{id}", "players/{name}/runs", "boards/{board}"),
        *("me", "me/data", "tables", "challenges", "challenges/{id}"),
        *("challenges/{id}/accept", "challenges/{id}/decline"),
        *(
            "tournaments",
            "tournaments/{id}",
            *(f"tournaments/{{id}}/{act}" for act in ("join", "leave", "start")),
        ),
    }
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    assert all(set(operation["responses"]) == {"200", "default"} for operation in operations)
    named = set(re.findall(r"#/components/schemas/(\w+)", response.text))
    assert {"Error", "Match"} <= named <= set(document["components"]["schemas"])


@pytest.mark.django_db
def test_an_hourly_limit_says_how_long_there_really_is_to_wait(client, settings, django_user_model):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "export": "1/h/user"}
    client.force_login(django_user_model.objects.create_user("Asker"))
    assert client.get("/api/v1/me/data").status_code == 200
    refusal = client.get("/api/v1/me/data")
    assert refusal.status_code == 429
    assert 3000 < int(refusal["Retry-After"]) <= 3600
