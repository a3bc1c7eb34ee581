import pytest
from django.test import Client

from accounts.models import User
from tests.games.api.test_auth import problem
from tests.games.ladder.club import people

ARENA = {"name": "Trial", "format": "arena", "minutes": 5}


def post(client, path, body=""):
    return client.post(f"/api/v1/tournaments{path}", body, "application/json")


def test_a_program_creates_joins_starts_and_reads_a_tournament(hall, as_):
    clock, (host, *players) = hall(), people("Host", "A", "B", "C")
    made = post(as_(host), "", {"name": "Trial", "format": "knockout"}).json()
    assert (made["status"], made["standings"], made["length"]) == ("open", [], "sprint")
    assert problem(post(as_(host), f"/{made['id']}/start"))[:2] == (409, "refused")
    for player, body in zip(players, ["", {}, {"name": "Ignored"}], strict=True):
        assert post(as_(player), f"/{made['id']}/join", body).status_code == 200
    assert problem(post(as_(players[0]), f"/{made['id']}/start"))[:2] == (403, "forbidden")
    assert post(as_(host), f"/{made['id']}/start").json()["status"] == "running"
    clock.id = made["id"]
    played = [clock.wait().win("C").pk for _ in range(2)]
    clock.wait()
    told = Client().get(f"/api/v1/tournaments/{made['id']}").json()
    assert (told["status"], told["matches"]) == ("finished", played)
    assert [(each["name"], each["place"], each["points"]) for each in told["standings"]] == [
        ("C", 1, 2),
        ("A", 2, 0),
        ("B", 3, 0),
    ]


def test_writing_needs_an_account_and_the_csrf_token(store):
    client = Client(enforce_csrf_checks=True)
    assert problem(post(client, "", ARENA))[:2] == (401, "signed_out")
    client.force_login(*people("Host"))
    assert problem(post(client, "", ARENA))[:2] == (403, "forbidden")
    client.cookies["csrftoken"] = client.defaults["HTTP_X_CSRFTOKEN"] = "x" * 32
    assert post(client, "", ARENA).status_code == 200
    client.force_login(User.objects.create_user("Guest", is_guest=True))
    assert problem(post(client, "", ARENA))[:2] == (403, "forbidden")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("[]", 422),
        *(
            (ARENA | wrong, 422)
            for wrong in [
                {"format": "swiss"},
                {"minutes": 0},
                {"name": " "},
                {"name": "a\0"},
                {"name": "a\ud800"},
                {"best_of": 2},
                {"starts_at": "2020-01-01T00:00:00Z"},
                {"starts_at": "9999-12-31T23:59:59-23:00"},
            ]
        ),
    ],
)
def test_faulty_terms_are_refused_in_the_usual_shape(as_, body, status):
    assert problem(post(as_(*people("Host")), "", body))[0] == status
