import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, button, fits_sideways
from tests.harness.sites import embedded_site


@pytest.fixture
def site(tmp_path):
    with embedded_site(tmp_path) as running:
        yield running


def test_an_operator_sets_the_site_up_on_a_phone_with_no_shell(site, new_page):
    site.processes["web1"].wait_for("There is no admin yet")
    page = new_page(PHONE)
    page.goto(re.search(r"/accounts/setup/\S+", site.processes["web1"].log())[0])
    for label, text in (("Name", "Head"), ("Password", PASSWORD), ("Password again", PASSWORD)):
        page.get_by_label(label, exact=True).fill(text)
    button(page, "Make the account").click()
    expect(page.get_by_text("They reach the site from this browser.")).to_be_visible()
    assert fits_sideways(page)

    page.get_by_role("link", name="Say how players can reach you.").click()
    page.get_by_label("Logo").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": bytes(2**21)}
    )
    expect(page.get_by_label("Logo")).to_have_value("")
    page.get_by_label("Contact").fill("head@example.org")
    page.get_by_label("Guests can play").uncheck()
    assert fits_sideways(page)
    button(page, "Save").click()
    expect(page.get_by_text("The site's settings are saved.")).to_be_visible()

    page.goto("/")
    button(page, "Create a table").click()
    page.wait_for_url("**/t/*/")
    visitor = new_page(PHONE)
    visitor.goto(page.url)
    visitor.wait_for_url("**/accounts/login/?next=*")
    expect(visitor.get_by_role("link", name="head@example.org")).to_be_visible()

    page.route_web_socket("**/ws/me/", lambda socket: socket.close())
    page.goto("/admin/")
    expect(page.get_by_text("Pages reach the site but sockets do not")).to_be_visible()
