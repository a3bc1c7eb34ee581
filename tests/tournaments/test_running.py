"""Arenas and knockouts from start to finish, through everything that could hang one."""

import random
from datetime import timedelta
from itertools import pairwise
from unittest.mock import patch

import pytest
from django.core.exceptions import ValidationError
from django.test import TestCase

from accounts.models import FOR_GOOD, User
from accounts.personal_data import delete_account
from games.live import facade
from games.matches import sources, tables
from games.matches.finish import Outcome, finish_match
from games.matches.start import Player, start_match
from games.models import Maintenance, Match, Rating
from games.moderation.voiding import void_match
from games.referee.public import Ending
from tests.games.ladder import club
from tournaments import entries, organiser, pairing
from tournaments.state import State

from .hall import WIN

FOUR = ("A", "B", "C", "D")


def knockout(hall, names=FOUR, **terms):
    return hall(*names, format="knockout", **terms)


def test_an_arena_pairs_again_scores_streaks_and_ends_at_its_bell(hall):
    cup = hall(*FOUR, minutes=2).start()
    assert cup.pairs() == {"A B", "C D"}
    met = []
    for _ in range(3):
        met.append(str(cup.game_of("A")))
        cup.win("A")
        cup.end(cup.open_games()[0].match, WIN[0])
        assert not cup.wait(1).pairs()  # they are reading the result
        cup.wait(3)
    assert cup.points()["A"] == 8
    assert met[0] != met[1] != met[2]
    late = cup.open_games()
    assert cup.wait(120).tournament.status == "finished"
    for game in late:
        cup.end(game.match, WIN[0])
    assert (cup.wait().points()["A"], cup.tournament.due_at) == (8, None)
    assert cup.users["A"].entrants.get().place == 1


@pytest.mark.parametrize(("seconds", "points"), [(59, 2), (61, 0)])
def test_the_bell_goes_by_when_a_game_ended_however_late_the_worker_is(hall, seconds, points):
    cup = hall("A", "B", minutes=1).start()
    cup.now += timedelta(seconds=seconds)
    cup.win("A")
    assert cup.wait(30).points()["A"] == points


def test_of_three_nobody_waits_twice_running(hall):
    cup, waiting = hall("A", "B", "C").start(), []
    for _ in range(6):
        waiting += {"A", "B", "C"} - set(cup.pairs().pop().split())
        cup.end(cup.open_games()[0].match, WIN[0])
        cup.wait()
    assert sorted(waiting) == list("AABBCC")
    assert all(one != two for one, two in pairwise(waiting))


def test_joining_late_pausing_missing_a_game_and_coming_back(hall):
    cup = hall("A").start()
    cup.join("B")
    cup.wait().miss("B")
    assert (cup.wait().pairs(), cup.points(), cup.doing("B")) == (set(), {"A": 2, "B": 0}, "paused")
    entries.leave(cup.id, cup.users["A"])
    cup.join("B")
    assert not cup.wait().pairs()
    cup.join("A")
    assert cup.wait().pairs() == {"A B"}
    cup.end(cup.game_of("A").match, WIN[0], left=[1])
    assert (cup.wait().doing("A"), cup.doing("B")) == ("ready", "paused")


def test_a_pause_stops_the_clock_and_lapses_by_itself(hall):
    cup = hall("A", "B", minutes=1).start()
    organiser.pause(cup.id)
    cup.wait(300).win("A")
    assert (cup.wait().pairs(), cup.points()["A"], cup.board.summary.held) == (set(), 2, "paused")
    assert cup.wait(1800).pairs() == {"A B"}
    assert cup.tournament.ends_at == cup.now + timedelta(minutes=1)


def test_a_knockout_is_seeded_by_rating_with_byes_to_the_top_and_a_game_for_third(hall):
    cup = knockout(hall, "ABCDE", third_place=True)
    Rating.objects.create(user=cup.users["E"], pool="sprint", mu=3000, sigma=1)
    assert cup.start().pairs() == {"C D", "A B"}
    for winner in "DAEAB":
        cup.win(winner)
        cup.wait()
    assert cup.places() == {"A": 1, "E": 2, "B": 3, "D": 4, "C": 5}
    assert cup.tournament.status == "finished"


def test_best_of_three_needs_two_wins_and_a_lost_game_is_played_again(hall):
    cup = knockout(hall, "ABC", best_of=3).start()
    cup.win("B")
    cup.end(cup.wait().game_of("B").match, Ending(void="lost"))
    cup.wait().win("C")
    cup.wait().win("C")
    assert cup.wait().pairs() == {"A C"}


