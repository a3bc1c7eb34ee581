from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import Mail, User
from accounts.personal_data import everything_about

from .conftest import PASSWORD, latest_link, sign_up

pytestmark = pytest.mark.django_db


def resets(address):
    """Whose password this address is sent a link for."""
    before = list(Mail.objects.values_list("pk", flat=True))
    Client().post("/accounts/password/reset/", {"email": address})
    return [letter.user.username for letter in Mail.objects.exclude(pk__in=before).order_by("pk")]


def manage(client, action, address=""):
    return client.post("/accounts/email/", {f"action_{action}": "", "email": address}, follow=True)


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_an_address_given_at_sign_up_resets_nothing_until_it_is_confirmed(client):
    sign_up(client, "Mia", email="Mia@example.org")
    link = latest_link()
    assert "Until you confirm" in client.get("/accounts/").text
    assert everything_about(get_user(client))["email_addresses"][0]["verified"] is False
    Client().get(link)
    assert resets("mia@example.org") == []
    for _ in range(2):
        assert "Address confirmed" in Client().post(link, follow=True).text
    assert resets("MIA@example.org") == ["Mia"]


def test_nobody_is_kept_from_an_address_by_another_account(member):
    sign_up(Client(), "Squatter", email=member.email)
    sign_up(Client(), "Child", email=member.email)
    Client().post(latest_link())
    assert resets(member.email) == ["Õie", "Child"]


def test_a_new_address_replaces_the_old_one_when_it_is_confirmed(owner):
    manage(owner, "add", "typo@example.org")
    mistyped = latest_link()
    assert "Not confirmed" in manage(owner, "add", "new@example.org").text
    link = latest_link()
    assert "no longer works" in Client().post(mistyped).text
    assert (resets("oie@example.org"), resets("new@example.org")) == (["Õie"], [])
    old_reset = latest_link()
    owner.post(link)
    assert (resets("oie@example.org"), resets("new@example.org")) == ([], ["Õie"])
    assert "no longer works" in Client().get(old_reset, follow=True).text


def test_a_removed_address_resets_nothing(owner):
    assert "your address already" in manage(owner, "add", "OIE@example.org").text
    manage(owner, "remove", "oie@example.org")
    assert resets("oie@example.org") == []


def test_an_address_is_added_once_the_password_has_been_typed(client, member):
    client.force_login(member)
    asked = client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"}).url
    assert not Mail.objects.exists()
    assert "on its way to new@example.org" in client.post(asked, {"password": PASSWORD}, follow=True).text


def test_a_mailbox_cannot_be_flooded_with_links(owner):
    manage(owner, "add", "new@example.org")
    pages = [manage(owner, "send") for _ in range(5)]
    assert (Mail.objects.count(), "Too many links" in pages[-1].text) == (5, True)
    for number in range(8):
        sign_up(Client(), f"Pest {number}", email="new@example.org")
    assert Mail.objects.count() == 10


def test_a_confirmation_link_carries_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://slap.example.org"
    sign_up(client, "Mia", email="mia@example.org")
    assert "https://slap.example.org/accounts/confirm-email/" in Mail.objects.get().body


def test_a_superusers_address_works_in_any_case_and_mail_goes_to_their_spelling():
    call_command("createsuperuser", interactive=False, username="Ann", email="Ann.Lee@example.org")
    assert resets("Ann.Lee@example.org") == resets("ann.lee@example.org") == ["Ann"]
    assert {letter.address for letter in Mail.objects.all()} == {"Ann.Lee@example.org"}


def test_addresses_stored_before_they_were_confirmed_keep_working(member):
    late = User.objects.create_user("Late")
    stored = [(member, member.email), (member, "shared@example.org"), (late, "shared@example.org")]
    EmailAddress.objects.bulk_create(EmailAddress(user=user, email=email) for user, email in stored)
    migration = import_module("accounts.migrations.0003_keep_stored_addresses")
    migration.keep_addresses(apps, SimpleNamespace(connection=connection))
    assert (resets(member.email), resets("shared@example.org")) == (["Õie"], ["Õie", "Late"])


@pytest.mark.parametrize("backend", ["console", "smtp"])
def test_the_pages_say_so_when_no_mail_can_be_sent(client, settings, backend):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    pages = [client.get(f"/accounts/{page}/") for page in ("signup", "password/reset", "password/reset/done")]
    pages.append(client.get(sign_up(client, "Mia", email="mia@example.org", next="/accounts/").url))
    pages.append(client.get("/accounts/email/"))
    assert {"sends no e-mail" in page.text for page in pages} == {backend == "console"}
    assert any("on its way" in page.text for page in pages) == (backend == "smtp")
