import os
import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils.html import strip_tags

from tests.access.routes import ACCOUNT

from .conftest import PASSWORD, sign_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("page", ["", "email/", "password/change/", "password/reset/", "logout/", "2fa/"])
def test_allauths_pages_are_dressed_like_the_rest_within_the_csp(client, member, page):
    client.force_login(member)
    html = client.get(f"/accounts/{page}").text
    assert 'class="button' in html.partition("<main")[2].partition("</main>")[0]
    assert " style=" not in html


def test_an_expired_form_is_explained():
    answer = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert answer.status_code == 403
    assert "That form had expired" in answer.text


def test_the_page_for_a_server_error_needs_no_request():
    assert "Something went wrong" in render_to_string("500.html")


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_no_page_is_allauths_own(client, member, is_signed_in):
    if is_signed_in:
        client.force_login(member)
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    pages = [client.get(route.path.format(suspect=1), follow=True) for route in ACCOUNT]
    pages.append(sign_in(Client(), "Õie", "wrong"))
    for page in pages:
        assert not [
            each.name for each in page.templates if f"{os.sep}allauth{os.sep}templates" in each.origin.name
        ]
        words = strip_tags(page.text).replace("Tokens and programs", "")
        is_about_tokens = page.request["PATH_INFO"] == "/accounts/tokens/"
        assert not re.search(
            "username|email|contact us" + "|token" * (not is_about_tokens), words, re.IGNORECASE
        )


def test_the_header_and_the_account_page_lead_to_your_profile(client, member):
    client.force_login(member)
    header, _, page = client.get("/accounts/").text.partition("<main")
    assert all('href="/players/%C3%95ie/"' in part for part in (header, page))
    assert 'href="/players/%C3%95ie/" aria-current' in client.get("/players/Õie/").text
