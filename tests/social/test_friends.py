from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts import merging, notices
from accounts.models import FOR_GOOD, Block, Friendship, User
from games.ladder import matchmaking
from games.live import runtime
from games.models import Match, Rating
from games.moderation import sanctions
from social import challenges, friends, lists, presence, rooms
from social.models import Choices, FriendRequest
from social.terms import Terms
from tests.games.ladder import club
from tests.games.moderation.test_own_data import all_that_is_stored
from tests.harness.web import whole_page
from tests.solo.playing import played


def befriend(one, other):
    friends.ask(one, other)
    assert friends.ask(other, one)


def shown(user, name, query=""):
    """One of the lists on their page of friends."""
    client = Client()
    client.force_login(user)
    return client.get(f"/friends/{query}").context[name]


def names(rows):
    return [row.user.username for row in rows]


def go_online(user):
    async def hear(nudge):
        pass

    async def subscribe(live):
        live.store.subscribe(presence.channel(user.pk), hear)

    runtime.run(subscribe)


def test_a_request_is_told_once_and_accepted_or_declined(press, trio):
    ada, bo, cy = trio
    for name in ("bo", "BO", "Cy"):
        assert press(ada, "/friends/ask/", name=name)["status"] == 200
    assert [notice.text for notice in notices.latest(bo)] == ["\u2068Ada\u2069 asked to be your friend."]
    assert "are now friends" in press(bo, "/friends/ask/", name="Ada")["message"]
    press(cy, "/friends/part/", name="Ada")
    assert [names(shown(user, "friends")) for user in trio] == [["Bo"], ["Ada"], []]
    assert (FriendRequest.objects.count(), notices.latest(cy)) == (0, [])


@pytest.mark.parametrize(("name", "words"), [("Ada", "That is you."), ("Nobody", "No player has that name.")])
def test_a_request_that_cannot_be_made_says_why(press, trio, name, words):
    assert press(trio[0], "/friends/ask/", name=name) == {"status": 409, "message": words, "go_to": ""}


def test_an_invitation_link_makes_a_visitor_a_friend_until_it_is_replaced(client, press, trio):
    link = f"/invite/{friends.invitation(Choices.of(trio[0].pk))}/"
    assert client.get(link[:-2] + "x/").status_code == 404
    assert client.post(link + "accept/").url == "/friends/"
    assert trio[0].friendships.get().friend.is_guest
    press(trio[0], "/friends/invitation/")
    assert client.get(link).status_code == 404


def test_only_friends_see_that_you_are_online_and_you_can_hide_it(press, trio):
    ada, bo, cy = trio
    befriend(ada, bo)
    assert lists.rows(bo.pk, [ada])[0].status == ""
    go_online(ada)
    assert [lists.rows(viewer, [ada])[0].status for viewer in (bo.pk, cy.pk, None)] == ["online", "", ""]
    press(ada, "/friends/choices/", challengers="everyone", is_hidden="on")
    assert (lists.rows(bo.pk, [ada])[0].status, presence.onlookers([ada.pk])) == ("", set())


@pytest.mark.parametrize(("kind", "table"), [("ranked", "CODE"), ("private", "")])
def test_a_friends_game_can_be_watched_only_if_it_is_open_to_you(trio, kind, table):
    ada, bo, cy = trio
    befriend(ada, bo)
    club.deal(ada, cy, kind=kind)
    (row,) = shown(bo, "friends")
    assert (row.status, row.table) == ("playing", table)


def test_recent_opponents_come_with_your_record(as_, trio):
    ada, bo, cy = trio
    for finishers in ((ada, bo), (ada, bo), (bo, ada), (bo, cy), (cy, ada)):
        club.play(*finishers)
    recent = shown(ada, "recent")
    assert [(row.user, tuple(row.record)) for row in recent] == [(cy, (0, 1)), (bo, (2, 1))]
    assert all("2 won, 1 lost" in whole_page(as_(ada), page) for page in ("/", "/friends/"))


def test_boards_have_a_friends_view(as_, trio):
    befriend(*trio[:2])
    for user in trio:
        Rating.objects.create(user=user, pool="duel", mu=25, sigma=2, games=20)
        played(user, now=timezone.now())
    for board in ("/leaderboard/", "/daily/"):
        page = as_(trio[0]).get(board, {"among": "friends"}).text
        assert ("/players/Bo/" in page, "/players/Cy/" in page) == (True, False)


