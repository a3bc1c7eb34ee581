from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from django.test import Client
from django.utils import translation

from accounts import guests, names
from accounts.models import User

from .conftest import PASSWORD, sign_in, sign_up

pytestmark = pytest.mark.django_db

ALIKE = [
    ("Paula", "Pаula"),
    ("Paula", "раula"),
    ("Paula", "pauIa"),
    ("Paula", "Pau1a"),
    ("Paula", "Paula."),
    ("Paula", "PᎪULA"),
    ("Bob", "B0b"),
    ("Tom", "Torn"),
    ("Kate", "Кате"),
    ("Anna", "ΑΝΝΑ"),
    ("Ivan", "іvan"),
    ("Õie", "О̃ie"),
    ("Вера", "Bepa"),
    ("O'Neil", "OʼNeil"),
    ("هلا", "ھلا"),
    ("力", "カ"),
]


def from_an_earlier_release(*usernames):
    made = [User(username=name, name_key=names.key(name)) for name in usernames]
    for user in made:
        user.set_password(PASSWORD)
    User.objects.bulk_create(made)
    fill = import_module("accounts.migrations.0005_looks_of_names").fill_looks
    fill(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize(("first", "second"), ALIKE + [pair[::-1] for pair in ALIKE])
def test_no_new_name_passes_for_another_players(first, second):
    User.objects.create_user(first)
    with pytest.raises(ValidationError):
        names.free_name(second, asker=None)
    with pytest.raises(IntegrityError):
        User.objects.create_user(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ella", "Elia"), ("Mari", "Märi"), ("Maria", "Мария"), ("Ann", "Ann 2"), ("李", "季")],
)
def test_names_that_a_reader_can_tell_apart_are_both_free(first, second):
    User.objects.create_user(first)
    assert names.free_name(second, asker=None) == second


def test_the_forms_say_why_a_look_alike_is_refused(client, guest):
    User.objects.create_user("Paula")
    assert "looks too much like" in sign_up(Client(), "Pаula").text
    assert "looks too much like" in client.post("/accounts/name/", {"username": "Pаula"}).json()["error"]


@pytest.mark.parametrize("name", ["Ꭺdmin", "Adrnin", "ꓜap"])
def test_a_title_or_a_bots_name_is_reserved_in_any_script(name):
    assert names.poses(name, settings.RESERVED_NAMES)


def test_existing_names_stay_and_each_signs_in_its_own_player():
    existing = ("Paula", "Pаula", "Kır", "Kir")
    from_an_earlier_release(*existing)
    for name in existing:
        client = Client()
        sign_in(client, name)
        user = get_user(client)
        assert user.username == names.free_name(name, asker=user) == name
        user.full_clean()
        user.save()
    User.objects.named("Paula").delete()
    with pytest.raises(ValidationError):
        names.free_name("Paulа", asker=None)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Işık", "IŞIK"),
        ("IŞIK", "ışık"),
        ("İpek", "ipek"),
        ("ipek", "İPEK"),
        ("Μαρία", "ΜΑΡΙΑ"),
        ("ΝΙΚΟΣ", "Νίκος"),
        ("Straße", "STRASSE"),
        ("Мария", "мАРИЯ"),
        ("O'Neil", "o’neil"),
        ("O’Neil", "O'NEIL"),
    ],
)
def test_signing_in_works_in_any_case_of_any_language(client, name, typed):
    assert sign_up(Client(), name).status_code == 302
    sign_in(client, typed)
    assert get_user(client) == User.objects.get()


def test_a_look_alike_signs_nobody_in(client, member):
    sign_in(client, "Õiе")
    assert get_user(client).is_anonymous


def test_a_guest_is_named_in_their_own_language(client):
    name = client.post("/accounts/guest/", headers={"Accept-Language": "et"}).json()["name"]
    assert not set(name.split()) & set(guests._MOODS.split())


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_guests_name_keeps_to_the_rules(language):
    with translation.override(language):
        moods, animals = (translation.gettext(words).split() for words in (guests._MOODS, guests._ANIMALS))
    for word in moods + animals:
        names.validate_spelling(word)
        assert len(word) <= 9
        assert not names.poses(f"{word} 2", settings.RESERVED_NAMES)
