import re

import pytest
from msgspec.structs import replace

from accounts import notices
from games.live import facade
from games.matches import tasks
from games.models import Action, Match
from games.moderation.voiding import void_match
from games.referee import commands
from games.referee.public import Ending
from games.referee.refusal import Refused
from social import friends, open_tables, rooms
from social.models import OpenTable, Room
from tests.games.ladder import club
from tests.harness.web import whole_page


@pytest.fixture
def room(trio):
    return rooms.create(trio[0], "Köögi Laud", is_unlisted=False)


def sit(code, user):
    facade.apply(code, commands.Connect(user.username, str(user.pk), user.username))
    return facade.apply(code, commands.Sit(user.username, str(user.pk), user.username))


def enter(client, room):
    return client.post(room.get_absolute_url()).url.split("/")[2]


def play(code, places=(0, 1)):
    """Deals a game at the table, records this result, and closes the table."""
    host = facade.load_table(code).seat_of(facade.load_table(code).host).socket
    facade.apply(code, commands.Start(host, None, match_id := f"m{Match.objects.count()}"))
    tasks.deal(code, match_id)
    facade.apply(code, commands.CloseTable())
    return club.end(Match.objects.get(pk=match_id), Ending(places))


def test_a_room_outlives_its_table_with_its_rules_handicaps_score_and_games(as_, trio, room):
    ada, bo, _ = trio
    client = as_(ada)
    assert room.slug == "köögi-laud"
    code = enter(client, room)
    assert enter(as_(bo), room) == code
    sit(code, ada)
    table = sit(code, bo)
    facade.apply(
        code, commands.Configure("Ada", replace(table.setup, rules=replace(table.setup.rules, target=3)))
    )
    facade.apply(code, commands.SetHandicap("Ada", str(bo.pk), 120))
    tasks.announce_change(code)
    match = play(code, (1, 0))

    assert client.get(f"/t/{code}/").url == room.get_absolute_url()
    assert match.get_absolute_url() in whole_page(client, room.get_absolute_url())
    table = sit(enter(as_(bo), room), bo)
    assert (table.code != code, table.setup.rules.target) == (True, 3)
    assert (table.seats[0].wins, table.seats[0].handicap) == (1, 120)


def test_the_owner_is_the_host_whenever_they_are_there(as_, trio, room):
    ada, bo, _ = trio
    code = enter(as_(bo), room)
    assert sit(code, bo).host == str(bo.pk)
    facade.apply(code, commands.Lock("Bo", locked=True))
    with pytest.raises(Refused, match="Only its owner"):
        facade.apply(code, commands.ListTable("Bo", listed=True))
    assert sit(code, ada).host == str(ada.pk)
    with pytest.raises(Refused, match="owner is its host"):
        facade.apply(code, commands.HandOver("Ada", str(bo.pk)))


def test_a_void_or_a_reset_takes_games_out_of_the_score(press, as_, mod, trio, room):
    ada, bo, _ = trio
    matches = []
    for _ in range(2):
        code = enter(as_(ada), room)
        sit(code, ada)
        sit(code, bo)
        matches.append(play(code))
    void_match(matches[0], mod, "Lag")
    assert rooms.scores(room) == [(ada.pk, 1, 1), (bo.pk, 0, 1)]
    code = enter(as_(ada), room)
    press(ada, f"{room.get_absolute_url()}reset/")
    assert (rooms.scores(Room.objects.get()), facade.load_table(code).seats[0].wins) == ([], 0)
    assert rooms.games(room).count() == 1


def test_two_who_open_an_empty_room_at_once_get_one_table(trio, room):
    assert rooms.open_table(room, trio[0]) == rooms.open_table(room, trio[1])


def test_an_unlisted_rooms_link_cannot_be_guessed_or_learnt_from_its_table(client, as_, trio):
    room = rooms.create(trio[0], "Den", is_unlisted=True)
    assert re.fullmatch(r"den-[a-z0-9]{14}", room.slug)
    assert client.get("/r/den/").status_code == 404
    owner = as_(trio[0])
    code = enter(owner, room)
    assert room.slug in owner.get(f"/t/{code}/").text
    assert not any(room.slug in whole_page(client, page) for page in (f"/t/{code}/", "/players/Ada/"))


