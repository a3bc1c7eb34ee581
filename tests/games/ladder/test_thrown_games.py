"""Games that are given up, thrown or played too often: their ratings, and their cases."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Notice, User
from games.ladder import standings
from games.ladder.entries import skill_of
from games.ladder.ledger import void_ratings
from games.ladder.recompute import recompute
from games.ladder.results import QUEUE
from games.live import facade
from games.matches import sources
from games.matches.finish import Outcome, finish_match
from games.matches.start import Player, start_match
from games.models import Case, Conduct, MatchPlayer, Rating
from games.referee import commands
from games.referee.events import MatchEvent
from games.rules.house import Rules
from games.stats.participation import absences
from games.stats.thrown_games import Game, Side, boosted, fed_to, sandbagged
from social import challenges
from social.terms import Terms
from tests.games.ladder.club import deal, people, play, rating
from tests.games.referee.scene import Scene

pytestmark = pytest.mark.django_db

HANDS = (" ".join(["2C", "3C", "4C"] * 8), " ".join(["5D", "6D", "7D"] * 8))


def given_up(winner, loser, *, cards=0, false_slaps=0, idles=False):
    """The loser leaves after so many cards, or else never makes a move."""
    scene = Scene.playing(*HANDS, rules=Rules(burn=3, limit=400))
    for card in range(cards):
        scene.lay()
        if card < false_slaps:
            scene.slap(1, 300)
    while idles and scene.view.state != "over":
        if scene.board.turn == 0:
            scene.flip()
        scene.wait(400)
    scene.do(commands.Leave("s1", "M"))
    over, match = scene.seen("over")[0], deal(winner, loser)
    events = [event for event in scene.events if isinstance(event, MatchEvent)]
    finish_match(match.id, Outcome(over.ending, None, over.board.left, over.board.laid, events))
    return match


def shown(user):
    return skill_of(rating(user)).shown, rating(user).games


@pytest.mark.parametrize("cards", [0, 12])
def test_leaving_before_the_game_has_been_played_moves_nothing_and_is_a_lapse(four, cards):
    given_up(*four[:2], cards=cards)
    assert not Rating.objects.exists()
    assert Conduct.objects.get().user == four[1]


def test_quitting_a_lost_game_early_costs_what_losing_does_and_gives_the_winner_nothing(four):
    ada, bo, cy, di = four
    match = given_up(ada, bo, cards=4, false_slaps=2)
    play(cy, di)
    assert (shown(ada), shown(bo)) == ((1500, 0), (shown(di)[0], 0))
    assert recompute(repair=False).wrong == 0
    void_ratings(match)
    assert (shown(bo), recompute(repair=False).wrong) == ((1500, 0), 0)


def test_a_seat_that_the_referee_played_for_gives_its_rival_nothing(four):
    given_up(*four[:2], idles=True)
    assert not Rating.objects.filter(user=four[0], games__gt=0).exists()
    assert MatchPlayer.objects.get(user=four[1]).absence


def test_a_game_that_was_under_way_is_rated_as_ever(four):
    given_up(*four[:2], cards=20)
    assert [shown(user) for user in four[:2]] == [(1579, 1), (1421, 1)]


def test_five_new_accounts_that_leave_in_the_countdown_lift_nobody_and_open_a_case(four, admin_client):
    for helper in people(*(f"Helper {number}" for number in range(5))) * 2:
        given_up(four[0], helper)
    case = Case.objects.get()
    assert (case.user, case.cause, len(case.games), Rating.objects.count()) == (four[0], "boosting", 10, 0)
    page = admin_client.get(f"/admin/games/case/{case.pk}/change/").text
    assert (page.count("hardly played"), "Helper 4" in page) == (10, True)
    assert "nobody gains rating" in admin_client.get(f"/matches/{case.match_id}/").text


def test_an_upheld_case_of_boosting_can_void_all_that_was_gained(four, admin_client):
    for helper in people(*(f"Helper {number}" for number in range(5))) * 2:
        given_up(four[0], helper, cards=22)
    assert shown(four[0])[0] > 1800
    page = f"/admin/games/case/{Case.objects.get().pk}/"
    for act in ("uphold", "void"):
        assert admin_client.post(f"{page}{act}/", {"reason": "Boosting"}).status_code == 302
    assert (shown(four[0]), recompute(repair=False).wrong) == ((1500, 0), 0)
    assert "Void these games" not in admin_client.get(f"{page}change/").text


def test_one_who_stays_and_slaps_has_played_though_the_timer_flipped_for_them():
    scene = Scene.playing("2C 3C 4C 5C 6C", "2D 7D 8D 9D 7H", rules=Rules(limit=400))
    scene.flip()
    while scene.board.laid < 2:
        scene.wait(400)
    scene.slap(1, 300)
    scene.wait(1500)
    scene.do(commands.Leave("s0", "M"))
    assert absences([event for event in scene.events if isinstance(event, MatchEvent)])[1] == ""


def test_three_thrown_games_are_warned_of_and_four_open_one_case_each_until_it_is_decided(four):
    ada, bo = four[:2]
    for _ in range(3):
        given_up(ada, bo, cards=22)
    assert ([(each.user, each.kind) for each in Notice.objects.all()], Case.objects.count()) == (
        [(bo, "short_losses")],
        0,
    )
    for _ in range(2):
        given_up(ada, bo, cards=22)
    assert {(case.user, case.cause) for case in Case.objects.all()} == {(ada, "boosting"), (bo, "throwing")}
    Case.objects.update(status="dismissed")
    given_up(ada, bo, cards=22)
    assert Case.objects.count() == 2


def lost(to, slaps, *, short=False):
    return Game("", False, Side(1, short, slaps), Side(to))


def test_slapless_losses_flag_a_helper_and_a_lapsed_expert_but_no_beginner():
    assert fed_to([lost(2, 0)] * 4, 2)
    assert not fed_to([lost(2, 0)] * 5 + [lost(2, 1)], 2)
    to_strangers = [lost(other, 0) for other in range(2, 9)]
    assert not sandbagged(to_strangers + [lost(9, 1)] * 10)
    assert sandbagged(to_strangers + [lost(9, 8)] * 10)


def test_wins_over_one_new_friend_or_over_a_few_passers_by_are_no_boosting():
    def won(against):
        return Game("", True, Side(1), Side(against, slaps=6, is_feeder=True))

    assert not boosted([won(2)] * 30)
    assert not boosted(list(map(won, range(2, 12))))
    assert boosted(list(map(won, range(2, 17))))


def test_a_place_on_the_board_takes_four_different_opponents(four):
    ada, *others = four

    def board():
        return [row.name for row in standings.by_rating("duel").rows()]

    for other in others * 4:
        play(ada, other)
    assert board() == []
    fourth = play(ada, "otto")
    assert board() == ["Ada"]
    void_ratings(fourth)
    assert board() == []


def test_the_upgrade_counts_everyones_opponents_so_far(four):
    for other in [*four[1:], "otto"]:
        play(four[0], other)
    Rating.objects.update(lacks_opponents=False)
    import_module("games.migrations.0013_count_opponents").count(apps, None)
    assert set(User.objects.filter(ratings__lacks_opponents=True)) == set(four[1:])


@pytest.mark.usefixtures("store")
def test_the_eleventh_game_of_the_day_is_casual_and_both_are_told_first(client, four):
    ada, bo, cy, _ = four
    for _ in range(10):
        first = play(ada, bo)
    challenges.send(ada, bo, Terms(rated=True))
    for user, path in ((ada, "/players/Bo/challenge/"), (bo, "/challenges/cards.html")):
        client.force_login(user)
        assert "ten rated games in 24 hours" in client.get(path).text

    def is_rated(*users):
        match = start_match(QUEUE, sources.ranked_setup(), [Player(user.pk) for user in users], pool="duel")
        assert facade.load_table(match.table_code).policy.rated == match.rated
        MatchPlayer.objects.update(is_open=False)
        return match.rated

    assert (is_rated(bo, ada), is_rated(ada, cy)) == (False, True)
    first.players.update(created_at=timezone.now() - timedelta(hours=25))
    assert is_rated(bo, ada)
