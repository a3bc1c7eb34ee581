import socket
from contextlib import closing, suppress

import pytest

from ers_site.processes.eager_loop import EagerLoop


@pytest.fixture
def wire():
    near, far = socket.socketpair()
    with near, far, closing(EagerLoop()) as loop:
        near.setblocking(False)
        yield loop, near, far


def turn(loop, times=3):
    for _ in range(times):
        loop.call_soon(loop.stop)
        loop.run_forever()


def test_a_writer_that_is_done_or_is_removed_first_is_not_called_again(wire):
    loop, near, far = wire
    calls = []
    loop.add_writer(near, lambda: calls.append(loop.remove_writer(near)))
    loop.add_writer(far, calls.append, "removed")
    loop.remove_writer(far)
    turn(loop)
    assert calls == [True]


def test_a_writer_to_a_full_socket_is_tried_once_and_then_waits_for_room(wire):
    loop, near, far = wire
    with suppress(BlockingIOError):
        while True:
            near.send(bytes(65536))
    calls = []
    loop.add_writer(near, calls.append, "called")
    turn(loop)
    assert len(calls) == 1
    far.recv(2**24)
    turn(loop, 1)
    assert (len(calls), loop.remove_writer(near)) == (2, True)
