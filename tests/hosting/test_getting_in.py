import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts import first_run, tokens
from accounts.models import User
from tests.accounts.conftest import PASSWORD, sign_up

from .conftest import PAGE, filled_in


def joins(client, name):
    sign_up(client, name)
    return User.objects.filter(username=name, is_guest=False).exists()


def test_closed_lets_nobody_sign_up(save):
    save(sign_up="closed")
    assert not joins(Client(), "Ada")
    assert "/accounts/signup/" not in Client().get("/").text


def test_an_invitation_works_until_it_is_replaced(save, owner):
    save(sign_up="invitation")
    link = re.search(r"/accounts/invitation/\w+/", owner.get(PAGE).text)[0]
    ada, bo = Client(), Client()
    assert "you need an invitation link" in ada.get("/accounts/signup/").text
    assert not joins(ada, "Ada")
    assert [each.get(link).url for each in (ada, bo)] == ["/accounts/signup/"] * 2
    assert joins(ada, "Ada")
    old_tab = filled_in(owner)
    save(name="Club")
    save(old_tab, renew="on")
    assert not joins(bo, "Bo")
    assert bo.get(link).status_code == 404


def test_with_guests_off_anyone_looks_only_members_play_and_an_old_guest_can_still_join(save, owner):
    guest = Client()
    number = guest.post("/accounts/guest/").json()["player"]
    save(has_guests=None)
    for outsider in (Client(), guest):
        assert outsider.get("/rules/").status_code == 200
        for path in ("/play/bot/", "/tables/new/", "/daily/", "/accounts/guest/"):
            answer = outsider.post(path, headers={"Referer": "http://testserver/bots/"})
            assert answer.url == "/accounts/login/?next=%2Fbots%2F"
        assert outsider.post("/api/v1/tables", {}, "application/json").status_code == 401
    assert owner.post("/tables/new/").url.startswith("/t/")
    assert guest.post("/accounts/export/").status_code == 200
    assert joins(guest, "Ada")
    assert (User.objects.get(pk=number).username, User.objects.count()) == ("Ada", 2)


def test_a_private_sites_api_takes_a_members_token_and_no_other(save, admin_user):
    secret = tokens.make(admin_user, "Script", ["read"])
    save(is_private="on")
    for path in ("/api/v1/matches", "/api/v1/openapi.json", "/api/v1/"):
        answers = [
            Client().get(path, headers={"Authorization": f"Bearer {each}"}) for each in (secret, "wrong", "")
        ]
        assert [each.status_code for each in answers] == [200, 401, 401]


OWNER = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}


@pytest.mark.django_db
def test_the_first_runs_link_makes_one_superuser_and_no_more(client):
    link = first_run.path()
    assert client.post(link[:-2] + "/", OWNER).status_code == 404
    assert "too short" in client.post(link, OWNER | {"password1": "x", "password2": "x"}).text
    assert client.post(link, OWNER).url == "/admin/"
    assert client.get(PAGE).status_code == 200
    assert Client().post(link, OWNER | {"username": "Eve"}).status_code == 404
    assert (User.objects.get().is_superuser, first_run.path()) == (True, None)


@pytest.mark.django_db
def test_the_first_runs_link_grows_old(client, monkeypatch):
    monkeypatch.setattr(first_run, "LIFETIME", timedelta(seconds=-1))
    assert client.get(first_run.path()).status_code == 404