def test_someone_who_is_blocked_sees_what_anyone_would_and_reaches_nobody(press, as_, trio):
    ada, bo, cy = trio
    befriend(ada, bo)
    press(ada, "/friends/block/", name="Bo")
    for path in ("/friends/ask/", "/challenges/"):
        assert press(bo, path, name="Ada") == press(cy, path, name="Ada")
    assert names(shown(bo, "requests")) == ["Ada"]
    assert names(shown(ada, "requests")) == ["Cy"]
    assert "Waiting for" in as_(bo).get("/challenges/cards.html").text
    assert "<bdi>Bo" not in as_(ada).get("/challenges/cards.html").text
    assert not friends.ask(bo, ada, is_invited=True)
    assert as_(bo).post("/accounts/export/").json()["blocked"] == []
    press(ada, "/friends/unblock/", name="Bo")
    assert names(shown(ada, "requests")) == ["Cy"]


@pytest.mark.parametrize(("waiting", "paired"), [(3, {"Ada", "Cy"}), (2, {"Ada", "Bo"})])
def test_the_queue_parts_a_blocked_pair_when_it_has_a_choice(trio, waiting, paired):
    friends.block(trio[1], trio[0])
    now = timezone.now()
    for order, user in enumerate(trio[:waiting]):
        club.hold(club.ticket(user, now), now + order * timedelta(milliseconds=10))
    matchmaking.run_wave(now + timedelta(seconds=2))
    assert {seat.name for seat in Match.objects.get().players.all()} == paired


def test_requests_are_limited(press, trio, monkeypatch):
    assert [press(trio[0], "/friends/ask/", name="Bo")["status"] for _ in range(21)] == [200] * 20 + [429]
    monkeypatch.setattr(friends, "MOST_REQUESTS", 1)
    with pytest.raises(ValidationError, match="too many unanswered"):
        friends.ask(trio[0], trio[2])


def test_a_ban_ends_challenges_and_hides_presence_and_a_rename_shows_everywhere(
    as_, mod, trio, django_capture_on_commit_callbacks
):
    ada, bo, _ = trio
    befriend(bo, ada)
    challenges.send(ada, bo, Terms())
    go_online(ada)
    sanctions.rename_user(ada, mod, "Rude", "Player 7")
    for page in ("/friends/", "/accounts/notices/", "/challenges/cards.html"):
        assert ("Player 7" in as_(bo).get(page).text, "Ada" in as_(bo).get(page).text) == (True, False)
    with django_capture_on_commit_callbacks(execute=True):
        sanctions.ban_user(ada, mod, "Rude", FOR_GOOD)
    (row,) = shown(bo, "friends")
    assert (row.status, row.may_challenge, bo.challenges_received.open().count()) == ("", False, 0)


def test_it_is_all_in_the_download_and_goes_with_the_account(as_, trio):
    ada, bo, cy = trio
    befriend(ada, bo)
    friends.ask(ada, cy)
    challenges.send(ada, bo, Terms())
    rooms.create(ada, "Kitchen", is_unlisted=False)
    got = as_(ada).post("/accounts/export/").json()
    parts = ("friends", "friend_requests_sent", "challenges_sent", "rooms")
    assert [got[part][0]["name"] for part in parts] == ["Bo", "Cy", "Bo", "Kitchen"]
    ada.delete()
    assert [word for word in ("'ada'", "kitchen") if word in all_that_is_stored()] == []
    assert "Deleted player" in as_(cy).get("/accounts/notices/").text


def test_a_guests_friends_and_blocks_follow_them_into_an_account(trio):
    ada, bo, cy = trio
    guest = User.objects.create_user("Lucky Otter", is_guest=True)
    for friend in (ada, bo):
        befriend(guest, friend)
    friends.block(cy, guest)
    merging.merge(guest, ada)
    assert set(Friendship.objects.values_list("user", "friend")) == {(ada.pk, bo.pk), (bo.pk, ada.pk)}
    assert Block.objects.values_list("user", "blocked").get() == (cy.pk, ada.pk)


def test_a_guest_who_came_by_an_invitation_has_the_friend_on_their_home_page(trio, as_):
    guest = User.objects.create_user("Lucky Otter", is_guest=True)
    friends.ask(guest, trio[0], is_invited=True)
    assert "/friends/brief.html" in as_(guest).get("/").text


def test_a_long_list_of_friends_has_pages_and_those_online_come_first(trio, monkeypatch):
    ada, bo, cy = trio
    for other in (bo, cy):
        friends.ask(ada, other)
        friends.ask(other, ada)
    monkeypatch.setattr("social.views.friends.FRIENDS_A_PAGE", 1)
    assert [names(shown(ada, "friends", query)) for query in ("", "?page=2")] == [["Bo"], ["Cy"]]
    monkeypatch.setattr(presence, "online", lambda _: {cy.pk})
    assert [names(shown(ada, "friends", query)) for query in ("", "?page=2")] == [["Cy"], ["Bo"]]
