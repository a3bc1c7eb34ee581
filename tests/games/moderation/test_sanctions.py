import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from accounts.tasks import send_mail
from games.models import Action, Case
from games.moderation import sanctions

from .scenes import PASSWORD


def act(client, user, name, /, **fields):
    return client.post(f"/admin/accounts/user/{user.pk}/{name}/", {"reason": "Because <b>"} | fields)


def test_a_ban_is_explained_and_can_be_lifted(client, as_, mod, cheat):
    act(as_(mod), cheat, "ban", until="7")
    until = User.objects.banned().get().banned_until
    assert abs(until - timezone.now() - timedelta(days=7)) < timedelta(minutes=5)
    client.post("/accounts/login/", {"login": "Kärt", "password": PASSWORD})
    page = client.post("/tables/new/", follow=True).text
    assert "You are banned from playing until" in page
    assert f" {until.day}, {until.year}" in page
    assert "Because &lt;b&gt;" in page
    act(as_(mod), cheat, "lift")
    assert "banned" not in client.get("/accounts/").text
    assert "is not banned" in act(as_(mod), cheat, "lift").text
    assert list(Action.objects.order_by("id").values_list("kind", "until")) == [
        ("ban", until),
        ("lift", None),
    ]


def test_a_ban_runs_out_by_itself(as_, mod, cheat):
    sanctions.ban_user(cheat, mod, "Yesterday", timezone.now() - timedelta(seconds=1))
    assert "banned" not in as_(cheat).get("/accounts/").text


@pytest.mark.parametrize("fields", [{"until": "7", "reason": " "}, {"until": "-1"}])
def test_a_ban_needs_a_term_and_a_reason(as_, mod, cheat, fields):
    assert act(as_(mod), cheat, "ban", **fields).context["form"].errors
    assert act(as_(mod), cheat, "ban", until="7", reason="\0").status_code == 400
    assert not User.objects.banned()


def test_an_action_that_cannot_be_logged_does_not_happen(mod, cheat, monkeypatch):
    monkeypatch.setattr(Action, "save", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sanctions.ban_user(cheat, mod, "A script", FOR_GOOD)
    assert not User.objects.banned()


def test_renaming_keeps_to_the_rules_for_names(as_, mod, cheat, victim):
    for name in ("VIC", "Admin", "a/b"):
        assert act(as_(mod), cheat, "rename", name=name).context["form"].errors
    act(as_(mod), cheat, "rename", name="Player  7")
    assert User.objects.named("player 7").get() == cheat
    assert list(Action.objects.values_list("old_name", "new_name")) == [("Kärt", "Player 7")]


def test_a_program_can_be_given_a_name_with_bot_in_it(as_, mod, cheat, victim):
    assert act(as_(mod), cheat, "rename", name="Mari Bot").context["form"].errors
    User.objects.filter(pk=cheat.pk).update(owner=victim)
    act(as_(mod), cheat, "rename", name="Mari Bot")
    assert User.objects.named("Mari Bot").get() == cheat


def test_a_users_page_leads_to_the_cases_and_log_entries_that_it_leaves_out(as_, mod, cheat, match):
    for _ in range(7):
        Case.objects.create(user=cheat, cause="too_quick", match=match, status="dismissed")
        Action.objects.create(kind=Action.Kind.BAN, by=mod, user=cheat)
    page = as_(mod).get(f"/admin/accounts/user/{cheat.pk}/change/")
    links = re.findall(r'href="(/admin/games/(?:case|action)/\?q=[^"]+)"', page.text)
    assert [len(page.context[shown]) for shown in ("cases", "entries")] == [5, 5]
    assert [as_(mod).get(link).context["cl"].result_count for link in links] == [7, 7]


def test_a_superuser_turns_off_a_lost_second_factor(as_, owner, cheat):
    Authenticator.objects.create(user=cheat, type="totp", data={"secret": "JBSWY3DPEHPK3PXP"})
    assert "JBSWY3DP" not in as_(owner).get(f"/admin/accounts/user/{cheat.pk}/change/").text
    act(as_(owner), cheat, "totp")
    assert not Authenticator.objects.exists()


def test_a_reset_goes_only_to_the_address_that_a_superuser_has_set(client, as_, owner, cheat, mailoutbox):
    EmailAddress.objects.create(user=cheat, email=cheat.email, primary=True)
    as_(owner).post(
        f"/admin/accounts/user/{cheat.pk}/change/", {"email": "new@example.org", "is_active": "on"}
    )
    for address in ("kart@example.org", "new@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    send_mail()
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]
