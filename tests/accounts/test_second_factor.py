import base64
import hmac
import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user

from accounts.models import Mail, User
from accounts.tasks import send_mail

from .conftest import PASSWORD, latest_link, sign_in


def code_for(secret, steps_ahead=0):
    """What an authenticator app shows, by RFC 6238."""
    step = int(time.time()) // 30 + steps_ahead
    digest = hmac.digest(base64.b32decode(secret), step.to_bytes(8), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4]) & 0x7FFFFFFF) % 1_000_000:06}"


@pytest.fixture
def secret(client, member):
    """The member, who is staff, has turned TOTP on and signed out."""
    member.is_staff = True
    member.save()
    sign_in(client, "Õie")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    key = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.recovery_codes = client.post(
        "/accounts/2fa/totp/activate/", {"code": code_for(key)}, follow=True
    ).context["unused_codes"]
    client.logout()
    return key


def test_the_password_alone_does_not_open_the_admin(client, member, secret):
    assert sign_in(client, "Õie", next="/admin/").url == "/accounts/2fa/authenticate/"
    assert client.get("/admin/").status_code == 302
    client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, steps_ahead=9)})
    assert get_user(client).is_anonymous
    assert client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, 1)}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_a_recovery_code_works_once(client, secret):
    for works in (True, False):
        sign_in(client, "Õie")
        client.post("/accounts/2fa/authenticate/", {"code": client.recovery_codes[0]})
        assert get_user(client).is_authenticated == works
        client.logout()


def test_guessing_codes_is_cut_short(client, secret):
    sign_in(client, "Õie")
    for _ in range(10):
        client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, steps_ahead=9)})
    client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, 1)})
    assert get_user(client).is_anonymous


def test_resetting_the_password_does_not_get_round_it(client, secret, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "oie@example.org"})
    send_mail()
    (link,) = [word for word in mailoutbox[-1].body.split() if "/reset/key/" in word]
    answer = client.post(client.get(link).url, {"password1": "nine-of-clubs", "password2": "nine-of-clubs"})
    assert answer.url == "/accounts/2fa/authenticate/"
    assert get_user(client).is_anonymous


def test_it_can_be_turned_off_after_confirming_the_password(client, member, secret):
    client.force_login(member)
    assert "reauthenticate" in client.get("/accounts/2fa/totp/deactivate/").url
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/2fa/totp/deactivate/")
    assert not Authenticator.objects.exists()


def test_a_guest_is_sent_to_sign_up(client, guest):
    assert client.get("/accounts/2fa/totp/activate/").url == "/accounts/signup/"


def test_a_guest_is_asked_for_the_code_and_stays_a_guest_until_it_is_right(client, member, secret, guest):
    asked = client.get(sign_in(client, "Õie", next="/rules/").url)
    assert "One more step" in asked.text
    assert guest.username in asked.text
    client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, steps_ahead=9)})
    assert get_user(client) == guest
    assert client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, 1)}).url == "/rules/"
    assert (get_user(client), client.session["former_guest"]) == (member, guest.pk)


@pytest.mark.parametrize("who", ["guest", "owner", "other"])
def test_a_reset_leads_to_the_code_whoever_was_signed_in(client, member, secret, who):
    other = User.objects.create_user("Other", is_guest=who == "guest")
    client.force_login(member if who == "owner" else other)
    client.post("/accounts/password/reset/", {"email": member.email})
    form = client.get(latest_link()).url
    asked = client.post(form, {"password1": "nine-of-clubs", "password2": "nine-of-clubs"}, follow=True)
    assert "One more step" in asked.text
    client.post("/accounts/2fa/authenticate/", {"code": code_for(secret, 1)})
    assert get_user(client) == member


def test_the_key_that_was_scanned_survives_a_reload_but_not_being_turned_off(client, member):
    client.force_login(member)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = "/accounts/2fa/totp/activate/"
    scanned = client.get(page).context["form"].secret
    assert scanned in client.get(page).text
    assert client.post(page, {"code": code_for(scanned)}).url == "/accounts/2fa/recovery-codes/"
    assert client.get(page).url == "/accounts/2fa/"
    for _ in range(2):
        assert client.post("/accounts/2fa/totp/deactivate/").url == "/accounts/2fa/"
    assert scanned not in client.get(page).text


@pytest.mark.parametrize("way", ["reauthenticate/code", "2fa/reauthenticate"])
def test_no_code_stands_in_for_the_password(client, member, secret, way):
    EmailAddress.objects.create(user=member, email=member.email, verified=True, primary=True)
    client.force_login(member)
    assert way not in client.get("/accounts/delete/", follow=True).text
    client.post(f"/accounts/{way}/", {"email": member.email, "code": code_for(secret, 1)})
    assert client.post("/accounts/delete/").url.startswith("/accounts/reauthenticate/?")
    assert not Mail.objects.exists()
