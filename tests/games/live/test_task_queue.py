from games.live.task_queue import Batcher, Task

HOUR = 3600


async def test_the_first_task_goes_at_once_and_those_behind_it_share_a_message():
    sent = []
    batcher = Batcher(sent.append)
    for table in "ABC":
        batcher.enqueue(Task("bots", (table, True), 5, HOUR))
    batcher.enqueue(Task("record", ("M",)))
    assert sent == [Task("bots", (("A", True),), 5), Task("record", ("M",))]

    batcher.flush("bots")
    assert sent[2:] == [Task("bots", (("B", True), ("C", True)), 5)]


async def test_after_a_quiet_spell_a_task_waits_for_nothing():
    sent = []
    batcher = Batcher(sent.append)
    batcher.enqueue(Task("bots", ("A",), 5, HOUR))
    batcher.flush("bots")
    batcher.enqueue(Task("bots", ("B",), 5, HOUR))
    assert [task.args for task in sent] == [(("A",),), (("B",),)]
