from games.ladder.entries import skill_of
from games.live import facade
from games.models import Action, Match, MatchPlayer, Rating
from games.referee.commands import Void

from . import scenes


def void(client, match):
    return client.post(f"/admin/games/match/{match.pk}/void/", {"reason": "A fault"})


def test_voiding_a_finished_match_takes_its_ratings_back_once(as_, mod, match):
    assert void(as_(mod), match).status_code == 302
    assert "already void" in void(as_(mod), match).text
    assert [(skill_of(rating).shown, rating.games) for rating in Rating.objects.all()] == [(1500, 0)] * 2
    assert Match.objects.values_list("status", "void_cause", "void_reason").get() == (
        "void",
        "admin",
        "A fault",
    )
    assert Action.objects.get().match_id == match.pk


def test_voiding_a_live_match_tells_its_table_and_frees_its_players(as_, mod, cheat, victim, store):
    match = scenes.live(cheat, victim)
    listed = as_(mod).get("/admin/games/livetable/").text
    assert 'href="/t/FJKMNP/"' in listed
    assert " : ".join(str(len(hand)) for hand in match.deal["hands"]) in listed
    void(as_(mod), match)
    ending = facade.load_table("FJKMNP").match.ending
    assert (ending.void, ending.reason) == ("admin", "A fault")
    assert Match.objects.values_list("status", "void_cause", "void_reason").get() == (
        "void",
        "admin",
        "A fault",
    )
    assert not MatchPlayer.objects.filter(is_open=True)
    assert not Rating.objects.exists()
    assert "FJKMNP" not in as_(mod).get("/admin/games/livetable/").text


def test_a_match_that_has_just_ended_by_itself_is_not_logged_as_voided(as_, mod, cheat, victim, store):
    match = scenes.live(cheat, victim)
    facade.apply("FJKMNP", Void(match.pk, "abandoned"))
    assert "has just ended" in void(as_(mod), match).text
    assert not Action.objects.exists()


def test_with_the_store_down_it_says_so_and_changes_nothing(as_, mod, cheat, victim):
    match = scenes.dealt(cheat, victim)
    assert "do not answer" in as_(mod).get("/admin/games/livetable/").text
    assert "do not answer" in void(as_(mod), match).text
    assert Match.objects.values_list("status", "void_reason").get() == ("open", "")
    assert not Action.objects.exists()
