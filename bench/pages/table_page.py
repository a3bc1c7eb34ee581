"""Measures how soon a table's page shows a key or a card, in Chromium against a real server."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench import figures
from tests.harness import browsers
from tests.harness.clients import fetch, sign_up
from tests.harness.sites import embedded_site

SLOWDOWN = 4
SAMPLES = 50
FRAME_MS = 1000 / 60
PATIENCE = 600  # seconds
EVENTS = {"flip": "the flip key", "slap": "the slap key", "card": "an arriving card"}
_SETTINGS = {"ERS_COUNTDOWN_MS": 1000}
_OWN_TURN = ".zone-flip[aria-disabled=false]:not(.is-lifting *)"

Laps = dict[str, list[dict[str, float]]]


def measure(targets: figures.Targets) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(folder, **_SETTINGS) as site,
        browsers.chromium() as browser,
    ):
        url, (session,) = site.urls[0], sign_up(site, 1)
        table = fetch(url, "/play/bot/", session, form={"bot": "otto"}).headers["Location"]
        with _new_page(browser, url, session) as page:
            laps = _play(page, table)
    _report(laps, targets)


def _new_page(browser: Browser, url: str, session: str) -> Page:
    """A phone's screen, with nothing cached."""
    page = browser.new_page(base_url=url, viewport={"width": 390, "height": 844})
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
    return page


def _play(page: Page, table: str) -> Laps:
    """Slap and then flip on each turn, through as many rematches as it takes."""
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page.goto(table)
    page.locator("[data-me]").wait_for()
    page.evaluate("timeKeys()")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    deadline = time.monotonic() + PATIENCE
    # Looking seldom and cheaply leaves the page's thread to the page.
    while page.evaluate("Math.min(...Object.values(laps).map(each => each.length))") < SAMPLES:
        assert time.monotonic() < deadline, "The game stalled."
        if page.evaluate("selector => !!document.querySelector(selector)", "[data-state=over]"):
            page.get_by_role("button", name="Rematch").click()
            page.locator("[data-state=playing]").wait_for()
        elif page.evaluate("selector => !!document.querySelector(selector)", _OWN_TURN):
            page.keyboard.press("Space")
            page.wait_for_timeout(300)
            page.keyboard.press("f")
        page.wait_for_timeout(300)
    laps: Laps = page.evaluate("laps")
    return laps


def _report(laps: Laps, targets: figures.Targets) -> None:
    rows = []
    for kind, name in EVENTS.items():
        frames, handler, painted = (
            [lap[key] for lap in laps[kind]] for key in ("frames", "handler", "painted")
        )
        in_time, slow = frames.count(1), figures.percentile(handler, 0.95)
        rows.append([name, f"{in_time} of {len(frames)}", max(frames), _spread(handler), _spread(painted)])
        # A slow handler holds the next frame back, so counting frames alone would pass it.
        targets.check(
            f"{name} shows in the next frame, CPU throttled {SLOWDOWN}x",
            f"{in_time} of {len(frames)}, handler p95 {slow:.1f} ms",
            in_time == len(frames) and slow < FRAME_MS,
        )
    heading = ("Event", "In the next frame", "Most frames", "Handler, p50 / p95 ms", "Painted, p50 / p95 ms")
    figures.print_table(heading, rows)


def _spread(times: list[float]) -> str:
    return " / ".join(f"{figures.percentile(times, share):.1f}" for share in (0.5, 0.95))
