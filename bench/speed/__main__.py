"""`make bench`."""

import argparse
import json
import resource
from pathlib import Path

from bench import pages
from bench.figures import Targets, hardware
from bench.pages import first_visit, pinning, table_page
from bench.speed import bots, comparison
from bench.speed.scenes import SCENES
from bench.speed.soak import soak

PARTS = SCENES | {
    "pages": pages.measure,
    "pinning": pinning.measure,
    "first-visit": first_visit.measure,
    "table-page": table_page.measure,
    "tail": comparison.tail,
    "overload": comparison.overload,
    "bot-cost": bots.cost,
    "bots": bots.punctuality,
    "soak": soak,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measures the server on loopback, beside two peers and two floors."
    )
    parser.add_argument("parts", nargs="*", help=f"compare (the default), all, or any of {', '.join(PARTS)}")
    parser.add_argument("--seconds", type=int, default=8, help="in each round (default: %(default)s)")
    parser.add_argument("--rounds", type=int, default=5, help="of the comparison (default: %(default)s)")
    parser.add_argument("--plot", type=Path, help="an SVG file to draw the comparison in")
    options = parser.parse_args()
    names = ["compare", *PARTS] if "all" in options.parts else options.parts or ["compare"]
    if unknown := set(names) - {"compare", *PARTS}:
        parser.error(f"there is no part {unknown.pop()!r}")
    if min(options.rounds, options.seconds) < 1:
        parser.error("--rounds and --seconds must be at least 1")

    # 4,000 sockets are more than a shell usually allows. The servers inherit this.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    print(f"On {hardware()}\n", flush=True)
    targets = Targets()
    readings = comparison.compare(options.rounds, options.seconds, targets) if "compare" in names else None
    for name in filter(PARTS.__contains__, names):
        PARTS[name](targets)
    targets.print()
    if readings:
        if options.plot:
            comparison.plot(readings, options.plot)
        print(json.dumps(comparison.summary(readings)))


if __name__ == "__main__":
    main()
