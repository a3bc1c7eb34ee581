"""What is kept of a game between names on one device, and whose it is."""

import pytest

from accounts.models import FOR_GOOD, User
from games.live import facade
from games.matches import claims, tasks
from games.models import Match, MatchPlayer
from games.referee import commands
from games.referee.refusal import Refused
from games.sockets import protocol
from games.sockets.commands import Sender, command_for

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("store")]


def deal_on_device(client, user, *, plays=True):
    client.force_login(user)
    code = client.post("/tables/new/", {"on": "device"}).url.split("/")[2]
    people = (commands.Person(1, "Mari", "frog", 4, plays), commands.Person(2, "Vanaisa", "ram", 1))
    for command in (
        commands.ConnectScreen("s", str(user.pk)),
        commands.LineUp("s", people),
        commands.Start("s", None, "M"),
    ):
        facade.apply(code, command)
    tasks.deal(code, "M")
    return Match.objects.get(id="M")


@pytest.mark.parametrize("plays", [True, False])
def test_at_most_one_seat_is_the_owners_and_the_others_keep_their_names_and_looks(client, four, plays):
    ada = four[0]
    match = deal_on_device(client, ada, plays=plays)
    seats = [(seat.user, seat.is_open, seat.name, seat.avatar, seat.colour) for seat in match.players.all()]
    assert seats == [(ada if plays else None, plays, "Mari", "frog", 4), (None, False, "Vanaisa", "ram", 1)]
    assert (match.rated, match.listed, Match.objects.visible_to(ada).get()) == (False, False, match)
    assert [seat["name"] for seat in client.get("/api/v1/matches/M").json()["players"]] == ["Mari", "Vanaisa"]


def test_asking_for_a_second_game_leads_back_to_the_one_in_play(client, four):
    match = deal_on_device(client, four[0])
    assert client.post("/tables/new/", {"on": "device"}).url == f"/t/{match.table_code}/"


def test_the_names_are_in_the_owners_download_and_go_with_the_account(client, four):
    match = deal_on_device(client, four[0])
    download = client.post("/accounts/export/").json()
    assert [seat["alias"] for seat in download["players_on_your_device"]] == ["Vanaisa"]
    four[0].delete()
    assert [(seat.name, seat.alias, seat.look) for seat in match.players.all()] == [
        ("Deleted player", "", "")
    ] * 2


def test_the_admin_says_whose_device_a_name_was_on(client, admin_client, four):
    deal_on_device(client, four[0])
    page = admin_client.get("/admin/games/match/M/change/").text
    assert (page.count("on the device of"), "Vanaisa" in page) == (2, True)


def test_a_ban_that_missed_the_table_ends_a_game_in_which_the_owner_has_no_seat(client, four):
    match = deal_on_device(client, four[0], plays=False)
    User.objects.filter(pk=four[0].pk).update(banned_until=FOR_GOOD)
    claims.expel_banned_players()
    tasks.record(match.id)
    match.refresh_from_db()
    assert (facade.load_table(match.table_code), match.status) == (None, "void")


def test_only_the_owner_is_given_the_screens_part(client, four):
    client.force_login(four[0])
    path = client.post("/tables/new/", {"on": "screen"}).url
    assert path.endswith("/screen/")
    assert "data-runs-screen" in client.get(path).text
    assert client.get(path.removesuffix("screen/")).url == path
    facade.apply(path.split("/")[2], commands.ConnectScreen("tv", str(four[0].pk)))
    assert 'data-role="phone"' in client.get(path.removesuffix("screen/")).text
    client.force_login(four[1])
    assert "data-runs-screen" not in client.get(path).text
    assert client.post("/tables/new/", {"on": "toaster"}).status_code == 400
    assert not MatchPlayer.objects.exists()


@pytest.mark.parametrize(
    ("second", "code"),
    [
        ({"name": "<b>"}, "bad_name"),
        ({"name": "x" * 25}, "bad_name"),
        ({"name": " MARI"}, "same_name"),
        ({"avatar": "../x"}, "bad_request"),
        ({"key": 1}, "bad_request"),
        ({"owner": True}, "bad_request"),
    ],
)
def test_a_line_up_that_will_not_do_is_refused_with_its_cause(second, code):
    other = {"key": 2, "name": "Otto", "avatar": "cat", "colour": 1} | second
    request = protocol.LineUp((protocol.Person(1, "Mari", "rat", 0, True), protocol.Person(**other)))
    with pytest.raises(Refused) as refused:
        command_for(request, Sender("s", None, "", 0))
    assert refused.value.code == code
