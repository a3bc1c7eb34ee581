from games.bots.roster import on_duty
from games.models import Action, Maintenance

SWITCH = "/admin/games/maintenance/"


def logged():
    return list(Action.objects.order_by("id").values_list("kind", "reason", "detail"))


def test_maintenance_puts_up_a_notice_and_stops_new_tables(client, as_, mod, victim, store):
    for notice in ("Soon", "Back at <2>"):
        as_(mod).post(SWITCH, {"notice": notice})
    assert Maintenance.objects.count() == 1
    assert "Back at &lt;2&gt;" in client.get("/").text
    assert "No new games just now" in as_(victim).post("/tables/new/").text
    as_(mod).post(SWITCH, {"resume": ""})
    assert "maintenance" not in client.get("/").text
    assert as_(victim).post("/tables/new/").url.startswith("/t/")
    assert logged() == [("pause", "Soon", ""), ("pause", "Back at <2>", ""), ("resume", "", "")]


def test_a_bot_is_switched_off_and_on(as_, mod):
    client = as_(mod)
    for _ in range(2):
        client.post("/admin/games/bot/", {"off": "zap"})
    assert "zap" not in on_duty()
    client.post("/admin/games/bot/", {"on": "zap"})
    assert "zap" in on_duty()
    assert client.post("/admin/games/bot/", {"off": "nobody"}).status_code == 400
    assert logged() == [("bot_off", "", "zap"), ("bot_on", "", "zap")]
