import json

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import FOR_GOOD, User
from games.live import facade
from games.models import Action, Conduct, MatchPlayer
from games.moderation import cases, sanctions
from games.moderation.voiding import void_match

from . import scenes


def all_that_is_stored():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return repr([rows, [session.get_decoded() for session in Session.objects.all()]]).casefold()


def delete_account(client):
    client.post("/accounts/reauthenticate/", {"password": scenes.PASSWORD})
    return client.post("/accounts/delete/")


def test_a_download_has_all_of_the_users_data_and_nothing_of_anyone_elses(as_, mod, cheat, victim, match):
    scenes.slapped(cheat, match, [120])
    Conduct.objects.create(user=cheat, games_left=2)
    cases.file_report(match, victim, cheat, "cheating", "Said about them")
    cases.file_report(match, cheat, victim, "other", "Said by them")
    sanctions.ban_user(cheat, mod, "A script", FOR_GOOD)
    answer = as_(cheat).post("/accounts/export/")
    got = json.loads(answer.content)
    assert answer["Content-Disposition"].startswith("attachment")
    assert (got["format"], got["account"]["email"]) == (1, "kart@example.org")
    assert [(seat["match_id"], seat["place"]) for seat in got["matches"]] == [(match.pk, 1)]
    assert (got["rating"][0]["games"], len(got["ratingchange"])) == (1, 1)
    assert (got["reflex"][0]["score"], got["conduct"][0]["games_left"]) == (120, 2)
    assert (got["reports_filed"][0]["comment"], len(got["cases"])) == ("Said by them", 1)
    assert got["moderation"][0]["reason"] == "A script"
    for secret in ("Said about them", '"Vic"', '"Mona"', cheat.password):
        assert secret not in answer.text


def test_a_deleted_players_names_are_nowhere_and_the_others_keep_everything(
    as_, mod, owner, cheat, victim, match, store
):
    Client().post("/accounts/login/", {"login": "Kärt", "password": scenes.PASSWORD})
    LogEntry.objects.log_actions(owner.pk, [cheat], CHANGE)
    cases.file_report(match, victim, cheat, "cheating", "KÄRT is a script")
    cases.file_report(match, cheat, victim, "other", "Kärt here")
    cases.uphold_case(victim.cases.get(), mod, "Rude to kärt", FOR_GOOD)
    void_match(scenes.finished(cheat, victim), mod, "Kärt lagged")
    sanctions.rename_user(cheat, mod, "Kärt asked for it", "Zelda Z")
    cheat.refresh_from_db()
    sanctions.ban_user(cheat, mod, "Zelda Z, once Kärt", FOR_GOOD)
    scenes.live(cheat, owner)
    entries, rating = Action.objects.count(), victim.ratings.values().get()
    assert "kärt" in all_that_is_stored()

    client = as_(cheat)
    assert "has been deleted" in client.get(delete_account(client).url).text
    stored = all_that_is_stored() + repr(facade.load_table("FJKMNP")).casefold()
    assert [name for name in ("kärt", "zelda z", "kart@") if name in stored] == []
    assert (Action.objects.count(), victim.ratings.values().get()) == (entries, rating)
    assert Action.objects.get(kind="uphold").reason == "Rude to …"
    assert [str(seat) for seat in MatchPlayer.objects.filter(match=match)] == ["Deleted player", "Vic"]
    assert "Deleted player" in as_(victim).get(match.get_absolute_url()).text


def test_taking_a_common_word_as_a_name_blots_nobody_elses_entry(mod, cheat):
    sanctions.ban_user(cheat, mod, "Used a script", FOR_GOOD)
    User.objects.create_user("script").delete()
    assert Action.objects.get().reason == "Used a script"


def test_deleting_takes_the_password_unless_there_is_none(client, as_, cheat, store):
    assert "reauthenticate" in as_(cheat).post("/accounts/delete/").url
    client.post("/accounts/guest/")
    assert User.objects.count() == 2
    client.post("/accounts/delete/")
    assert User.objects.get() == cheat


def test_an_account_stays_while_its_name_cannot_be_taken_off_the_live_tables(as_, cheat):
    client = as_(cheat)
    client.raise_request_exception = False
    assert delete_account(client).status_code == 503
    assert User.objects.get() == cheat


def test_the_last_superuser_stays(as_, owner, store):
    assert "only superuser" in delete_account(as_(owner)).text


def test_a_superuser_deletes_an_account_on_request(as_, owner, cheat, store):
    as_(owner).post(f"/admin/accounts/user/{cheat.pk}/erase/", {"reason": "Kärt wrote in"})
    assert User.objects.get() == owner
    assert Action.objects.values_list("kind", "user", "reason").get() == ("delete", cheat.pk, "… wrote in")
