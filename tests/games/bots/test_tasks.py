from games.bots import tasks
from games.live import codec
from games.referee.view import view
from tests.games.referee.scene import Scene


def test_a_table_that_cannot_be_read_costs_the_rest_of_its_batch_nothing(monkeypatch, caplog):
    applied, seen = [], codec.write_frame(view(Scene.playing("4H 2C", "9S 3D").table))
    monkeypatch.setattr(tasks.facade, "apply_each", applied.extend)
    tasks.react_to_all((seen, False), ("{}", True), (seen, True))
    assert [(code, command.match) for code, command in applied] == [("CODE", "M")] * 2
    assert "could not answer" in caplog.text
