from contextlib import ExitStack

import pytest

from tests.harness.sites import embedded_site

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with embedded_site(folder, ERS_BOT_AFTER_MS=60_000, ERS_COUNTDOWN_MS=200) as running:
        yield running


@pytest.fixture
def visit(browser, site):
    """Opens a page as a new visitor. An exception in a script, or a breach of the CSP, fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(address="/", device=DESKTOP):
            context = stack.enter_context(browser.new_context(base_url=site.urls[0], **device))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
            page = context.new_page()
            page.goto(address)
            return page

        yield open_page
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill("seven-of-hearts")
    page.get_by_label("Password again").fill("seven-of-hearts")
    button(page, "Sign up").click()


def fits_sideways(page):
    return page.evaluate(
        """width => [document.documentElement, ...document.querySelectorAll('#lobby')]
            .every(box => box.scrollWidth <= width)""",
        page.viewport_size["width"],
    )
