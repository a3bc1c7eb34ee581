"""What the rest of the site may want to know about an account."""

from django.dispatch import Signal

# The user may no longer act: they were banned or deleted, or their password changed. It carries `user_id`,
# and is sent once the change is committed.
shut_out = Signal()
