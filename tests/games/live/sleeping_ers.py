"""`ers`, whose store sees the wall clock leap eight hours, to the true time, on SIGUSR2."""

import signal
import time

from ers_site.cli import main
from games.live.store import clock


class BeforeSleep:
    monotonic = time.monotonic

    @staticmethod
    def time():
        return time.time() - (0 if has_woken else 8 * 3600)


def wake(*_):
    global has_woken  # noqa: PLW0603
    has_woken = True


if __name__ == "__main__":
    has_woken, clock.time = False, BeforeSleep
    signal.signal(signal.SIGUSR2, wake)
    main()