def test_a_block_or_a_lock_keeps_people_from_a_room_and_its_table(press, as_, trio, room):
    ada, bo, cy = trio
    code = enter(as_(bo), room)
    sit(code, bo)

    def statuses(user):
        return [as_(user).get(page).status_code for page in (room.get_absolute_url(), f"/t/{code}/")]

    press(ada, "/friends/block/", name="Bo")
    assert (statuses(bo), statuses(cy), facade.load_table(code).seats) == ([403, 403], [200, 200], [])
    press(ada, f"{room.get_absolute_url()}lock/")
    assert statuses(cy) == [403, 403]
    friends.ask(cy, ada, is_invited=True)
    assert statuses(cy) == [200, 200]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("KÖÖGI  laud", "already a room"),
        ("a/b", "letters, digits"),
        ("Admin", "mistaken"),
        ("", "needs a letter"),
    ],
)
def test_a_name_that_cannot_be_had_says_why(press, trio, room, name, words):
    assert words in press(trio[1], "/rooms/new/", name=name)["message"]
    assert Room.objects.count() == 1


def test_a_member_keeps_up_to_five_rooms_and_a_double_click_makes_one(press, trio):
    statuses = [
        press(trio[0], "/rooms/new/", name=f"Room {number}")["status"] for number in (1, 1, 2, 3, 4, 5, 6)
    ]
    assert statuses == [200] * 6 + [409]


def test_deleting_a_room_closes_its_table_and_frees_its_name(press, as_, trio, room):
    code = enter(as_(trio[0]), room)
    assert [press(trio[0], f"{room.get_absolute_url()}delete/")["status"] for _ in range(2)] == [200, 200]
    assert facade.load_table(code) is None
    assert rooms.create(trio[1], room.name, is_unlisted=False).slug == room.slug


def test_a_moderator_renames_and_closes_a_room_once_each(client, as_, mod, trio, room):
    code = enter(as_(trio[0]), room)
    for _ in range(2):
        as_(mod).post(f"/admin/social/room/{room.pk}/rename/", {"name": "Kitchen", "reason": "Rude"})
    assert client.get(room.get_absolute_url()).url == "/r/kitchen/"
    for _ in range(2):
        as_(mod).post(f"/admin/social/room/{room.pk}/close/", {"reason": "Rude"})
    assert (as_(trio[0]).get("/r/kitchen/").status_code, facade.load_table(code)) == (403, None)
    assert [entry.kind for entry in Action.objects.order_by("id")] == ["rename_room", "close_room"]
    assert len(notices.latest(trio[0])) == 2


def test_a_table_is_on_the_home_page_only_while_it_is_listed_with_a_free_seat(client, as_, trio):
    ada, bo, _ = trio
    code = as_(ada).post("/tables/new/").url.split("/")[2]
    sit(code, ada)

    def is_shown(command, viewer=client):
        facade.apply(code, command)
        tasks.announce_change(code)
        return f"/t/{code}/" in viewer.get("/").text

    assert not is_shown(commands.Tick())
    assert is_shown(commands.ListTable("Ada", listed=True))
    friends.block(ada, bo)
    assert not is_shown(commands.Tick(), as_(bo))
    assert not is_shown(commands.Lock("Ada", locked=True))
    assert is_shown(commands.Lock("Ada", locked=False))
    assert [is_shown(commands.AddBot("Ada", "pip", "Pip", 550)) for _ in range(9)] == [True] * 8 + [False]
    facade.apply(code, commands.CloseTable())
    open_tables.clear_away()
    assert not OpenTable.objects.exists()


def test_a_busy_rooms_score_may_lag_but_a_reset_shows_at_once(as_, trio, room, monkeypatch):
    def play_one():
        code = enter(as_(trio[0]), room)
        for user in trio[:2]:
            sit(code, user)
        play(code)
        return rooms.recent_scores(room)[0].wins

    monkeypatch.setattr(rooms, "MANY_GAMES", 1)
    assert [play_one() for _ in range(3)] == [1, 2, 2]
    rooms.reset_score(room)
    room.refresh_from_db()
    assert rooms.recent_scores(room) == []
