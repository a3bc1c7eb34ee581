"""The outbox. A page only stores a message, so nothing that the mail server does can show in its answer."""

import logging
import re
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet

from accounts.database import release_connection
from accounts.models import Mail, User

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=10)  # It doubles after each failure.
LONGEST_WAIT = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(hours=6)
# This is longer than any attempt, so a message is taken again only if its worker died.
LEASE = timedelta(minutes=2)
# A run starts no attempt after this long, so that a worker can stop soon.
RUN = timedelta(seconds=5)

_LINK = re.compile(r"\S*(?:://|/accounts/)\S*")


def has_server() -> bool:
    """Whether a mail server is configured. If not, mail is only printed, and no page may promise it."""
    return settings.EMAIL_BACKEND != "django.core.mail.backends.console.EmailBackend"


def queue(message: EmailMessage, user: User | None) -> None:
    for address in message.to:
        Mail.objects.create(user=user, address=address, subject=str(message.subject), body=str(message.body))


def failing() -> QuerySet[Mail]:
    """The messages that have met an error and have not gone out since."""
    return Mail.objects.exclude(status=Mail.Status.SENT).exclude(error="")


def send_due(clock: Callable[[], datetime]) -> None:
    """Try the messages whose time has come. Any number of workers may do this at once."""
    end = clock() + RUN
    while (now := clock()) < end:
        due = Mail.objects.filter(status=Mail.Status.WAITING, due_at__lte=now)
        if (mail := due.order_by("due_at").first()) is None:
            return
        claim = due.filter(pk=mail.pk, attempts=mail.attempts)
        if now - mail.created_at > GIVE_UP_AFTER:
            claim.update(status=Mail.Status.FAILED, body="", error=mail.error or "No worker took it in time.")
        elif claim.update(attempts=mail.attempts + 1, due_at=now + LEASE):
            _attempt(mail, clock)


def _attempt(mail: Mail, clock: Callable[[], datetime]) -> None:
    # A mail server that hangs must not keep a connection from the pool.
    release_connection()
    stored = Mail.objects.filter(pk=mail.pk, status=Mail.Status.WAITING)
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.address]).send()
    except (OSError, ValueError) as error:  # The second is an address that no header can hold.
        # The server's own words may hold the address, which the log would keep for good.
        logger.warning("Mail %s was not sent: %s", mail.pk, type(error).__name__)
        wait = min(FIRST_WAIT * 2 ** min(mail.attempts, 10), LONGEST_WAIT)
        stored.update(due_at=clock() + wait, error=_describe(error, mail.body))
    else:
        stored.update(status=Mail.Status.SENT, body="", error="")


def _describe(error: Exception, body: str) -> str:
    """The error's text with links removed, since a spam filter may quote a secret link that staff see."""
    words = _LINK.sub("…", f"{type(error).__name__}: {error}")
    for link in _LINK.findall(body):
        words = words.replace(link.rstrip("/").rpartition("/")[2], "…")
    return "".join(filter(str.isprintable, words))[: Mail.ERROR_LENGTH]
