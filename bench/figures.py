"""The arithmetic and printing that the benchmarks share."""

import math
import os
import platform
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median


def percentile(values: Iterable[float], share: float) -> float:
    """By nearest rank. Infinite when there are no values, so that an empty run meets no target."""
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1] if ordered else math.inf


def median_and_range(values: Sequence[float], digits: int = 2) -> str:
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def share_with_interval(hits: float, tries: int) -> str:
    """A percentage with its 95% Wilson interval."""
    if not tries:
        return "no races"
    share, z = hits / tries, 1.96
    centre = (share + z * z / (2 * tries)) / (1 + z * z / tries)
    half = z * math.sqrt(share * (1 - share) / tries + z * z / (4 * tries * tries)) / (1 + z * z / tries)
    return f"{share:.1%} ({abs(centre - half) * 100:.1f} to {(centre + half) * 100:.1f})"


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    lines = [list(heading), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |")
    print(flush=True)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if "model name" in line] if info.exists() else []
    processor = names[0].partition(": ")[2] if names else platform.machine()
    return f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}"


class Targets:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str]] = []
        self.all_met = True

    def check(self, target: str, measured: str, is_met: bool) -> None:
        self._rows.append((target, measured, "met" if is_met else "MISSED"))
        self.all_met &= is_met

    def print(self) -> None:
        print_table(("Target", "Measured", ""), self._rows)
