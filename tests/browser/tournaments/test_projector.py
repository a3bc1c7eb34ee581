"""The projector with a large knockout, whose boards come from a script."""

import json
import re

from playwright.sync_api import expect

from tests.browser.layout import unreadable

OPEN_ONE = """
from tournaments.models import Tournament
Tournament.objects.create(id="large", code="FKPR9N", name="Large", format="knockout")
"""


def bracket(rounds_over):
    """Of 128, in which the first of each tie has won so far."""

    def tie(round_, number):
        ids = [(2 * number + side) * 2**round_ + 1 for side in (0, 1)]
        sides = [
            {"id": each, "name": f"P{each}", "wins": 0} if round_ <= rounds_over else None for each in ids
        ]
        winner = ids[0] if round_ < rounds_over else None
        return {"sides": sides, "winner": winner, "forfeit": False, "table": None, "match": None}

    return [[tie(round_, number) for number in range(64 >> round_)] for round_ in range(7)]


def test_every_round_fits_the_screen_or_says_how_much_does_not(site, new_page):
    site.shell(OPEN_ONE)
    page, sockets = new_page({"viewport": {"width": 1024, "height": 768}}), []
    page.route_web_socket(re.compile("/ws/tournaments/"), lambda socket: sockets.append(socket))  # noqa: PLW0108
    page.goto("/tournaments/large/screen/")
    board = json.loads(page.locator("#tournament-frame").text_content())
    board["summary"] |= {"status": "running", "started_at": board["now"]}
    while not sockets:
        page.evaluate("fetch('/healthz')")
    for over, title in enumerate(
        ["Last 128", "Last 64", "Last 32", "Last 16", "Quarter-finals", "Semi-finals"]
    ):
        board["shared"]["rounds"] = bracket(over)
        sockets[-1].send(json.dumps(board))
        expect(page.locator(".bracket h2").first).to_have_text(title)
        more = re.search(r"\d+|$", page.locator(".screen-more").text_content())[0]
        assert page.locator(".tie:has(.name):visible").count() + int(more or 0) == 64 >> over
        assert not unreadable(page), title
