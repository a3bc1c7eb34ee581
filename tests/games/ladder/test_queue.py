import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.signals import shut_out
from games.bots.levels import LEVELS
from games.ladder import matchmaking, queue
from games.ladder.frames import Queued, QueueRequest, TurnedAway, read_request
from games.live import facade, heartbeat, runtime
from games.live.notices import Matched
from games.matches import sources, tables
from games.matches.start import Player, start_match
from games.models import Bot, Conduct, Maintenance, Match, QueueEntry, Summons
from games.referee import commands
from games.referee.public import Ending
from games.referee.refusal import Refused
from tests.games.ladder.club import deal, end, hold, people, play, ticket

pytestmark = pytest.mark.usefixtures("store")
START = timezone.now()


def at(seconds):
    return START + timedelta(seconds=seconds)


def join(user, seconds=0, **options):
    return hold(ticket(user, at(seconds), **options), at(seconds))


def stay(user, seconds, **options):
    heartbeat.beat(at(seconds))
    return hold(ticket(user, START, **options)._replace(is_new=False), at(seconds))


def wave(seconds=0):
    """With every tab still answering. Returns the names at each open table."""
    QueueEntry.objects.update(seen_at=at(seconds))
    matchmaking.run_wave(at(seconds))
    return [{seat.name for seat in match.players.all()} for match in Match.objects.filter(status="open")]


def test_the_pools_do_not_mix(four):
    for user, pool in zip(four, ["duel", "four", "duel", "four"], strict=True):
        join(user, pool=pool)
    assert wave() == [{"Ada", "Cy"}]
    assert stay(four[0], 1) == Matched(Match.objects.get().table_code)
    assert stay(four[1], 2) == Queued(
        waited=2000,
        bot_after=15_000,
        playing=2,
        waiting=2,
        full=False,
        pools={"duel": 0, "four": 2, "sprint": 0},
    )


def test_bots_on_duty_near_the_rating_fill_the_table(four):
    Bot.objects.create(key="otto", is_on=False)
    join(four[0], pool="four")
    join(four[1], pool="four")
    assert wave(14) == []
    assert wave(15) == [{"Ada", "Bo", "Juno", "Wren"}]


def test_with_every_bot_off_or_people_only_no_bot_is_promised_or_seated(four):
    assert join(four[0], people_only=True, pool="four").bot_after is None
    assert wave(60) == []
    Bot.objects.bulk_create(Bot(key=key, is_on=False) for key in LEVELS)
    assert join(four[1]).bot_after is None
    assert wave(60) == []


def test_a_second_tab_takes_the_place_and_the_first_cannot_cancel_it(four):
    join(four[0], socket="first")
    assert join(four[0], 2, socket="second").waited == 2000
    assert stay(four[0], 2, socket="first") is None
    queue.leave([(ticket(four[0], START, socket="first"), None)])
    assert (wave(2), QueueEntry.objects.count()) == ([], 1)
    assert join(four[0], 3, pool="four").waited == 0


def test_a_silent_tab_is_dropped(four):
    join(four[0])
    join(four[1], 7)
    matchmaking.run_wave(at(7))
    assert (Match.objects.count(), QueueEntry.objects.get().user) == (0, four[1])


@pytest.mark.parametrize("change", [{"pool": "four"}, {"people_only": True}, None])
def test_a_change_of_mind_after_pairing_seats_nobody(four, change):
    join(four[0])
    paired = matchmaking.waiting("duel", at(15))
    join(four[0], **change) if change else queue.leave([(ticket(four[0], START), None)])
    assert matchmaking.seat([("duel", paired)]) == 0
    assert not Match.objects.exists()


def test_a_worker_that_dies_after_claiming_leaves_nobody_stuck(four, monkeypatch):
    join(four[0])
    join(four[1])
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(tables, "open_for_matches", lambda *_: sys.exit())
        wave()
    match = Match.objects.get()
    assert [stay(user, 2) for user in four[:2]] == [Matched(match.table_code)] * 2
    assert facade.load_table(match.table_code).match.id == match.id
    queue.leave([(ticket(four[0], START), match.table_code)])
    assert Summons.objects.get().user == four[1]


def test_the_last_two_games_decide_who_is_a_rival(four):
    ada, bo, cy, _ = four
    play(ada, bo)
    play(ada, bo)
    end(deal(ada, cy), Ending(void="lost"))
    join(ada)
    join(bo)
    join(cy, 1)
    assert wave(2) == [{"Ada", "Cy"}]


def test_whoever_was_stood_up_goes_first_once(four):
    ada, bo, cy, di = four
    end(deal(ada, di), Ending(void="no_show", absent=(1,)), at=START)
    join(bo)
    join(cy, 1)
    join(ada, 2)
    assert wave(2) == [{"Ada", "Bo"}]
    assert not hasattr(User.objects.get(pk=ada.pk), "front_place")


def test_a_repeated_leaver_waits_for_the_table_that_they_left(four):
    for user in four:
        join(user, pool="four")
    wave()
    match = Match.objects.get()

    async def two_leave(live):
        table = await live.tables.get(match.table_code)
        table.match.gathering_since = None
        table.seats[0].socket, table.seats[1].socket = "a", "b"
        for socket in "ab":
            table = await live.tables.apply(table.code, commands.Leave(socket, match.id), table)

    runtime.run(two_leave)
    first_time, again = (match.players.get(seat=seat).user for seat in (0, 1))
    Conduct.objects.create(user=again, games_owed=1)
    assert (type(join(first_time)), join(again)) == (Queued, TurnedAway("left_game"))


