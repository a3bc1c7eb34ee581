import pytest
from django.contrib.auth import get_user
from django.core.cache import cache

from accounts.models import FOR_GOOD, User
from games.live import facade
from games.models import Case, Match, MatchPlayer
from tests.accounts.conftest import PASSWORD, sign_in
from tests.games.moderation import scenes

OFFER = "/accounts/guest/games/"

pytestmark = pytest.mark.usefixtures("store")


@pytest.fixture
def member(db):
    cache.clear()
    return User.objects.create_user("Mia", password=PASSWORD)


@pytest.fixture
def guest(client, member):
    return User.objects.get(pk=client.post("/accounts/guest/").json()["player"])


def played(*users, status=Match.Status.FINISHED):
    match = Match.objects.create(kind="private", status=status, setup={}, deal={})
    for seat, user in enumerate(users):
        MatchPlayer.objects.create(match=match, seat=seat, user=user)
    return match


def seated(match):
    return [seat.name for seat in match.players.order_by("seat")]


def test_a_guest_brings_their_games_slaps_and_cases_and_goes_on(client, guest, member):
    rival = User.objects.create_user("Rival")
    match = played(guest, rival)
    scenes.slapped(guest, match, [250])
    Case.objects.create(user=guest, reporter=rival, cause="report", match=match)
    Case.objects.create(user=rival, reporter=guest, cause="report", match=match)
    offer = sign_in(client, "Mia", next="/rules/").url
    assert "played 1 game as the guest" in client.get(offer).text
    assert seated(match) == [guest.username, "Rival"]
    assert client.post(offer).url == client.post(offer).url == "/rules/"
    assert seated(match) == ["Mia", "Rival"]
    assert (member.reflexes.count(), member.cases.count(), member.reports.count()) == (1, 1, 1)
    assert not User.objects.filter(pk=guest.pk).exists()


def test_a_guest_who_has_not_played_is_asked_nothing(client, guest):
    assert sign_in(client, "Mia").url == "/"


def test_games_that_are_left_behind_are_not_offered_again(client, guest):
    match = played(guest)
    client.post(sign_in(client, "Mia").url, {"leave": ""})
    client.post(OFFER)
    assert (seated(match), OFFER in client.get("/accounts/").text) == ([guest.username], False)


def test_an_account_never_gets_two_seats_in_one_match(client, guest, member):
    alone, together = played(guest), played(guest, member)
    scenes.slapped(guest, together, [250])
    offer = sign_in(client, "Mia").url
    assert "you both played" in client.get(offer).text
    client.post(offer)
    assert (seated(alone), seated(together)) == (["Mia"], ["Deleted player", "Mia"])
    assert not member.reflexes.exists()


def test_nothing_moves_until_the_guests_game_has_ended(client, guest):
    earlier, live = played(guest), played(guest, status=Match.Status.OPEN)
    assert "still in a game" in client.post(sign_in(client, "Mia").url).text
    assert seated(earlier) == [guest.username]
    Match.objects.update(status=Match.Status.FINISHED)
    assert OFFER in client.get("/accounts/").text
    client.post(OFFER)
    assert seated(earlier) == seated(live) == ["Mia"]


def test_the_guest_gives_up_a_seat_in_a_waiting_room(client, guest, django_capture_on_commit_callbacks):
    played(guest)
    code = client.post("/tables/new/").url.split("/")[2]
    sign_in(client, "Mia")
    assert facade.load_table(code).seat_of(str(guest.pk))
    with django_capture_on_commit_callbacks(execute=True):
        client.post(OFFER)
    table = facade.load_table(code)
    assert table is None or not table.seat_of(str(guest.pk))


@pytest.mark.parametrize("is_banned_first", [True, False])
def test_a_banned_guest_signs_in_but_keeps_the_games_and_the_ban(client, guest, member, is_banned_first):
    match = played(guest)
    User.objects.filter(pk=guest.pk).update(banned_until=FOR_GOOD if is_banned_first else None)
    assert (sign_in(client, "Mia").url == "/") == is_banned_first
    User.objects.filter(pk=guest.pk).update(banned_until=FOR_GOOD)
    client.post(OFFER)
    assert (get_user(client), seated(match)) == (member, [guest.username])
