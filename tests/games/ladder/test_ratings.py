import pytest

from games.ladder.ratings import Skill, bot_skill, mu_of, rate, undo


def test_four_new_players_finish_as_the_library_says():
    assert [round(skill.mu, 3) for skill in rate([Skill()] * 4)] == [27.795, 26.553, 24.689, 20.962]


def test_a_first_duel_moves_both_from_1500():
    assert [skill.shown for skill in (Skill(), *rate([Skill()] * 2))] == [1500, 1579, 1421]


def test_a_bots_rating_never_moves():
    assert rate([bot_skill(900), Skill()])[0] == bot_skill(900)


def test_beating_a_weak_bot_again_and_again_leads_nowhere():
    skill = Skill()
    for _ in range(300):
        skill, _bot = rate([skill, bot_skill(1300)])
    assert skill.shown == 1700
    assert rate([skill, bot_skill(500)])[0].shown == 1700
    assert rate([bot_skill(500), skill])[1].shown < 1700
    assert rate([skill, Skill(mu_of(1300), 1)])[0].shown > 1700


def test_undoing_the_latest_game_restores_the_skill():
    before = Skill(27, 5)
    after = rate([before, Skill()])[0]
    assert undo(after, before, after) == pytest.approx(before)
