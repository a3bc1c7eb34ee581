from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.signals import shut_out
from accounts.tasks import send_mail

from .conftest import PASSWORD, sign_in, sign_up

NEW = {"password1": "nine-of-clubs", "password2": "nine-of-clubs"}


@pytest.fixture
def shut_out_by(django_capture_on_commit_callbacks):
    """Who is shut out by an action, once it is committed and not before."""
    heard = []

    def listen(user_id, **_):
        heard.append(user_id)

    def run(action):
        with django_capture_on_commit_callbacks(execute=True):
            action()
            assert not heard
        return heard

    shut_out.connect(listen)
    yield run
    shut_out.disconnect(listen)


@pytest.mark.parametrize(
    "change",
    [
        lambda user: user.set_password("nine-of-clubs"),
        lambda user: user.set_unusable_password(),
        lambda user: setattr(user, "is_active", False),
        lambda user: setattr(user, "banned_until", timezone.now() + timedelta(days=1)),
    ],
)
def test_losing_access_shuts_the_user_out(member, shut_out_by, change):
    change(member)
    assert shut_out_by(member.save) == [member.pk]


def test_being_deleted_shuts_the_user_out(member, shut_out_by):
    number = member.pk
    assert shut_out_by(member.delete) == [number]


def test_changing_the_password_signs_out_only_the_other_browsers(client, member, shut_out_by):
    other = Client()
    for browser in (client, other):
        sign_in(browser, "Õie")
    form = {"oldpassword": PASSWORD} | NEW
    assert shut_out_by(lambda: client.post("/accounts/password/change/", form)) == [member.pk]
    assert (get_user(client), get_user(other).is_anonymous) == (member, True)


def test_a_reset_link_sets_a_new_password_once(client, member, mailoutbox, shut_out_by):
    client.post("/accounts/password/reset/", {"email": "OIE@example.org"})
    send_mail()
    (link,) = [word for word in mailoutbox[0].body.split() if "/reset/key/" in word]
    assert shut_out_by(lambda: client.post(client.get(link).url, NEW)) == [member.pk]
    assert get_user(client).check_password("nine-of-clubs")
    assert Client().get(link, follow=True).context["token_fail"]


def test_signing_up_as_a_guest_shuts_nobody_out(client, guest, shut_out_by):
    assert shut_out_by(lambda: sign_up(client, "Mia")) == []
    assert not User.objects.get().is_guest


def test_a_stronger_hash_of_the_same_password_shuts_nobody_out(client, member, shut_out_by, settings):
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    assert shut_out_by(lambda: sign_in(client, "Õie")) == []
    assert User.objects.get().password.startswith("scrypt")
