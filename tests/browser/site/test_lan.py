"""A home network, on loopback: a name that is not localhost gets none of what browsers keep for HTTPS."""

import io

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.pages import PHONE, button
from tests.harness import browsers, programs
from tests.harness.process import free_port
from tests.harness.sites import embedded_site

NAME = "slap.test"
HTTPS_ONLY = (
    "[isSecureContext, navigator.clipboard, navigator.share, navigator.wakeLock].filter(Boolean).length"
)


@pytest.fixture(scope="module")
def browser(browser):
    flags = [*browsers.UNPAINTED, "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    with browser.browser_type.launch(executable_path=programs.lightest_chromium(), args=flags) as mapped:
        yield mapped


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    port = free_port()
    settings = {"PORT": port, "ERS_PUBLIC_URL": f"http://{NAME}:{port}", "ERS_COUNTDOWN_MS": 200}
    with embedded_site(tmp_path_factory.mktemp("lan"), **settings) as running:
        yield running


def test_a_phone_follows_the_hosts_link_over_plain_http_and_plays(site, visit):
    host = visit()
    button(host, "Create a table").click()
    link = host.get_by_label("Link to this table", exact=True).input_value()
    assert link == host.url.replace("127.0.0.1", NAME)
    square = io.BytesIO()
    segno.make_qr(link).save(square, kind="svg", light="white", omitsize=True)
    assert host.request.get(host.get_by_alt_text("QR code").get_attribute("src")).body() == square.getvalue()

    phone = visit(link, PHONE)
    expect(host.locator("#lobby-seats li")).to_have_count(2)
    assert phone.evaluate(HTTPS_ONLY) == 0
    expect(button(phone, "Share")).to_be_hidden()
    button(phone, "Copy link").tap()
    button(phone, "Change name").tap()
    phone.keyboard.press("Control+V")
    expect(phone.get_by_role("dialog").get_by_label("Your name")).to_have_value(link[:24])

    button(host, "Start").click()
    expect(phone.locator("[data-turn]")).to_be_visible(timeout=30_000)
    # With no wake lock, a playing video keeps the screen on.
    expect(phone.locator("video")).to_have_js_property("paused", False)
    expect(phone.locator("video")).to_have_js_property("videoWidth", 2)
    phone.get_by_role("link", name="Leave").tap()
    button(phone, "Leave the game").tap()
    expect(host.get_by_role("heading", name="You win!")).to_be_visible()
    expect(phone.locator("video")).to_have_count(0)
