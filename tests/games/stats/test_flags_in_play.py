import pytest

from games.matches.finish import Outcome, finish_match
from games.models import Case
from games.referee.events import MatchEvent, Over
from games.referee.public import Ending
from games.stats.reactions import flag_so_far
from tests.games.ladder.club import deal, people
from tests.games.referee.scene import Scene

pytestmark = pytest.mark.django_db


def forty_instant_slaps():
    scene = Scene.playing("2C " * 60, "2D " * 60, lags=(10, 10))
    for _ in range(40):
        scene.lay(2)
        scene.slap(0, 20)
        scene.wait(200)
    return [event for event in scene.events if isinstance(event, MatchEvent)]


def test_a_flag_is_raised_once_in_mid_game_with_evidence_that_the_end_does_not_double():
    cheat, other = people("Ada", "Bo")
    match, events = deal(cheat, other), forty_instant_slaps()
    for _ in range(2):
        flag_so_far(match, events)
    assert [(case.user, case.cause) for case in Case.objects.all()] == [(cheat, "too_quick")]
    assert (cheat.reflexes.filter(outcome="won").count(), other.reflexes.count()) == (40, 0)
    finish_match(match.id, Outcome(Ending((0, 1)), events=[*events, Over(Ending((0, 1)), events[-1].board)]))
    assert (Case.objects.count(), cheat.reflexes.filter(outcome="won", ranked=True).count()) == (1, 40)
    assert cheat.reflexes.filter(ranked=False).count() == 0


def test_someone_who_starts_to_cheat_late_in_a_game_is_flagged_within_thirty_slaps():
    match = deal(*people("Ada", "Bo"))
    scene, flagged = Scene.playing("2C " * 200, "2D " * 200, lags=(10, 10)), []
    for race in range(1, 151):
        scene.lay(2)
        scene.slap(0, 250 + race % 7 * 30 if race <= 120 else 20)
        scene.wait(200)
        if race % 10 == 0:
            flag_so_far(match, [event for event in scene.events if isinstance(event, MatchEvent)])
            flagged += [race] * Case.objects.count()
    assert flagged == [150]


def test_a_program_raises_none():
    match = deal(*people("Ada", "Bo"))
    match.players.update(is_program=True)
    flag_so_far(match, forty_instant_slaps())
    assert not Case.objects.exists()
