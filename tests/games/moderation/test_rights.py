import pytest
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied

from accounts.models import FOR_GOOD, User
from games.models import Action, Case, Match
from games.moderation import cases, group, sanctions, switches
from games.moderation.voiding import void_match
from tests.harness.web import without_tokens

from . import scenes

USERS = "/admin/accounts/user/"


def test_moderators_have_just_their_rights(mod):
    assert mod.get_all_permissions() == {
        f"{app}.{right}" for app, rights in group.RIGHTS.items() for right in rights
    }


def test_a_moderator_cannot_edit_accounts_or_groups_even_with_every_permission(as_, mod, cheat):
    mod.user_permissions.set(Permission.objects.all())
    client, other_group = as_(mod), Group.objects.create(name="Helpers")
    fields = {"is_superuser": "on", "username": "New", "name": "New", "reason": "x", "post": "yes"}
    fields |= {"password1": "nine-of-clubs", "password2": "nine-of-clubs"}
    for path in (
        *(f"{USERS}{user.pk}/{page}/" for user in (mod, cheat) for page in ("change", "password", "delete")),
        f"{USERS}{cheat.pk}/erase/",
        f"{USERS}{cheat.pk}/totp/",
        f"{USERS}add/",
        "/admin/auth/group/add/",
        f"/admin/auth/group/{other_group.pk}/change/",
    ):
        assert client.post(path, fields).status_code == 403, path


def test_a_moderator_cannot_act_against_staff_or_for_themselves(mod, owner, victim):
    for staff in (owner, scenes.moderator("Max"), mod):
        match = scenes.finished(staff, victim)
        case = Case.objects.create(user=staff, cause="too_quick", match=match)
        for action, *arguments in (
            (sanctions.ban_user, staff, mod, "x", FOR_GOOD),
            (sanctions.lift_ban, staff, mod, "x"),
            (sanctions.rename_user, staff, mod, "x", "Nobody"),
            (cases.dismiss_case, case, mod, "x"),
            (cases.uphold_case, case, mod, "x"),
            (void_match, match, mod, "x"),
        ):
            with pytest.raises(PermissionDenied):
                action(*arguments)
    assert not Action.objects.exists()


def test_staff_outside_the_group_can_do_nothing(as_, case, cheat, match):
    clerk = User.objects.create_user("Clerk", is_staff=True)
    for page in ("case", "match", "livetable", "action", "bot", "maintenance", f"case/{case.pk}/uphold"):
        assert as_(clerk).get(f"/admin/games/{page}/").status_code == 403, page
    with pytest.raises(PermissionDenied):
        switches.stop_new_games(clerk, "")


def test_a_banned_moderator_is_kept_out(as_, mod, owner):
    sanctions.ban_user(mod, owner, "Abuse", FOR_GOOD)
    assert as_(mod).get("/admin/", follow=True).status_code == 403


def test_a_superuser_makes_a_moderator_and_it_is_logged(as_, owner, victim):
    fields = {"is_active": "on", "is_staff": "on", "groups": Group.objects.get().pk}
    as_(owner).post(f"{USERS}{victim.pk}/change/", fields)
    assert as_(victim).get("/admin/games/case/").status_code == 200
    assert Action.objects.get(by=owner, user=victim).detail == "is_staff=True, groups=[Moderators]"


def test_a_superuser_makes_and_removes_a_narrower_group_and_it_is_logged(as_, owner):
    client, right = as_(owner), Permission.objects.get(codename="view_case")
    client.post("/admin/auth/group/add/", {"name": "Readers", "permissions": right.pk})
    readers = Group.objects.get(permissions=right, name="Readers")
    client.post(f"/admin/auth/group/{readers.pk}/delete/", {"post": "yes"})
    assert Group.objects.get().name == "Moderators"
    assert [entry.detail for entry in Action.objects.order_by("id")] == [
        "Readers: added; name, permissions=[view_case]",
        "Readers: deleted",
    ]


def test_a_superuser_sets_a_password_and_it_is_logged_without_it(as_, owner, victim):
    fields = {"password1": "nine-of-clubs", "password2": "nine-of-clubs", "usable_password": "true"}
    as_(owner).post(f"{USERS}{victim.pk}/password/", fields)
    assert User.objects.get(pk=victim.pk).check_password("nine-of-clubs")
    assert Action.objects.get().detail == "password"


def test_a_superuser_cannot_lock_themselves_out(as_, owner):
    assert as_(owner).post(f"{USERS}{owner.pk}/change/", {}).status_code == 302
    assert as_(owner).post(f"{USERS}{owner.pk}/ban/", {"until": "ever", "reason": "x"}).status_code == 403
    assert User.objects.filter(is_superuser=True, is_staff=True, is_active=True).get() == owner


def test_a_moderator_learns_no_address_and_no_password_hash(as_, mod, cheat):
    client = as_(mod)
    page = without_tokens(client.get(f"{USERS}{cheat.pk}/change/").text)
    assert "kart@" not in page
    assert "md5" not in page
    assert not client.get(USERS, {"q": cheat.email}).context["cl"].result_list
    assert client.get(USERS, {"email__startswith": "k"}).status_code == 400


def test_not_even_a_superuser_sees_a_deal_or_can_feel_it_out(as_, owner, cheat, victim):
    match = scenes.dealt(cheat, victim)
    Match.objects.update(deal={"hands": [["SECRET"]]})
    for page in ("match/", "livetable/", f"match/{match.pk}/change/", f"livetable/{match.pk}/change/"):
        answer = as_(owner).get(f"/admin/games/{page}")
        assert (answer.status_code, "SECRET" in answer.text) == (200, False)
    for page in (
        "match/?deal__icontains=S",
        "livetable/?deal__hands__0__0=S",
        "case/?match__deal__has_key=x",
    ):
        assert as_(owner).get(f"/admin/games/{page}").status_code == 400


def test_not_even_a_superuser_edits_a_result_a_case_or_the_log(as_, owner, case, match):
    cases.dismiss_case(case, owner, "Just quick")
    for record in (f"match/{match.pk}", f"case/{case.pk}", f"action/{Action.objects.get().pk}"):
        for page in (f"{record}/change", f"{record}/delete", f"{record.partition('/')[0]}/add"):
            assert as_(owner).post(f"/admin/games/{page}/", {"post": "yes"}).status_code == 403, page