def test_a_banned_user_is_refused_dropped_and_never_seated(four):
    join(four[0])
    join(four[1])
    User.objects.filter(pk=four[0].pk).update(banned_until=at(86_400))
    assert wave() == []
    shut_out.send(User, user_id=four[0].pk)
    assert QueueEntry.objects.get().user == four[1]
    assert join(four[0]).code == "banned"


def test_maintenance_empties_the_queue_and_says_why(four):
    join(four[0])
    join(four[1])
    Maintenance.objects.create(notice="Back at noon.")
    assert wave() == []
    assert stay(four[0], 2) == join(four[2]) == TurnedAway("maintenance", notice="Back at noon.")
    assert QueueEntry.objects.get().user == four[1]


def test_a_full_site_holds_people_in_the_queue(four, settings):
    settings.MAX_GAMES = 1
    for order, user in enumerate(four):
        join(user, order)
    assert wave(3) == [{"Ada", "Bo"}]
    assert stay(four[2], 4).full
    end(Match.objects.get(), Ending((0, 1)))
    assert wave(5) == [{"Cy", "Di"}]


def test_with_no_worker_the_player_is_told_once_one_has_had_time_to_start(four):
    join(four[0])
    waiting = ticket(four[0], START)._replace(is_new=False)
    assert isinstance(hold(waiting, at(2)), Queued)
    assert hold(waiting, at(4)) == TurnedAway("down")
    assert not QueueEntry.objects.exists()
    assert isinstance(stay(four[0], 6), Queued)


def test_the_sockets_options_are_checked():
    assert (read_request(b""), read_request(b"pool=four&people_only=true")) == (
        QueueRequest(),
        QueueRequest("four", True),
    )
    for query in (b"pool=ten", b"people_only=perhaps", b"colour=red", b"pool=\xff"):
        with pytest.raises(Refused, match="pool=duel, four or sprint"):
            read_request(query)


def test_a_tab_left_open_does_not_jump_to_a_private_table_but_a_fresh_press_does(four):
    join(four[0])
    match = start_match(sources.BOT, sources.setup(), [Player(four[0].pk), Player(bot="pip")])
    assert stay(four[0], 2) == join(four[0], 2, again=True) == TurnedAway("playing")
    assert not QueueEntry.objects.exists()
    assert join(four[0], 2) == Matched(match.table_code)
    end(match, Ending((0, 1)))
    assert isinstance(stay(four[0], 4), Queued)


def test_a_crowd_joins_and_stays_in_as_many_queries_as_one(db):
    def queries(names):
        tickets = [ticket(user, START, user.username) for user in people(*names)]
        with CaptureQueriesContext(connection) as asked:
            assert {type(each) for each in queue.hold(tickets, START)} == {Queued}
            staying = [each._replace(is_new=False) for each in tickets]
            assert {each.waited for each in queue.hold(staying, at(2))} == {2000}
            queue.leave([(each, None) for each in tickets])
        return len(asked)

    assert queries([f"Player {number}" for number in range(100)]) == queries(["Alone"])


def test_of_two_tabs_in_one_batch_the_later_has_the_place(four):
    first, second = queue.hold([ticket(four[0], START, socket) for socket in ("first", "second")], START)
    assert (first, type(second), QueueEntry.objects.get().socket) == (None, Queued, "second")


def test_waves_that_are_asked_for_during_one_become_a_single_wave(monkeypatch):
    waves = []

    def run_wave(now):
        waves.append(now)
        for _ in range(50 if len(waves) == 1 else 0):
            matchmaking.run_waves()
        return False

    monkeypatch.setattr(matchmaking, "run_wave", run_wave)
    matchmaking.run_waves()
    assert len(waves) == 2


def test_a_queue_longer_than_a_wave_is_seated_at_once_and_the_worker_counts_as_alive(four, monkeypatch):
    monkeypatch.setattr(matchmaking, "TABLES_IN_A_WAVE", 1)
    now = timezone.now()
    queue.hold([ticket(user, now) for user in four], now)
    matchmaking.run_waves()
    assert (Match.objects.count(), heartbeat.is_alive(now)) == (2, True)


def test_sprint_is_a_pool_of_its_own_with_its_own_rules_and_bots(four):
    join(four[0], pool="sprint")
    assert join(four[1]).pools == {"duel": 1, "four": 0, "sprint": 1}
    assert wave(14) == []
    wave(15)
    assert {match.pool: match.setup["rules"]["target"] for match in Match.objects.all()} == {
        "duel": None,
        "sprint": 7,
    }


def test_whoever_asks_for_a_bot_now_gets_one_at_its_rating_in_that_pool(four):
    Bot.objects.bulk_create(Bot(key=key, is_on=False) for key in LEVELS if key != "zap")
    join(four[0], pool="sprint")
    join(four[1], pool="sprint", bot_now=True, people_only=True)
    assert wave() == [{"Bo", "Zap"}]
    assert Match.objects.get().players.get(bot="zap").rating_before == 2430
