"""The errors which mean that the database or the store is down."""

from django.db import InterfaceError, OperationalError
from redis import RedisError

from games.live.store.base import StoreDown

FAULTS = (OperationalError, InterfaceError, StoreDown, RedisError)


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]
