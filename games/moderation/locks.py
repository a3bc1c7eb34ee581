"""Makes a form that is sent twice, as by a double click, count once."""

from datetime import timedelta
from typing import Final

from accounts.models import User

# The same request within this time is the same decision.
REPEAT_WINDOW: Final = timedelta(seconds=30)


def lock_user(user: User) -> User | None:
    """Locks the user's row until the transaction ends, and returns it, or None if they were deleted."""
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
