"""axe, over every page and over the states of a table."""

import pytest
from django.urls import URLResolver, get_resolver
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Ending, SeatResult
from tests.browser.pages import PHONE, button
from tests.browser.table.scripted import scored
from tests.harness.clients import sign_up
from tests.harness.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    for (const moving of document.getAnimations()) moving.cancel();
    const {violations} = await axe.run({resultTypes: ["violations"]});
    return violations.filter(({impact}) => ["serious", "critical"].includes(impact))
        .flatMap(({id, nodes}) => nodes.map(({target}) => `${location.pathname} ${id} ${target}`));
}"""

pytestmark = pytest.mark.skipif(
    not AXE.exists(), reason="axe-core is not installed (`make lint` installs it)"
)


def findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate(AUDIT)


def fixed_addresses(patterns, prefix="/"):
    """Every address that takes no argument, so that a new page is audited without being listed."""
    for pattern in patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from fixed_addresses(pattern.url_patterns, address)
        elif not set(address) & set("<^("):
            yield address


def audit(page, addresses, seen):
    """The findings on each address that gives this visitor a page of its own."""
    found = []
    for address in addresses:
        reply = page.request.get(address, max_redirects=0)
        if address not in seen and reply.status in (200, 404) and "html" in reply.headers["content-type"]:
            seen.add(address)
            page.goto(address)
            found += findings(page)
    return found


def test_a_fault_is_found(visit):
    page = visit("/rules/")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [finding.split()[1] for finding in findings(page)] == ["button-name"]


def test_no_page_has_a_serious_fault(site, new_page):
    page, seen = new_page(), set()
    # The admin's forms for adding are Django's own, and an address in .html is a part of another page.
    every = fixed_addresses(get_resolver().url_patterns)
    addresses = [path for path in every if not path.endswith(("/add/", ".html"))]
    found = audit(page, ["/accounts/login/", "/accounts/signup/", "/t/ZZZZZZ/", "/lost/"], seen)

    page.context.add_cookies([{"name": "sessionid", "value": sign_up(site, 1)[0], "url": site.urls[0]}])
    page.goto("/")
    name = page.locator(".site-account .name").inner_text()
    site.ers(
        "shell", "-c", f"User.objects.filter(username={name!r}).update(is_staff=True, is_superuser=True)"
    )
    button(page, "Play ranked").click()
    expect(page.locator("[data-state=playing]")).to_be_visible(timeout=30_000)
    page.get_by_role("link", name="Leave").click()
    found += findings(page)
    button(page, "Leave the game").click()
    page.get_by_role("link", name="Watch the replay").click()
    expect(button(page, "Step forward")).to_be_enabled()
    found += findings(page)
    report = page.get_by_role("link", name="Report a player")
    reports = report.evaluate_all("links => links.map(link => link.pathname)")

    page.route_web_socket("**/ws/queue/**", lambda socket: None)  # or the queue would deal a game
    found += audit(page, [*addresses, *reports, f"/players/{name}/"], seen)
    page.goto("/")
    button(page, "Create a table").click()
    expect(page.locator("#lobby-seats li")).to_have_count(1)
    found += findings(page)

    assert seen >= {"/", "/rules/", "/tutorial/", "/drill/", "/matches/", "/leaderboard/", "/accounts/2fa/"}
    assert found == []


def test_the_table_has_no_serious_fault_in_play_in_its_sheets_or_at_the_end(scripted):
    table = scripted(PHONE, seats=6, strikes=(0, 2, 0, 0, 0, 0))
    table.lay("4H 4S")
    table.give(scored(1, 312), scored(0, 334))
    table.lay("QD")
    table.set_presence(2, connected=False)
    found = findings(table.page)
    for sheet in ("Preferences", "Rules at this table"):
        table.page.get_by_role("button", name=sheet).click()
        found += findings(table.page)
        table.page.keyboard.press("Escape")
    table.tell(events.Over(Ending((1, 0, 2, 3, 4, 5)), table.board))
    table.tell(events.Recorded((SeatResult(7, 1, 298, 412),) * 6))
    assert found + findings(table.page) == []
