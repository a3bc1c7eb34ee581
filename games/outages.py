"""The errors which mean that a service is down, rather than that the code is wrong."""

from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerDown
from redis import RedisError

from games.live.store.base import StoreDown

OUTAGES = (
    OperationalError,  # the database, or its pool
    InterfaceError,  # a database connection that was already lost
    StoreDown,
    TimeoutError,  # a thread gave up waiting for the store's loop
    RedisError,  # the cache
    BrokerDown,
)


def first_line(error: BaseException) -> str:
    """A time-out has no message, so it gives its name."""
    return str(error).partition("\n")[0] or type(error).__name__
