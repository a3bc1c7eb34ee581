"""`ers`, with a beat that gets SIGTERM inside code that swallows every exception, as a finalizer does."""

import signal
from contextlib import suppress

from celery.signals import beat_init, before_task_publish

from ers_site.cli import main


def terminate(**_):
    with suppress(BaseException):
        signal.raise_signal(signal.SIGTERM)


@beat_init.connect
def arm(**_):
    before_task_publish.connect(terminate)


if __name__ == "__main__":
    main()
