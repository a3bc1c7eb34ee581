import pytest
from django.template.loader import render_to_string
from django.test import Client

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