def test_a_no_show_forfeits_and_of_two_the_better_seed_goes_on(hall):
    cup = knockout(hall, best_of=5).start()
    cup.miss("A")
    cup.miss("B", "C")
    assert cup.wait().pairs() == {"D B"}


def test_a_voided_result_is_played_again_until_the_bracket_has_moved_on(hall, mod):
    cup = knockout(hall).start()
    void_match(cup.win("A"), mod, "Because")
    assert cup.wait().pairs() == {"A D", "B C"}
    second = cup.win("D")
    cup.win("B")
    cup.wait()
    void_match(second, mod, "Because")
    assert cup.wait().pairs() == {"D B"}


def test_voiding_a_game_of_a_finished_rated_arena_undoes_points_place_and_rating(hall, mod):
    cup = hall("A", "B", rated=True).start()
    won = cup.win("B")
    assert (won.pool, club.rating(cup.users["B"], "sprint").wins) == ("sprint", 1)
    organiser.end(cup.id)
    assert cup.users["B"].entrants.get().place == 1
    void_match(won, mod, "Because")
    assert (cup.points()["B"], cup.users["B"].entrants.get().place) == (0, None)
    assert club.rating(cup.users["B"], "sprint").games == 0


def test_the_banned_and_the_deleted_forfeit(hall):
    cup = knockout(hall, third_place=True).start()
    cup.win("A")
    cup.win("B")
    User.objects.filter(username="A").update(banned_until=FOR_GOOD)
    delete_account(cup.users["D"])
    assert cup.wait().wait().places() == {"B": 1, "A": 2, "C": 3, None: 4}


def test_maintenance_and_a_full_server_only_delay_it(hall, settings):
    cup = knockout(hall)
    Maintenance.objects.create()
    assert (cup.start().wait(3600).pairs(), cup.board.summary.held) == (set(), "maintenance")
    Maintenance.objects.all().delete()
    settings.MAX_GAMES = 1
    assert (cup.wait().pairs(), cup.board.summary.held) == ({"A D"}, "full")
    cup.win("A")
    assert cup.wait().pairs() == {"B C"}


def test_someone_in_another_game_is_waited_for_but_not_for_ever(hall):
    cup = knockout(hall)
    elsewhere = [
        start_match(sources.BOT, sources.setup(), [Player(cup.users[name].pk), Player(bot="pip")])
        for name in "AB"
    ]
    assert (cup.start().pairs(), cup.doing("A")) == (set(), "busy")
    cup.end(elsewhere[1], WIN[0])
    assert cup.wait(200).pairs() == {"B C"}
    cup.win("B")
    assert cup.wait(101).wait().pairs() == {"D B"}
    assert Match.objects.get(pk=elsewhere[0].pk).status == "open"


def test_a_plan_that_another_worker_has_overtaken_deals_nothing(hall):
    cup = knockout(hall)
    organiser.start(cup.id)
    stale = State(cup.tournament, cup.now)
    cup.wait(0).win("A")
    cup.win("B")
    pairing.next_games(stale)
    assert Match.objects.count() == 2


@pytest.mark.parametrize("step", [(tables, "open_for_matches"), (sources.dealt, "send_robust")])
def test_the_next_worker_opens_the_table_and_calls_the_players_of_one_that_died(hall, step):
    cup = hall("A", "B")
    with patch.object(*step, side_effect=SystemExit), pytest.raises(SystemExit):
        cup.start()
    with patch.object(sources.dealt, "send_robust") as call:
        (game,) = cup.wait().wait().open_games()
    call.assert_called_once_with(Match, user_ids=[user.pk for user in cup.users.values()])
    assert facade.load_table(game.match.table_code).running


def test_nobody_forfeits_a_game_to_which_they_were_never_called(hall):
    cup = knockout(hall, "ABC")
    with patch.object(sources.dealt, "send_robust", side_effect=SystemExit), pytest.raises(SystemExit):
        cup.start()
    cup.miss("B", "C")
    assert cup.wait().pairs() == {"B C"}


