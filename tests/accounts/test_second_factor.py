import base64
import hmac
import time

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user

from .conftest import PASSWORD, sign_in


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
