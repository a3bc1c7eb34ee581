import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from accounts.tasks import send_mail

from .conftest import latest_link, sign_in, sign_up

pytestmark = pytest.mark.django_db


def test_signing_up_needs_no_email_and_goes_on_to_the_next_page(client):
    assert sign_up(client, "Мария", next="/queue/").url == "/queue/"
    assert get_user(client).username == "Мария"


@pytest.mark.parametrize(
    ("name", "why"), [("õIE", "already has"), ("Rook", "mistaken for a bot"), ("a/b", "these signs")]
)
def test_a_refused_name_is_explained(client, member, name, why):
    assert why in sign_up(client, name).text
    assert User.objects.count() == 1


def test_a_name_taken_at_the_last_moment_is_explained(client, monkeypatch, transactional_db):
    hash_password = User.set_password

    def overtaken(user, password):
        User.objects.create(username="MIA")
        hash_password(user, password)

    monkeypatch.setattr(User, "set_password", overtaken)
    assert "already has" in sign_up(client, "Mia").text


def test_any_spelling_of_the_name_signs_in(client, member):
    sign_in(client, "o\u0303IE")
    assert get_user(client) == member


def test_every_spelling_shares_one_limit_on_wrong_passwords(client, member):
    for _ in range(10):
        sign_in(client, "Õｉｅ", "wrong")
    assert "Too many failed" in sign_in(client, "Õie").text


def test_a_classroom_behind_one_address_gets_in():
    for number in range(40):
        assert Client().post("/accounts/guest/").status_code == 200
        assert sign_up(Client(), f"pupil{number}").status_code == 302
        assert sign_in(Client(), f"pupil{number}", "mistyped").status_code == 200
        assert sign_in(Client(), f"pupil{number}").status_code == 302


def test_someone_with_an_account_skips_the_forms(client, member):
    client.force_login(member)
    assert client.get("/accounts/signup/?next=/queue/").url == "/queue/"
    assert client.get("/accounts/login/?next=https://example.org/").url == "/"


def test_signing_out_takes_a_post(client, member):
    client.force_login(member)
    client.get("/accounts/logout/")
    assert get_user(client) == member
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_an_email_address_lets_a_password_be_reset(client, mailoutbox):
    sign_up(Client(), "Mia", email="mia@example.org")
    Client().post(latest_link())
    client.post("/accounts/password/reset/", {"email": "mia@example.org"})
    send_mail()
    form = client.get(re.search(r"http://\S+/key/\S+", mailoutbox[-1].body)[0]).url
    client.post(form, {"password1": "queen-of-clubs", "password2": "queen-of-clubs"})
    assert sign_in(Client(), "Mia", "queen-of-clubs").status_code == 302


def test_a_reset_link_carries_the_public_address(client, member, mailoutbox, settings):
    settings.PUBLIC_URL = "https://slap.example.org"
    client.post("/accounts/password/reset/", {"email": member.email})
    send_mail()
    assert "https://slap.example.org/accounts/password/reset/key/" in mailoutbox[0].body
