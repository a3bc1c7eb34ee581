"""What the rest of the site may want to know about an account."""

from typing import Any

from django.db import models, transaction
from django.dispatch import Signal

# The user may no longer act: they were banned, deactivated or deleted, or their password changed. It carries
# `user_id`, and is sent once the change is committed.
shut_out = Signal()

# The token with this `digest`, of `user_id`, has been revoked. It is sent once that is committed.
revoked = Signal()

# The operator has saved the site's settings, which are now `chosen`. It is sent once that is committed.
site_changed = Signal()

# `user_id` has a new notice, or has read some. It is sent inside the transaction.
notices_changed = Signal()

# `user` was a guest, and has signed up.
joined = Signal()

# `user` is about to be deleted, so their name must go from wherever it is kept outside the database. A
# receiver that raises stops the deletion. For rows, listen to Django's `pre_delete`.
erasing = Signal()

# `user` is downloading their data. A receiver returns its part, as a dict of named sections.
exporting = Signal()

# `guest` has signed in to the account `user`. A receiver returns what could move, as `merging.Games`.
counting_games = Signal()

# What `guest` has played is to become `user`'s. It is sent in the transaction that then deletes the guest,
# which a receiver can stop by raising `merging.StillPlaying`.
merging = Signal()


def shut_out_on_commit(instance: models.Model, **_: Any) -> None:
    user_id = instance.pk
    # The change stands whatever a receiver makes of it, and one that fails must not keep it from the rest.
    transaction.on_commit(lambda: shut_out.send_robust(type(instance), user_id=user_id))