def test_it_starts_by_the_clock_or_is_called_off(hall):
    enough, too_few, forgotten = knockout(hall), knockout(hall, "EF"), hall("G")
    with pytest.raises(ValidationError, match="at least three"):
        too_few.start()
    for cup in (enough, too_few):
        type(cup.tournament).objects.filter(pk=cup.id).update(starts_at=cup.now, due_at=cup.now)
    forgotten.wait()
    assert [cup.tournament.status for cup in (enough, too_few, forgotten)] == ["running", "finished", "open"]
    assert (forgotten.wait(31 * 86_400).tournament.status, forgotten.tournament.started_at) == (
        "finished",
        None,
    )


def _mischief(cup, rng, mod):
    """One thing that may happen to a tournament."""
    name, games, roll = rng.choice(list(cup.users)), cup.open_games(), rng.random()
    if roll < 0.05:
        organiser.remove(cup.id, cup.entrant(name))
    elif roll < 0.1:
        entries.leave(cup.id, cup.users[name])
    elif roll < 0.15 and (
        played := Match.objects.filter(status="finished").order_by("created_at", "id").last()
    ):
        void_match(played, mod, "Because")
    elif roll < 0.2 and games:
        organiser.decide(cup.id, games[0].two_id, games[0].match_id)
    elif games:
        misses = [Ending(void="no_show", absent=absent) for absent in [(0,), (1,), (0, 1)]]
        ending = rng.choice([*WIN * 4, Ending(void="lost"), *misses])
        match = cup.end(rng.choice(games).match, ending)
        assert not finish_match(match.pk, Outcome(ending))
    for decided in Match.objects.filter(status="open", tournament_game__outcome__in=("decided", "forfeit")):
        cup.end(decided, Ending(void="abandoned"))


@pytest.mark.parametrize("seed", range(6))
def test_a_knockout_ends_with_one_winner_whatever_happens(hall, mod, seed):
    rng = random.Random(seed)
    names = [f"P{n}" for n in range(rng.randint(3, 11))]
    cup = knockout(hall, names, best_of=rng.choice([1, 3]), third_place=seed % 2).start()
    for _ in range(200):
        if cup.wait().tournament.status == "finished":
            break
        _mischief(cup, rng, mod)
    assert cup.tournament.status == "finished"
    champion = cup.tournament.entrants.get(pk=cup.board.shared.rounds[-1][0].winner)
    firsts = [name for name, place in cup.places().items() if place == 1]
    assert firsts == [str(champion)] or champion.state == "removed"


@pytest.mark.parametrize("seed", range(3))
def test_an_arenas_standings_equal_a_recount_of_its_games_whatever_happens(hall, mod, seed):
    cup, rng = hall(*"ABCDEFG", minutes=4).start(), random.Random(seed)
    while cup.wait(7).tournament.status == "running":
        _mischief(cup, rng, mod)
    recount, run = dict.fromkeys(cup.users, 0), dict.fromkeys(cup.users, 0)
    for game in cup.tournament.games.exclude(outcome__in=("void", "late")).order_by("id"):
        if game.outcome == "played":
            assert (game.match.status, game.match.players.get(place=1).name) == ("finished", str(game.winner))
        for name in (str(game.one), str(game.two)):
            run[name] = run[name] + 1 if name == str(game.winner) else 0
            recount[name] += (0, 2, 2, 4)[min(run[name], 3)]
    assert sum(recount.values()) > 0
    assert cup.points() == {name: points for name, points in recount.items() if cup.doing(name) != "removed"}


def test_a_ban_takes_someone_out_of_a_tournament_that_has_not_begun(hall):
    cup = hall("A", "B")
    cup.users["A"].banned_until = FOR_GOOD
    with TestCase.captureOnCommitCallbacks(execute=True):
        cup.users["A"].save()
    assert cup.points() == {"B": 0}


def test_the_removed_take_no_place_and_a_forfeit_is_no_game(hall):
    cup = knockout(hall, "ABC").start()
    organiser.remove(cup.id, cup.entrant("A"))
    cup.win("C")
    assert (cup.wait().wait().places(), cup.points()) == ({"C": 1, "B": 2}, {"C": 1, "B": 0})


def test_nobody_is_placed_for_staying_away(hall):
    cup = hall("A", "B").start()
    cup.miss("A", "B")
    organiser.end(cup.id)
    assert (cup.board.summary.games, {each.place for each in cup.tournament.entrants.all()}) == (0, {None})


def test_an_organisers_ban_calls_off_what_waited_for_them(hall):
    cup = hall("A")
    cup.teacher.banned_until = FOR_GOOD
    with TestCase.captureOnCommitCallbacks(execute=True):
        cup.teacher.save()
    assert cup.tournament.status == "finished"
