import asyncio

import pytest

from ers_site.processes.rounds import look_after


class Connection:
    def __init__(self):
        self.calls = []

    def check_timeouts(self):
        self.calls.append("checked")

    def handle_exception(self, error):
        self.calls.append(str(error))


@pytest.fixture
async def application():
    return asyncio.get_running_loop().create_future()


async def test_an_open_connection_is_checked_and_closed_when_its_application_fails(application, caplog):
    connection = Connection()
    connections = {connection: {"application_instance": application}}
    look_after(connections, connection, 100)
    application.set_exception(ValueError("broken"))
    look_after(connections, connection, 101)
    assert connection.calls == ["checked", "broken"]
    assert "broken" in caplog.text


async def test_an_application_that_outlives_its_connection_is_ended_and_forgotten(application):
    connection = Connection()
    connections = {connection: {"application_instance": application, "disconnected": 100}}
    look_after(connections, connection, 105)
    assert not application.done()
    for now in (111, 112, 113):
        look_after(connections, connection, now)
    assert (application.cancelled(), connections, connection.calls) == (True, {}, [])
