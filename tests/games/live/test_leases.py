import asyncio

from games.live.leases import Leases
from games.live.store.embedded import EmbeddedStore
from games.live.tables import Tables


async def test_a_crowds_renewals_do_not_wait_for_the_sweep(tmp_path):
    store = EmbeddedStore(tmp_path / "live.sqlite3")
    await store.open()
    leases = Leases(Tables(store, print))
    for socket in range(120):
        leases.renew("CODE", str(socket))
        await asyncio.sleep(0)
    assert await store.count_leases() == 100
    await leases.save()
    assert await store.count_leases() == 120
    await store.close()
