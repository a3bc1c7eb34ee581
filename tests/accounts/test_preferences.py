import json
from itertools import product

import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User

from .conftest import sign_in


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active on the thread."""
    yield
    translation.deactivate()


def prefer(client, body):
    return client.post("/accounts/preferences/", body, content_type="application/json")


def test_choices_add_up_and_reach_another_browser(client, member):
    client.force_login(member)
    prefer(client, {"sound": False, "flipKey": "J"})
    prefer(client, {"flipKey": "<"})
    elsewhere = Client()
    elsewhere.force_login(member)
    embedded = elsewhere.get("/accounts/").text.partition('id="account-preferences"')[2]
    assert json.loads(embedded.partition(">")[2].partition("<")[0]) == {"sound": False, "flipKey": "<"}


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"a": "\xff"}',
        {"sound": {}},
        {"sound": None},
        {"flipKey": "\0"},
        {"flipKey": "x" * 33},
        {"no spaces": True},
        dict.fromkeys(map("".join, product("abcdefg", repeat=2)), True),
    ],
)
def test_anything_but_a_few_short_values_is_refused(client, member, body):
    client.force_login(member)
    assert prefer(client, body).status_code == 400
    assert User.objects.get().preferences == {}


def test_a_visitor_has_nowhere_to_keep_them(client, db):
    assert prefer(client, {"sound": False}).status_code == 403


def test_the_language_follows_the_account_to_a_browser_that_is_already_signed_in(client, member):
    elsewhere = Client()
    for browser in (client, elsewhere):
        browser.force_login(member)
    for chooser, follower, language in ((client, elsewhere, "et"), (elsewhere, client, "en")):
        chooser.post("/i18n/setlang/", {"language": language})
        assert f'<html lang="{language}"' in follower.get("/accounts/").text


def test_an_account_takes_over_the_language_chosen_before_signing_in(client, member):
    client.post("/i18n/setlang/", {"language": "et"})
    client.get(sign_in(client, "Õie", next="/accounts/").url)
    assert User.objects.get().language == "et"
