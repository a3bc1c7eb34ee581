"""Times a newcomer's way from "Play a bot" to a drawn table, on a distant phone with nothing cached."""

import tempfile
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from bench import figures
from tests.harness import browsers
from tests.harness.sites import embedded_site

TARGET_SECONDS = 2
TARGET_KB = 200
VISITS = 5
_BYTES_A_SECOND = 1_600_000 / 8
_NETWORK = {
    "offline": False,
    "latency": 300,
    "downloadThroughput": _BYTES_A_SECOND,
    "uploadThroughput": _BYTES_A_SECOND,
}
# Both times are on the browser's wall clock, since they are taken on different pages.
_STOPWATCH = """
addEventListener("submit", () => sessionStorage.setItem("pressed", Date.now()));
new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-me]")) return;
  observer.disconnect();
  requestAnimationFrame(() => (window.took = Date.now() - sessionStorage.getItem("pressed")));
}).observe(document, { childList: true, subtree: true, attributes: true });
"""
_FETCHED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((entry) => entry.transferSize).filter(Boolean)"""
# When the visitor presses: as soon as the button shows, or once the home page has loaded.
_MOMENTS = {"as soon as it shows": False, "once the home page has loaded": True}


class Visit(NamedTuple):
    seconds: float
    first: list[int]  # the bytes of each request that the table's page sent to the server
    again: list[int]  # on a second visit
    cold: list[int]  # for someone who comes by the table's link, with nothing cached


def measure(targets: figures.Targets) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(folder) as site,
        browsers.chromium() as browser,
    ):
        visits = {
            moment: [_visit(browser, site.urls[0], waits=waits) for _ in range(VISITS)]
            for moment, waits in _MOMENTS.items()
        }
    for moment, some in visits.items():
        times = [visit.seconds for visit in some]
        targets.check(
            f'"Play a bot", pressed {moment}: a drawn table in {TARGET_SECONDS} s',
            f"{figures.median_and_range(times)} s, {median(len(visit.first) for visit in some)} requests",
            median(times) <= TARGET_SECONDS,
        )
    every = [visit for some in visits.values() for visit in some]
    cold = max((visit.cold for visit in every), key=sum)
    said = f"{sum(cold) / 1000:.0f} KB in {len(cold)} requests"
    targets.check(f"A table's page, with nothing cached: {TARGET_KB} KB", said, sum(cold) <= TARGET_KB * 1000)
    again = max((visit.again for visit in every), key=len)
    said = f"{sum(again) / 1000:.0f} KB in {len(again)} request(s)"
    targets.check("A second visit fetches nothing but the page", said, len(again) == 1)


def _visit(browser: Browser, url: str, *, waits: bool) -> Visit:
    with browser.new_page(base_url=url, viewport={"width": 390, "height": 844}) as page:
        page.add_init_script(_STOPWATCH)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _NETWORK)
        page.goto("/", wait_until="load" if waits else "commit")
        page.get_by_role("button", name="Play a bot").click()
        page.wait_for_url("**/t/*/", wait_until="commit")
        seconds = page.wait_for_function("() => window.took").json_value() / 1000
        first = _fetched(page)
        page.goto(page.url)
        again = _fetched(page)
        devtools.send("Network.clearBrowserCache")
        devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        page.goto(page.url)
        return Visit(seconds, first, again, _fetched(page))


def _fetched(page: Page) -> list[int]:
    page.locator("[data-me]").wait_for()
    page.wait_for_timeout(1500)  # for the portraits, which the drawn table asks for
    sizes: list[int] = page.evaluate(_FETCHED)
    return sizes
