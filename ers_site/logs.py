"""Keeps the log free of secrets, and of tracebacks that are no fault of ours."""

import logging
import re

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http.multipartparser import MultiPartParserError

from games.outages import OUTAGES, first_line

# The password in a URL, and the key in a link that resets a password, confirms an address or lets someone in.
_SECRETS = re.compile(
    r"(?<=://)[^/@\s]*:[^/@\s]+(?=@)|"
    r"(?:(?<=/reset/key/)|(?<=/confirm-email/)|(?<=/accounts/setup/)|(?<=/accounts/invitation/)"
    r"|(?<=/invite/))[^/\s]+"
)
_LONGEST = 160  # Celery's beat puts a whole stack in its message


def _not_our_fault(error: BaseException | None) -> BaseException | None:
    """The visitor's mistake or the outage behind an error, if there is one."""
    while error and not isinstance(error, (BadRequest, MultiPartParserError, SuspiciousOperation, *OUTAGES)):
        error = error.__cause__ or error.__context__
    return error


class Line(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        if error := _not_our_fault(record.exc_info[1] if record.exc_info else None):
            words, cause = record.getMessage().partition("\n")[0][:_LONGEST], first_line(error)
            brief = {"msg": words if cause in words else f"{words}: {cause}", "args": (), "exc_info": None}
            record = logging.makeLogRecord(record.__dict__ | brief | {"exc_text": None})
        return _SECRETS.sub("…", super().format(record)).replace(settings.SECRET_KEY, "…")
