import pytest
from django.contrib.auth import get_user

from accounts.models import User
from tests.harness.sites import Site

from .conftest import PASSWORD, sign_in


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin", password=PASSWORD)


def test_the_admin_signs_in_like_everyone_else(client, admin):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/accounts/login/?next=/admin/"
    client.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    assert get_user(client).is_anonymous
    assert client.get(sign_in(client, "admin", next="/admin/").url).status_code == 200


def test_a_guest_is_asked_to_sign_in_and_a_player_is_turned_away(client, guest, member):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
    client.force_login(member)
    assert client.get("/admin/", follow=True).status_code == 403


def test_an_admin_finds_a_user_in_any_case(client, admin, member):
    client.force_login(admin)
    assert list(client.get("/admin/accounts/user/", {"q": "õIE"}).context["cl"].result_list) == [member]


def test_an_admin_adds_a_user_but_cannot_give_a_name_twice(client, admin, member):
    client.force_login(admin)
    fields = {"username": "Mia", "password1": PASSWORD, "password2": PASSWORD}
    assert client.get(client.post("/admin/accounts/user/add/", fields).url).status_code == 200
    assert User.objects.named("mia").get().check_password(PASSWORD)
    assert "already" in client.post("/admin/accounts/user/add/", fields | {"username": "õie"}).text
    assert User.objects.count() == 3


def test_createsuperuser_works_on_a_fresh_install_without_an_email(tmp_path):
    site = Site(tmp_path)
    command = ("createsuperuser", "--noinput", "--username")
    assert "created" in site.ers(*command, "admin", DJANGO_SUPERUSER_PASSWORD=PASSWORD).stdout
    assert "already taken" in site.ers(*command, "ADMIN", check=False).stderr
