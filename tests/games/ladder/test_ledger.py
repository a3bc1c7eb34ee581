import random

import pytest
from django.core.management import CommandError, call_command

from games.ladder.entries import skill_of
from games.ladder.ledger import refund_opponents, void_ratings
from games.ladder.recompute import recompute
from games.models import Rating, RatingChange
from games.referee.public import Ending
from tests.games.ladder.club import deal, end, people, play, rating


def shown(user, pool="duel"):
    return skill_of(rating(user, pool)).shown


def ladder():
    return list(
        Rating.objects.order_by("user", "pool").values_list("mu", "sigma", "games", "wins", "played_at")
    )


def test_each_pool_has_its_own_rating(four):
    match = play(*four)
    play(four[3], four[0])
    assert [round(rating(user, "four").mu, 3) for user in four] == [27.795, 26.553, 24.689, 20.962]
    assert [player.rating_change for player in match.players.all()] == [84, 47, -9, -121]
    assert (shown(four[3]), shown(four[0])) == (1579, 1421)


def test_a_rating_is_provisional_for_ten_games(four):
    for _ in range(9):
        play(four[0], "otto")
    assert rating(four[0]).is_provisional
    play("otto", four[0])
    assert (rating(four[0]).is_provisional, rating(four[0]).wins) == (False, 9)


def test_a_match_whose_bots_failed_is_not_rated(four):
    match = play(four[0], "otto", bots_failed=True)
    assert (Rating.objects.count(), match.players.first().rating_after) == (0, None)


def test_a_void_takes_a_match_back_once(four):
    ada, bo, *_ = four
    match = play(ada, bo)
    void_ratings(match)
    void_ratings(match)
    assert [row[:4] for row in ladder()] == [pytest.approx((25, 25 / 3, 0, 0))] * 2
    assert list(ada.rating_changes.values_list("cause", flat=True)) == ["match", "void"]


def test_a_void_keeps_what_was_won_since(four):
    ada, bo, cy, _ = four
    first, second = play(ada, bo), play(ada, cy)
    void_ratings(first)
    assert shown(ada) == pytest.approx(1500 + second.players.get(user=ada).rating_change, abs=1)


def test_a_refund_returns_only_what_was_lost_to_the_cheat(four):
    cheat, victim, winner, other = four
    play(cheat, victim)
    play(winner, cheat)
    play(winner, other, victim, cheat)
    assert (refund_opponents(cheat.pk), refund_opponents(cheat.pk)) == (1, 0)
    assert (shown(victim), rating(victim).games, shown(victim, "four")) == (1500, 1, 1491)


@pytest.mark.parametrize("void_first", [True, False])
def test_a_void_and_a_refund_together_return_a_loss_once(four, void_first):
    cheat, victim, *_ = four
    match = play(cheat, victim)
    if void_first:
        void_ratings(match)
    assert refund_opponents(cheat.pk) == (0 if void_first else 1)
    void_ratings(match)
    assert (shown(cheat), shown(victim), rating(victim).games) == (1500, 1500, 0)


def test_replaying_the_ledger_gives_the_same_ladder_after_voids_refunds_and_deletions(db):
    rng, users, matches = random.Random(1), people(*"ABCDEFG"), []
    for turn in range(60):
        first, *others = rng.sample(users, 4)
        table = [first, *rng.sample([*others, "pip", "zap"], rng.choice([1, 3]))]
        matches.append(play(*rng.sample(table, len(table))))
        if turn % 7 == 6:
            void_ratings(rng.choice(matches))
        if turn % 13 == 12:
            refund_opponents(rng.choice(users).pk)
        if turn == 30:
            match = deal(users[-1], users[0])
            users.pop().delete()
            end(match, Ending((0, 1)))
    assert set(RatingChange.objects.values_list("cause", flat=True)) == {"match", "void", "refund"}
    lived = ladder()
    assert recompute(repair=False).wrong == 0
    Rating.objects.all().delete()
    # The figures that each entry noted are not what the replay goes by.
    RatingChange.objects.update(mu_before=0, mu_after=0, sigma_before=1, sigma_after=1)
    recompute(repair=True)
    assert ladder() == lived


def test_the_command_finds_and_corrects_a_wrong_rating(four, capsys):
    play(*four[:2])
    Rating.objects.filter(user=four[0]).update(mu=99)
    with pytest.raises(CommandError, match="differ from the ledger: 1"):
        call_command("recompute_ladder", "--check")
    assert rating(four[0]).mu == 99
    call_command("recompute_ladder")
    call_command("recompute_ladder", "--check")
    assert shown(four[0]) == 1579
    assert capsys.readouterr().out.endswith("Every rating agrees with the ledger.\n")
