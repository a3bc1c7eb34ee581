"""A match's one way in and one way out, on the real store and database."""

from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from accounts.signals import erasing
from games.ladder.results import QUEUE
from games.live import facade, runtime
from games.matches import claims, sources, tasks
from games.matches.finish import Outcome, finish_match, record_match
from games.matches.search import Search
from games.matches.start import CannotStart, Player, begin_at_waiting_table, start_match
from games.matches.tables import open_waiting_room
from games.models import Action, Maintenance, Match, MatchPlayer, RatingChange
from games.moderation.sanctions import ban_user
from games.moderation.voiding import void_match
from games.referee import commands
from games.referee.public import Ending
from games.referee.refusal import Refused
from games.referee.setup import RANKED_POLICY

pytestmark = pytest.mark.usefixtures("store")
LATER = timezone.now() + timedelta(days=1)


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("Olga")


@pytest.fixture
def cup(monkeypatch):
    """A new source, which notes every ending that it hears of."""
    heard = []
    source = sources.Source(
        "cup",
        "private",
        replace(RANKED_POLICY, rated=False),
        on_finish=lambda match, players, ending: heard.append(ending.void or ending.places),
        on_strike=lambda match: heard.append("struck"),
    )
    monkeypatch.setitem(sources._sources, "cup", source)
    return source, heard


@pytest.fixture
def well_under_way(monkeypatch):
    """Every game counts as really played, though it has had no time to be."""
    monkeypatch.setattr("games.stats.participation.OWN_MOVES", 0)


def start(source, *users):
    """Everyone has arrived, each on the socket that has their name."""
    players = [Player(user.pk) for user in users]
    pool = ("duel" if len(users) == 2 else "four") if source is QUEUE else ""
    match = start_match(source, replace(sources.setup(), countdown_ms=0), players, pool=pool)
    for user in users:
        facade.apply(match.table_code, commands.Connect(user.username, str(user.pk), user.username))
    return match


def waiting_room(host, *others):
    code = open_waiting_room(sources.LOBBY, sources.setup(), host)
    facade.apply(code, commands.Connect(host.username, str(host.pk), host.username))
    for user in others:
        facade.apply(code, commands.Sit(user.username, str(user.pk), user.username))
    return code


def press_start(code, user):
    facade.apply(code, commands.Start(user.username, None, "NEXT"))


def take_cards_from(match, seat, **position):
    table = facade.load_table(match.table_code)
    hands = list(table.match.game.hands)
    hands[seat] = ()
    table.match.game = replace(table.match.game, hands=tuple(hands), turn=(seat + 1) % len(hands), **position)
    facade.create_tables([(table, commands.Measure(table.seats[seat].socket, 50))])


def leave(match, user):
    facade.apply(match.table_code, commands.Leave(user.username, match.id))


def refusal(*users):
    with pytest.raises(CannotStart) as raised:
        start(sources.BOT, *users)
    return raised.value.cause, raised.value.seat


def test_every_check_is_made_on_the_way_in(four, settings):
    ada, bo, cy, di = four
    start(QUEUE, ada, bo)
    assert refusal(cy, bo) == ("busy", 1)
    User.objects.filter(pk=di.pk).update(banned_until=LATER)
    assert refusal(di, cy) == refusal(User(pk=999), cy) == ("banned", 0)
    settings.MAX_GAMES = 1
    assert refusal(cy, di) == ("full", None)
    Maintenance.objects.create(notice="Soon.")
    assert refusal(cy, di) == ("maintenance", None)
    assert (Match.objects.count(), MatchPlayer.objects.count()) == (1, 2)


def test_a_source_hears_once_of_a_result_and_once_of_its_being_struck_out(four, cup, owner):
    source, heard = cup
    match = start(source, *four[:2])
    leave(match, four[0])
    for _ in range(2):
        record_match(match.id)
        tasks.sweep_matches(LATER)
    assert heard == [(1, 0)]
    void_match(match, owner, "A fault")
    assert not finish_match(match.id, Outcome(Ending(void="admin")))
    assert heard == [(1, 0), "struck"]


def test_a_source_hears_of_a_match_that_is_voided_lost_or_not_turned_up_for(four, cup, owner):
    source, heard = cup
    void_match(start(source, *four[:2]), owner, "A fault")
    facade.forget_match(start(source, *four[:2]).id)
    tasks.sweep_matches(timezone.now())
    assert heard == ["admin"], "a match that has only just been written may not have its table yet"
    tasks.sweep_matches(LATER)
    match = start_match(source, sources.setup(), [Player(user.pk) for user in four[:2]])
    facade.apply(match.table_code, commands.Expel(str(four[0].pk)))
    tasks.sweep_matches(timezone.now())
    assert heard == ["admin", "lost", "no_show"]
    assert not MatchPlayer.objects.filter(is_open=True)


def test_if_a_sources_handler_fails_nothing_is_recorded_until_it_works(four, cup, monkeypatch, caplog):
    source, heard = cup
    match = start(source, *four[:2])
    leave(match, four[0])
    with monkeypatch.context() as patch:
        patch.delitem(sources._sources, "cup")
        tasks.sweep_matches(LATER)
    assert (Match.objects.get().status, "could not be recorded yet" in caplog.text) == ("open", True)
    tasks.sweep_matches(LATER)
    assert (Match.objects.get().status, heard, facade.finished_matches()) == ("finished", [(1, 0)], [])


