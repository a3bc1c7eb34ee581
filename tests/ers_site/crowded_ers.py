"""`ers`, with a beat that begins by queueing a bot's task behind more stuck tasks than there are threads."""

import sys
import threading

from celery import shared_task
from celery.signals import beat_init
from django.db import connection

from ers_site.cli import main


@shared_task(name="crowd.stuck")
def stuck():
    threading.Event().wait()


@shared_task(name="games.bots.crowd")
def bot():
    connection.ensure_connection()
    sys.stderr.write(f"The bot played on {threading.current_thread().name}\n")


@beat_init.connect
def crowd(**_):
    for _ in range(50):
        stuck.delay()
    bot.delay()


if __name__ == "__main__":
    main()
