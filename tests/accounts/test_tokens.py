"""Tokens and programs: their page, and what the API lets each do."""

import re
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import FOR_GOOD, Token, User
from accounts.personal_data import delete_account, everything_about
from games.live import facade
from games.models import Match
from tests.accounts.conftest import PASSWORD
from tests.games.ladder.conftest import store

__all__ = ["store"]

PAGE = "/accounts/tokens/"


@pytest.fixture
def page(client, member):
    client.force_login(member)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


@pytest.fixture
def program(member):
    return tokens.make_program(member, "AnaBot")


def holding(user, *scopes):
    secret = tokens.make(user, " ".join(scopes), scopes)
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def post(caller, path, **body):
    return caller.post(f"/api/v1/{path}", body, "application/json")


def test_a_token_is_shown_once_kept_hashed_and_stops_when_revoked(page, member):
    form = {"account": member.pk, "name": "<b>Mine", "scopes": ["read"]}
    lost, secret = (re.search(r"slap_[\w-]+", page.post(PAGE, form).text)[0] for _ in range(2))
    assert secret not in page.get(PAGE).text + str(Token.objects.values()) + str(everything_about(member))
    assert "Never used" in page.get(PAGE).text

    def me(secret):
        return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})

    assert (me(lost).status_code, me(secret).json()["name"]) == (401, "Õie")
    listed = page.get(PAGE).text
    assert ("Last used" in listed, "&lt;b&gt;Mine" in listed) == (True, True)
    assert "already a token of that name" in page.post(PAGE, form).text
    page.post(PAGE, {"revoke": Token.objects.get().pk})
    assert me(secret).json()["error"]["code"] == "signed_out"


def test_nobody_makes_or_revokes_anothers_token_or_deletes_their_program(page, db):
    theirs = tokens.make_program(User.objects.create_user("Rival"), "RivalBot")
    tokens.make(theirs, "theirs", ["play"])
    assert page.post(PAGE, {"account": theirs.pk, "name": "mine", "scopes": ["play"]}).status_code == 200
    page.post(PAGE, {"revoke": Token.objects.get().pk})
    page.post(PAGE, {"delete": theirs.pk})
    assert [token.name for token in Token.objects.all()] == ["theirs"]


def test_a_persons_token_cannot_have_the_scope_to_play(page, member):
    page.post(PAGE, {"account": member.pk, "name": "mine", "scopes": ["play"]})
    with pytest.raises(ValidationError, match="cannot play"):
        tokens.make(member, "mine", ["play"])
    assert not Token.objects.exists()


@pytest.mark.parametrize(
    ("name", "is_made"),
    [("AnaBot", True), ("🤖 Ana", True), ("AdminBot", False), ("Otto", False), ("õie", False)],
)
def test_a_program_may_say_that_it_is_one_but_not_pose_as_anyone(page, member, name, is_made):
    for _ in range(2):
        page.post(PAGE, {"program": name})
    assert [each.username for each in member.programs.all()] == [name] * is_made


def test_there_are_only_so_many_of_each(member):
    for number in range(tokens.MOST_TOKENS):
        tokens.make(member, str(number), ["read"])
    for number in range(tokens.MOST_PROGRAMS):
        tokens.make_program(member, f"Bot number {number}")
    for one_more in (lambda: tokens.make(member, "x", ["read"]), lambda: tokens.make_program(member, "Last")):
        with pytest.raises(ValidationError, match="up to"):
            one_more()


@pytest.mark.usefixtures("store")
@pytest.mark.parametrize("whose", ["its own ban", "its owner's ban", "its owner's deletion"])
def test_a_programs_token_stops_with(member, program, whose):
    caller = holding(program, "read")
    assert caller.get("/api/v1/me").json()["program"] is True
    if "deletion" in whose:
        delete_account(member)
    else:
        User.objects.filter(pk=(program if whose == "its own ban" else member).pk).update(
            banned_until=FOR_GOOD
        )
    assert caller.get("/api/v1/me").status_code == caller.get("/api/v1/matches").status_code == 401


