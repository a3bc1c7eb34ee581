"""Django's SMTP backend, with a deadline for the whole conversation."""

import smtplib
import socket
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.mail.backends import smtp


class _Client(smtplib.SMTP):
    """Hangs up after EMAIL_DEADLINE seconds in all.

    A socket's own time-out restarts with each byte, so it would never stop a very slow server.
    """

    _alarm: threading.Timer | None = None

    def connect(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        self._alarm = threading.Timer(settings.EMAIL_DEADLINE, self._hang_up)
        self._alarm.daemon = True
        self._alarm.start()
        return super().connect(*args, **kwargs)

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        super().close()

    def _hang_up(self) -> None:
        if line := self.sock:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)


class _SslClient(_Client, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslClient if self.use_ssl else _Client