def test_the_policy_decides_and_not_the_kind(four, cup):
    match = start(cup[0], *four[:2])
    with pytest.raises(Refused, match="fixed"):
        facade.apply(match.table_code, commands.Sit("Cy", str(four[2].pk), "Cy"))
    leave(match, four[0])
    record_match(match.id)
    assert Search(None).page(5).matches == Search(None, four[0].pk).page(5).matches == [match]
    assert (match.kind, RatingChange.objects.count()) == ("private", 0)


@pytest.mark.parametrize("position", [{"challenger": 0, "chances": 1}, {}])
def test_a_hosts_start_takes_nobody_else_out_of_their_game(four, position):
    ada, bo, cy, di = four
    code, ranked = waiting_room(di, ada), start(QUEUE, ada, bo, cy)
    take_cards_from(ranked, 0, **position)
    press_start(code, di)
    tasks.deal(code, "NEXT")
    assert facade.load_table(ranked.table_code).is_playing(str(ada.pk))
    assert (facade.load_table(code).starting, list(Match.objects.all())) == (None, [ranked])


@pytest.mark.parametrize(("position", "is_dealt"), [({"challenger": 0, "chances": 1}, False), ({}, True)])
def test_a_players_own_start_does_if_they_have_nothing_left_to_play_for(four, position, is_dealt):
    ada, bo, cy, di = four
    code, ranked = waiting_room(ada, di), start(QUEUE, ada, bo, cy)
    take_cards_from(ranked, 0, **position)
    press_start(code, ada)
    tasks.deal(code, "NEXT")
    assert claims.current_table(ada.pk) == (code if is_dealt else ranked.table_code)


def test_whoever_withdrew_cannot_take_that_seat_up_again(four):
    ada, bo, cy, di = four
    first = start(sources.LOBBY, ada, bo, cy)
    take_cards_from(first, 0)
    assert claims.current_table(ada.pk, withdraw=True) is None
    start(QUEUE, ada, di)
    with pytest.raises(Refused, match="You left this game"):
        facade.apply(first.table_code, commands.Sit("again", str(ada.pk), "Ada"))
    facade.apply(first.table_code, commands.Void(first.id, "admin"))
    assert facade.apply(first.table_code, commands.Sit("again", str(ada.pk), "Ada")).seat_of(str(ada.pk))


def test_deleting_an_account_during_the_deal_calls_it_off_and_the_table_lives_on(four):
    ada, bo, cy, _ = four
    code = waiting_room(ada, bo, cy)
    press_start(code, ada)
    table = facade.load_table(code)
    erasing.send(User, user=cy)
    match = start_match(sources.LOBBY, table.setup, [Player(user.pk) for user in four[:3]], at=table)
    assert Match.objects.values_list("status", "void_cause").get() == ("void", "abandoned")
    assert facade.load_table(code).match is None

    facade.apply(code, commands.Start("Ada", None, "AGAIN"))
    tasks.deal(code, "AGAIN")
    begin_at_waiting_table(match)
    assert facade.load_table(code).match.size == 2


def test_a_table_that_was_given_up_is_recorded_as_void_with_what_was_played(four):
    match = start(QUEUE, *four[:2])
    runtime.run(lambda live: live.tables.abort(match.table_code))
    tasks.sweep_matches(timezone.now())
    match.refresh_from_db()
    assert (match.void_cause, hasattr(match, "replay"), claims.current_table(four[0].pk)) == (
        "lost",
        True,
        None,
    )


def test_a_banned_user_who_still_has_a_seat_loses_it_and_is_not_dealt_in(four):
    ada, bo, cy, _ = four
    code = waiting_room(ada, bo, cy)
    User.objects.filter(pk=cy.pk).update(banned_until=LATER)
    press_start(code, ada)
    tasks.deal(code, "NEXT")
    table = facade.load_table(code)
    assert ([seat.name for seat in table.seats], table.starting) == (["Ada", "Bo"], None)
    assert not Match.objects.exists()


@pytest.mark.usefixtures("well_under_way")
@pytest.mark.parametrize("has_cards", [True, False])
def test_a_ban_counts_as_leaving_at_once(four, owner, has_cards, django_capture_on_commit_callbacks):
    ada, bo, cy, _ = four
    code, match = waiting_room(cy, ada), start(QUEUE, ada, bo)
    if not has_cards:
        take_cards_from(match, 0, challenger=0, chances=1)
    with django_capture_on_commit_callbacks(execute=True):
        ban_user(ada, owner, "Cheating", LATER)
    record_match(match.id)
    banned = match.players.get(user=ada)
    assert (banned.place, banned.left, banned.rating_change < 0) == (2, True, True)
    assert [seat.name for seat in facade.load_table(code).seats] == ["Cy"]


def test_the_sweep_makes_up_for_a_ban_that_never_reached_the_table(four):
    match = start(QUEUE, *four[:2])
    User.objects.filter(pk=four[0].pk).update(banned_until=LATER)
    tasks.sweep_matches(timezone.now())
    assert facade.load_table(match.table_code).match.ending.places == (1, 0)


@pytest.mark.usefixtures("well_under_way")
def test_a_refund_takes_in_a_match_that_was_in_play_when_it_was_made(four, owner):
    cheat, _, _, victim = four
    match = start(QUEUE, *four)
    leave(match, victim)
    Action.objects.create(kind=Action.Kind.REFUND, by=owner, user=cheat)
    leave(match, cheat)
    leave(match, four[1])
    record_match(match.id)
    assert [entry.user for entry in RatingChange.objects.filter(cause="refund")] == [victim]
