"""`ers runserver`, which is `ers serve`: Django's own would serve pages at which no game can be played."""

from . import serve


class Command(serve.Command):
    help = "Another name for serve."
