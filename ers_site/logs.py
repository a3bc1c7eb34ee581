"""Keeps tracebacks in the log for faults of our own."""

import logging


class NoTraceback(logging.Filter):
    """Shortens a record about a visitor's mistake to its one-line message."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.exc_info = None
        return True
