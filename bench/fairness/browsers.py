"""Races between two real browsers."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bench.line import Frame
from games.rules.patterns import PATTERNS, patterns_on
from tests.harness import browsers
from tests.harness.clients import create_table

# It sends key events, timed from the frame that draws a card. `hasPattern` is answered from outside.
_HANDS = """([usual, spread]) => {
  const table = document.querySelector("[data-table]");
  const press = (key, code) => dispatchEvent(new KeyboardEvent("keydown", { key, code }));
  new MutationObserver(() => {
    const { laid, pile } = table.dataset;
    if (pile && laid !== window.seen) {
      window.seen = laid;
      requestAnimationFrame(async (drawn) => {
        const reaction = usual + spread * (2 * Math.random() - 1);
        if (await hasPattern(pile)) setTimeout(press, drawn + reaction - performance.now(), " ", "Space");
      });
    }
    press("f", "KeyF");
  }).observe(table, { attributeFilter: ["data-laid", "data-state"] });
}"""
SHAVED = 200  # ms
SHAVER = f"""{{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {{
    const frame = JSON.parse(text);
    if (frame.type === "pong") return void setTimeout(() => send.call(this, text), {SHAVED});
    if (frame.type === "slap") frame.reaction -= {SHAVED};
    send.call(this, JSON.stringify(frame));
  }};
}}"""


class Hand(NamedTuple):
    url: str
    session: str
    reaction: int  # ms
    spread: int = 0  # either way
    script: str = ""  # injected before the page's own
    slowdown: int = 1  # of its processor


class BrowserDuel(NamedTuple):
    players: list[str]
    winners: list[int]  # the seat, for each race
    slaps: list[tuple[int, Frame]]  # the good ones, each with the time of its verdict


def race_browsers(hands: Sequence[Hand], races: int) -> BrowserDuel:
    duel = BrowserDuel([], [], [])

    def hear(text: str | bytes) -> None:
        frame = json.loads(text)
        if frame["type"] == "room":
            duel.players[:] = [seat["player"] for seat in frame["room"]["seats"]]
        elif frame["type"] == "late_slap":
            duel.slaps.append((frame["at"], frame["slap"]))
        elif frame["type"] == "taken" and frame["taking"]["slaps"]:
            duel.winners.append(frame["taking"]["seat"])
            duel.slaps.extend((frame["at"], slap) for slap in frame["taking"]["slaps"])

    code = create_table(hands[0].url, hands[0].session)
    with browsers.chromium() as chromium:
        pages = []
        for hand in hands:
            context = chromium.new_context(viewport={"width": 390, "height": 664})
            context.add_cookies([{"name": "sessionid", "value": hand.session, "url": hand.url}])
            pages.append(page := context.new_page())
            page.add_init_script(hand.script)
            page.expose_function("hasPattern", lambda pile: bool(patterns_on(pile.split(), PATTERNS)))
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": hand.slowdown})
            if len(pages) == 1:
                page.on("websocket", lambda socket: socket.on("framereceived", hear))
            page.goto(f"{hand.url}/t/{code}/")
            page.evaluate(_HANDS, [hand.reaction, hand.spread])
        host = pages[0]
        host.locator("#lobby-seats li").nth(1).wait_for()
        host.get_by_text("House rules").click()
        for pattern in PATTERNS:
            host.locator(f"input[name=patterns][value={pattern}]").check()
        host.locator("select[name=pace]").select_option("blitz")
        host.locator("select[name=decks]").select_option("2")  # for a long game
        host.get_by_role("button", name="Start", exact=True).click()
        rematch = host.get_by_role("button", name="Rematch")
        for _ in range(races * 10):
            if len(duel.winners) >= races:
                break
            host.wait_for_timeout(1000)
            if rematch.is_visible():
                rematch.click()
    return duel
