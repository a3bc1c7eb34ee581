import copy
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.contrib.auth import get_user
from django.core.cache.backends.locmem import LocMemCache
from django.test import Client

from accounts.models import Mail, User
from tests.harness.process import PATIENCE

from .conftest import PASSWORD, latest_link

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "Mia", "password1": PASSWORD, "password2": PASSWORD, "email": "mia@example.org"}
NEW_PASSWORD = {"password1": "nine-of-clubs", "password2": "nine-of-clubs"}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def filled(browser, path, fields):
    """A function that sends this showing of the form, from any browser."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    body = urlencode({"csrfmiddlewaretoken": token} | fields)
    return lambda sender: sender.post(path, body, "application/x-www-form-urlencoded")


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = copy.deepcopy(browser.cookies)
    return twin


def double_tap(browser, path, fields):
    """The browser drops the first answer, and its cookies."""
    send = filled(browser, path, fields)
    first, second = send(twin_of(browser)), send(browser)
    assert (second.status_code, second.url) == (302, first.url)


@pytest.mark.parametrize("is_guest", [False, True])
def test_signing_up_twice_makes_one_account_and_signs_it_in(browser, is_guest):
    if is_guest:
        browser.force_login(User.objects.create_user("Bold Fox", is_guest=True))
    double_tap(browser, "/accounts/signup/", SIGN_UP)
    assert (get_user(browser), Mail.objects.count()) == (User.objects.get(is_guest=False), 1)


def test_a_second_tap_waits_for_the_first_to_finish(browser, monkeypatch, transactional_db):
    hashing, second_is_waiting = threading.Event(), threading.Event()
    set_password, add = User.set_password, LocMemCache.add

    def slowly(user, password):
        hashing.set()
        assert second_is_waiting.wait(PATIENCE)
        set_password(user, password)

    def noting(self, key, *rest, **more):
        is_added = add(self, key, *rest, **more)
        if key.startswith("form:") and not is_added:
            second_is_waiting.set()
        return is_added

    monkeypatch.setattr(User, "set_password", slowly)
    monkeypatch.setattr(LocMemCache, "add", noting)
    send = filled(browser, "/accounts/signup/", SIGN_UP)
    with ThreadPoolExecutor() as threads:
        threads.submit(send, twin_of(browser))
        assert hashing.wait(PATIENCE)
        assert send(browser).status_code == 302
    assert get_user(browser).username == "Mia"


def test_a_browser_that_took_the_first_answer_is_sent_on_and_no_other_gets_its_session(browser):
    send = filled(browser, "/accounts/signup/", SIGN_UP)
    assert send(browser).url == send(browser).url == "/"
    assert get_user(browser).username == "Mia"
    stranger = Client(enforce_csrf_checks=True)
    stranger.get("/accounts/login/")
    assert (send(stranger).status_code, get_user(stranger).is_anonymous) == (403, True)


def test_a_password_is_changed_once(browser, member):
    browser.force_login(member)
    double_tap(browser, "/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_PASSWORD)
    assert get_user(browser).check_password("nine-of-clubs")


def test_a_reset_is_mailed_once_and_its_link_survives_a_double_tap(browser, member):
    double_tap(browser, "/accounts/password/reset/", {"email": member.email})
    double_tap(browser, browser.get(latest_link()).url, NEW_PASSWORD)
    assert (get_user(browser), Mail.objects.count()) == (member, 1)


def test_a_refused_form_is_judged_afresh(browser):
    holder = User.objects.create_user("Mia")
    send = filled(browser, "/accounts/signup/", SIGN_UP)
    assert "already has" in send(browser).text
    holder.delete()
    assert send(browser).status_code == 302
