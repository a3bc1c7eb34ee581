"""Measures a duel's file, and seeking in a 20,000-card game in Chromium: `python -m bench.replays`."""

import gzip
import itertools
import os
import statistics
import tempfile
import time
from pathlib import Path

import django
import msgspec

from bench.effort import effort_ms
from tests.browser.pages import DESKTOP
from tests.harness import browsers, sites

DUELS = 10
SEEKS = 200

# Each seek is timed from the scrubber's event to the end of the frame that paints it.
_SEEK = """async seeks => {
    const scrubber = document.querySelector(".replay-scrubber"), times = [];
    for (let seek = 1; seek <= seeks; seek++) {
        const began = performance.now();
        scrubber.value = Math.round(((seek * 0.618034) % 1) * scrubber.max);
        scrubber.dispatchEvent(new Event("input"));
        await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
        times.push(performance.now() - began);
    }
    return times;
}"""


def measure_duels() -> None:
    from tests.games.replays.played import lifelike

    duels = (duel for duel in map(lifelike, itertools.count()) if duel.events[-1].board.laid >= 500)
    sizes = [len(gzip.compress(msgspec.json.encode(duel))) for duel in itertools.islice(duels, DUELS)]
    print(f"{DUELS} duels of 500 cards: {min(sizes) / 1000:.1f} to {max(sizes) / 1000:.1f} KB gzipped")


def write_long_game(path: Path) -> None:
    from tests.games.replays.played import longest_game

    game = longest_game()
    path.write_bytes(raw := msgspec.json.encode(game))
    sizes = f"{len(raw) / 1e6:.1f} MB, {len(gzip.compress(raw)) / 1e6:.1f} MB gzipped"
    print(f"10 seats, {game.events[-1].board.laid} cards, {len(game.events)} events: {sizes}")


def measure_seeking(folder: Path, path: Path) -> None:
    with sites.embedded_site(folder) as site, browsers.chromium() as browser:
        page = browser.new_page(**DESKTOP)
        page.goto(f"{site.urls[0]}/matches/open/")
        began = time.perf_counter()
        page.set_input_files("[type=file]", path)
        page.wait_for_selector(".replay-controls:not([disabled])", timeout=120_000)
        print(f"Sent, verified and on the table in {time.perf_counter() - began:.1f} s")
        for hands in ("face down", "face up"):
            spent = effort_ms()
            times = page.evaluate(_SEEK, SEEKS)
            median, slowest = statistics.median(times), max(times)
            print(f"{SEEKS} seeks, hands {hands}: median {median:.0f} ms, slowest {slowest:.0f} ms")
            print(f"    {(effort_ms() - spent) / SEEKS:.0f} ms of processor a seek, in all processes")
            page.keyboard.press("h")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(DJANGO_SETTINGS_MODULE="ers_site.settings", ERS_DATA_DIR=str(folder / "unused"))
        django.setup()
        measure_duels()
        write_long_game(folder / "long.json")
        measure_seeking(folder / "site", folder / "long.json")


if __name__ == "__main__":
    main()
