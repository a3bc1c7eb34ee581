"""Reads a device's own clock, from the times that it adds to its answers to probes."""

from typing import NamedTuple

from games.referee import timing

_DRIFT = 5  # ms by which two honest readings may disagree, since browsers round their clocks


class _Reading(NamedTuple):
    """The device's clock is ahead of ours by something between these two."""

    least: float
    most: float


class DeviceClock:
    def __init__(self) -> None:
        self._readings: list[_Reading] = []

    def note(self, time: float, asked: float, answered: float) -> None:
        """The device read `time` between two times of ours. After a jump, earlier readings are dropped."""
        new = _Reading(time - answered, time - asked)
        kept = self._readings[1 - timing.PROBES_KEPT :]
        self._readings = [
            old for old in kept if old.least - _DRIFT <= new.most and new.least <= old.most + _DRIFT
        ]
        self._readings.append(new)

    def age(self, time: float, now: float) -> float:
        """How long ago the device's clock showed `time`, by its quickest answer. 0 if it has given none."""
        if not self._readings:
            return 0
        quickest = min(self._readings, key=lambda reading: reading.most - reading.least)
        return now - (time - (quickest.least + quickest.most) / 2)
