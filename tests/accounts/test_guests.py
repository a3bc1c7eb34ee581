import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client

from accounts import guests, names
from accounts.models import User

from .conftest import latest_link, sign_in, sign_up

pytestmark = pytest.mark.django_db


def test_a_visitor_becomes_a_guest_once(client, guest):
    assert client.post("/accounts/guest/").json() == {
        "player": str(guest.pk),
        "name": guest.username,
        "guest": True,
    }
    assert not guest.has_usable_password()


def test_looking_makes_no_guest(client):
    assert client.get("/accounts/guest/").status_code == 405
    assert not User.objects.exists()


def test_guests_who_draw_the_same_name_are_told_apart(monkeypatch):
    monkeypatch.setattr(guests, "_MOODS", "Bold")
    monkeypatch.setattr(guests, "_ANIMALS", "Fox")
    drawn = {Client().post("/accounts/guest/").json()["name"] for _ in range(12)}
    assert len(drawn) == 12
    assert not any(names.poses(name, settings.RESERVED_NAMES) for name in drawn)


def test_a_page_from_before_becoming_a_guest_still_posts():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/accounts/login/").cookies["csrftoken"].value
    for _ in range(2):
        assert client.post("/accounts/guest/", {"csrfmiddlewaretoken": token}).status_code == 200


def test_an_address_cannot_make_guests_without_end(settings):
    settings.ACCOUNT_RATE_LIMITS = {"guest": "2/m/ip"}
    assert [Client().post("/accounts/guest/").status_code for _ in range(3)] == [200, 200, 429]


def test_a_guest_changes_their_name(client, guest):
    assert client.post("/accounts/name/", {"username": " Mia  K "}).json()["name"] == "Mia K"
    client.post("/accounts/", {"username": "mia k"})
    assert get_user(client).username == "mia k"


@pytest.mark.parametrize("name", ["", "õie", "Pip", "<i>", "x" * 99])
def test_a_refused_name_changes_nothing(client, guest, member, name):
    answer = client.post("/accounts/name/", {"username": name})
    assert answer.status_code == 400
    assert answer.json()["error"]
    assert get_user(client).username == guest.username


def test_only_a_guest_can_change_their_name(client, member):
    assert client.post("/accounts/name/", {"username": "Mia"}).status_code == 403
    client.force_login(member)
    assert client.post("/accounts/name/", {"username": "Mia"}).status_code == 403


@pytest.mark.parametrize("keeps_name", [True, False])
def test_a_guest_who_signs_up_stays_the_same_user(client, guest, keeps_name):
    name = guest.username if keeps_name else "Mia"
    sign_up(client, name)
    user = get_user(client)
    assert (user.pk, user.username, user.is_guest) == (guest.pk, name, False)
    assert sign_in(Client(), name).status_code == 302


def test_a_guest_can_sign_in_to_an_account(client, guest, member):
    sign_in(client, "Õie")
    assert get_user(client) == member


@pytest.mark.parametrize("page", ["email", "password/set", "password/change"])
def test_a_guest_gets_a_password_or_an_email_only_by_signing_up(client, guest, page):
    assert client.post(f"/accounts/{page}/").url == "/accounts/signup/"


def test_the_sign_up_form_remembers_a_guests_name(client, guest):
    client.post("/accounts/name/", {"username": "Mia K"})
    assert 'value="Mia K"' in client.get("/accounts/signup/").text


def test_a_guest_stays_one_through_any_link_until_a_new_password_is_set(client, guest, member):
    sign_up(Client(), "Mia", email="mia@example.org")
    confirmation = latest_link()
    assert "Address confirmed" in client.post(confirmation, follow=True).text
    client.post("/accounts/password/reset/", {"email": member.email})
    form = client.get(latest_link()).url
    for page in (confirmation, form, "/accounts/confirm-email/x/", "/accounts/password/reset/key/1-x/"):
        assert client.get(page).status_code == 200
    client.post(form, {"password1": "short", "password2": "short"})
    assert get_user(client) == guest
    client.post(form, {"password1": "nine-of-clubs", "password2": "nine-of-clubs"})
    assert (get_user(client), client.session["former_guest"]) == (member, guest.pk)
