from games.live.task_queue import Batcher, Task, tasks_for
from tests.games.referee.scene import Scene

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


def test_a_long_game_is_checked_for_cheating_every_ten_races():
    scene, checked_at = Scene.playing("2C " * 200, "2D " * 200), []
    for race in range(1, 171):
        scene.lay(2)
        before, seen = scene.table, len(scene.events)
        scene.slap(0, 300)
        scene.wait(200)
        tasks = tasks_for(before, scene.table, scene.events[seen:])
        checked_at += [race for task in tasks if task.name.endswith("check_slaps")]
    assert checked_at == list(range(10, 171, 10))
