import pytest
from asgiref.testing import ApplicationCommunicator

from ers_site.origins import checking_origin, is_welcome


@pytest.fixture(autouse=True)
def _hosts(settings):
    settings.ALLOWED_HOSTS = ["localhost", "[::1]", "slap.test"]
    settings.CSRF_TRUSTED_ORIGINS = ["https://slap.test"]


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        (None, "localhost:8000"),
        ("http://localhost:8000", "localhost:8000"),
        ("http://[::1]:8000", "[::1]:8000"),
        ("https://slap.test", "web1:8000"),
    ],
)
def test_our_own_pages_and_programs_are_welcome(origin, host):
    assert is_welcome(origin, host)


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://other.test", "localhost:8000"),
        ("http://localhost:9000", "localhost:8000"),
        ("http://other.test", "other.test"),
        ("null", "localhost:8000"),
        ("", "localhost:8000"),
        ("http://", ""),
    ],
)
def test_other_pages_are_not(origin, host):
    assert not is_welcome(origin, host)


@pytest.mark.parametrize(
    ("origin", "is_let_in"), [(b"http://localhost", True), (b"http://other.test", False)]
)
async def test_only_a_welcome_socket_reaches_the_game(origin, is_let_in):
    async def game(scope, receive, send):
        await send({"type": "websocket.accept"})

    scope = {"type": "websocket", "headers": [(b"host", b"localhost"), (b"origin", origin)]}
    socket = ApplicationCommunicator(checking_origin(game), scope)
    await socket.send_input({"type": "websocket.connect"})
    answer = await socket.receive_output(10)
    assert (answer["type"] == "websocket.accept") is is_let_in