def test_a_banned_program_cannot_be_swapped_for_a_new_one(page, member, program):
    User.objects.filter(pk=program.pk).update(banned_until=timezone.now() + timedelta(days=1))
    page.post(PAGE, {"delete": program.pk})
    page.post(PAGE, {"program": "AnaBot two"})
    assert list(member.programs.all()) == [program]


@pytest.mark.usefixtures("store")
def test_every_operation_that_is_not_for_everyone_names_a_scope_and_holds_a_token_to_it(member, client):
    document, checked = client.get("/api/v1/openapi.json").json(), 0
    lacking = {
        scope: holding(member, *(set(Token.Scope.values) - {scope, "play"})) for scope in Token.Scope.values
    }
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            assert method == "get" or "security" in operation
            for scope in operation.get("security", [{"token": []}])[0]["token"]:
                answer = getattr(lacking[scope], method)(path.replace("{id}", "1"))
                assert (answer.status_code, scope in answer.json()["error"]["message"]) == (403, True)
                checked += 1
    assert checked == 12


@pytest.mark.usefixtures("store")
def test_a_program_challenges_a_person_who_accepts_and_it_is_labelled_and_never_rated(
    member, program, client
):
    ana, oie = holding(program, "challenges"), holding(member, "challenges", "read")
    assert post(ana, "challenges", name="Õie", rated=True).status_code == 409
    sent = post(ana, "challenges", name="Õie", least_reaction=400).json()
    assert post(ana, f"challenges/{sent['id']}/accept").status_code == 403
    (seen,) = oie.get("/api/v1/challenges").json()
    assert (seen["name"], seen["program"], seen["incoming"]) == ("AnaBot", True, True)
    client.force_login(member)
    assert ">program<" in client.get("/challenges/cards.html").text
    code = post(oie, f"challenges/{sent['id']}/accept").json()["table"]
    assert (
        ana.get(f"/api/v1/challenges/{sent['id']}").json()["table"]
        == oie.get("/api/v1/me").json()["table"]
        == code
    )
    table, match = facade.load_table(code), Match.objects.get()
    assert ([seat.is_program for seat in table.seats], table.setup.least_reaction, match.rated) == (
        [True, False],
        400,
        False,
    )
    assert [seat["program"] for seat in oie.get(f"/api/v1/matches/{match.id}").json()["players"]] == [
        True,
        False,
    ]
    assert ">program<" in client.get("/players/AnaBot/").text


@pytest.mark.usefixtures("store")
def test_a_program_joins_only_a_tournament_that_admits_it_and_no_rated_one_does(member, program):
    organiser, ana = holding(member, "tournaments"), holding(program, "tournaments")
    terms = {"name": "Cup", "format": "arena"}
    assert post(organiser, "tournaments", **terms, rated=True, admits_programs=True).status_code == 422
    assert post(ana, "tournaments", **terms).status_code == 403
    closed, admitting = (
        post(organiser, "tournaments", **terms, admits_programs=each).json()["id"] for each in (False, True)
    )
    assert post(ana, f"tournaments/{closed}/join").status_code == 409
    assert [row["program"] for row in post(ana, f"tournaments/{admitting}/join").json()["standings"]] == [
        True
    ]


def test_the_download_and_the_admin_list_programs_and_tokens(member, program, admin_client):
    tokens.make(program, "laptop", ["play"])
    data = everything_about(member)
    assert (data["programs"][0]["username"], data["tokens"][0]["scopes"]) == ("AnaBot", ["play"])
    assert "AnaBot" in admin_client.get(f"/admin/accounts/user/{member.pk}/change/").text
    assert "Never used" in admin_client.get(f"/admin/accounts/user/{program.pk}/change/").text


def test_a_multipart_post_with_a_session_is_refused_as_any_unreadable_body_is(client, member):
    client.force_login(member)
    client.handler.enforce_csrf_checks = True
    client.cookies["csrftoken"] = "x" * 32
    answer = client.post("/api/v1/tables", {"length": "sprint"}, headers={"X-CSRFToken": "x" * 32})
    assert (answer.status_code, list(answer.json())) == (400, ["error"])
