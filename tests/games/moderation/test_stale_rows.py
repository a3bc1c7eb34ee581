import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError

from accounts.models import FOR_GOOD, User
from games.moderation import sanctions

from .scenes import PASSWORD


def ban_and_rename(user, mod):
    sanctions.ban_user(User.objects.get(pk=user.pk), mod, "Rude", FOR_GOOD)
    sanctions.rename_user(user, mod, "Rude", "Player 7")


@pytest.mark.parametrize("fields", [None, ["password", "username"]])
@pytest.mark.parametrize("reread", [True, False])
def test_saving_a_stale_row_keeps_a_ban_and_a_rename(mod, cheat, fields, reread):
    stale = User.objects.get(pk=cheat.pk) if reread else cheat
    ban_and_rename(cheat, mod)
    stale.set_password("nine-of-clubs")
    stale.save(update_fields=fields)
    stored = User.objects.named("Player 7").get()
    assert stored.is_banned
    assert stored.check_password("nine-of-clubs")


def test_saving_a_stale_row_does_not_bring_back_a_lifted_ban(mod, cheat):
    sanctions.ban_user(cheat, mod, "Rude", FOR_GOOD)
    sanctions.lift_ban(cheat, mod, "Sorry")
    cheat.save()
    assert not User.objects.banned()


def test_every_change_to_a_copy_is_still_saved(cheat):
    User.objects.update(language="et")
    cheat.refresh_from_db()
    cheat.language = ""
    cheat.preferences["swapZones"] = True
    cheat.save(update_fields=["language"])
    cheat.save()
    assert User.objects.values_list("language", "preferences").get() == ("", {"swapZones": True})


def test_a_rename_that_began_before_a_moderators_loses(mod, cheat):
    ban_and_rename(cheat, mod)
    cheat.username = "Rude again"
    with pytest.raises(IntegrityError):
        cheat.save(update_fields=["username"])


@pytest.mark.parametrize("page", ["/accounts/name/", "/accounts/", "/accounts/signup/"])
def test_a_banned_guest_keeps_the_name_that_a_moderator_gave(client, mod, page):
    client.post("/accounts/guest/")
    ban_and_rename(get_user(client), mod)
    answer = client.post(page, {"username": "Rude again", "password1": PASSWORD, "password2": PASSWORD})
    assert "while you are banned" in answer.text
    assert get_user(client).username == "Player 7"


def test_no_guest_takes_back_a_name_that_a_moderator_took_away(client, mod):
    old = client.post("/accounts/guest/").json()["name"]
    sanctions.rename_user(get_user(client), mod, "Rude", "Player 7")
    assert "no longer available" in client.post("/accounts/name/", {"username": old.upper()}).text
