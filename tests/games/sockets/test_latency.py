from games.sockets import latency
from games.sockets.latency import ProbeTimer


class Socket:
    def __init__(self):
        self.is_closed, self.wakes = False, 0

    async def wake(self):
        self.wakes += 1


def timer_with_sockets_from(times, monkeypatch):
    waking, sockets = ProbeTimer(), [Socket() for _ in times]
    for at, socket in zip(times, sockets, strict=True):
        monkeypatch.setattr(latency, "monotonic_ms", lambda at=at: at)
        waking.add(socket)
    waking._task.cancel()  # the test wakes the sockets itself
    return waking, sockets


async def test_probes_that_a_stall_brought_together_part_again(monkeypatch):
    waking, sockets = timer_with_sockets_from((0, 100, 200), monkeypatch)
    await waking.wake_due(2500)
    await waking.wake_due(4100)
    assert [socket.wakes for socket in sockets] == [2, 2, 1]


async def test_one_broken_socket_stops_no_other_from_being_probed(monkeypatch):
    waking, sockets = timer_with_sockets_from((0, 0), monkeypatch)
    sockets[0].wakes = None
    await waking.wake_due(2000)
    assert sockets[1].wakes == 1


async def test_a_closed_socket_is_not_woken(monkeypatch):
    waking, sockets = timer_with_sockets_from((0, 0), monkeypatch)
    sockets[0].is_closed = True
    await waking.wake_due(2000)
    assert [socket.wakes for socket in sockets] == [0, 1]
