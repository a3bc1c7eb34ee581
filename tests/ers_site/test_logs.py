import logging

import pytest
from django.db import OperationalError

from ers_site.logs import Line


def line(message, error=None):
    exc_info = error and (type(error), error, None)
    return Line().format(logging.makeLogRecord({"msg": message, "exc_info": exc_info}))


def test_no_secret_reaches_the_log(settings):
    said = line(
        f"key {settings.SECRET_KEY} at /accounts/password/reset/key/1-abcdef/",
        ValueError("postgresql://slap:hunter2@db/slap"),
    )
    assert "key … at /accounts/password/reset/key/…/" in said
    assert "postgresql://…@db/slap" in said
    assert "/invite/…/accept/" in line("at /invite/7-abcdef/accept/", ValueError())


def test_an_outage_takes_one_line_however_it_is_wrapped_but_our_own_fault_keeps_its_traceback():
    wrapped = RuntimeError("the task failed")
    wrapped.__cause__ = OperationalError("connection refused\nIs the server running?")
    assert line("Match M", wrapped).endswith("Match M: connection refused")
    assert line("Match M", KeyError("seat")).endswith("Match M\nKeyError: 'seat'")


@pytest.mark.django_db
def test_a_page_that_works_leaves_no_traceback_even_at_the_level_debug(client, caplog):
    with caplog.at_level(logging.DEBUG):
        assert client.get("/").status_code == 200
    assert "Traceback" not in caplog.text
