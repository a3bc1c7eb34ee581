"""The race between two real browsers."""

import json
from collections.abc import Sequence

from games.rules.patterns import PATTERNS, patterns_on
from tests.harness import browsers
from tests.harness.clients import create_table

# It sends key events, timed from the frame that draws a card. `hasPattern` is answered from outside.
_HANDS = """reaction => {
  const table = document.querySelector("[data-table]");
  const press = (key, code) => dispatchEvent(new KeyboardEvent("keydown", { key, code }));
  new MutationObserver(() => {
    const { laid, pile } = table.dataset;
    if (pile && laid !== window.seen) {
      window.seen = laid;
      requestAnimationFrame(async (drawn) => {
        if (await hasPattern(pile)) setTimeout(press, drawn + reaction - performance.now(), " ", "Space");
      });
    }
    press("f", "KeyF");
  }).observe(table, { attributeFilter: ["data-laid", "data-state"] });
}"""
REACTION = 330


def race_browsers(urls: Sequence[str], sessions: Sequence[str], faster_by: int, races: int) -> list[int]:
    """The winning seat of each race. The second browser is the faster by that many ms."""
    winners: list[int] = []

    def hear(text: str | bytes) -> None:
        frame = json.loads(text)
        if frame["type"] == "taken" and frame["taking"]["slaps"]:
            winners.append(frame["taking"]["seat"])

    code = create_table(urls[0], sessions[0])
    with browsers.chromium() as chromium:
        pages = []
        for url, session, reaction in zip(urls, sessions, (REACTION, REACTION - faster_by), strict=True):
            context = chromium.new_context(viewport={"width": 390, "height": 664})
            context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
            pages.append(page := context.new_page())
            page.expose_function("hasPattern", lambda pile: bool(patterns_on(pile.split(), PATTERNS)))
            if len(pages) == 1:
                page.on("websocket", lambda socket: socket.on("framereceived", hear))
            page.goto(f"{url}/t/{code}/")
            page.evaluate(_HANDS, reaction)
        host = pages[0]
        host.locator("#lobby-seats li").nth(1).wait_for()
        for pattern in PATTERNS:
            host.locator(f"input[name=patterns][value={pattern}]").evaluate(
                "box => box.checked || box.click()"
            )
        host.locator("select[name=pace]").select_option("blitz")
        host.get_by_role("button", name="Start", exact=True).click()
        rematch = host.get_by_role("button", name="Rematch")
        for _ in range(races * 10):
            if len(winners) >= races:
                break
            host.wait_for_timeout(1000)
            if rematch.is_visible():
                rematch.click()
    return winners
