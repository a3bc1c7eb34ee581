"""Makes a form that is sent twice, as by a double click, count once."""

from datetime import timedelta
from typing import Final

from accounts.models import User

# The same request within this time is the same decision.
MOMENT: Final = timedelta(seconds=30)


def lock(user: User) -> User | None:
    """The user as now stored, if they still are. A second request waits here until this transaction ends."""
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
