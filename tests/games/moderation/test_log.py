import pytest
from django.db import transaction

from games.models.action import Action, Indelible
from games.moderation import cases


@pytest.mark.parametrize(
    "tamper",
    [
        lambda entry: entry.save(),
        lambda entry: entry.delete(),
        lambda entry: Action(pk=entry.pk, kind="lift").save(),
        lambda entry: Action.objects.update(reason=""),
        lambda entry: Action.objects.all().delete(),
        lambda entry: Action._base_manager.all().delete(),
        lambda entry: Action.objects.bulk_update([entry], ["reason"]),
        lambda entry: Action.objects.bulk_create(
            [entry], update_conflicts=True, update_fields=["reason"], unique_fields=["id"]
        ),
        lambda entry: entry.by.actions_taken.clear(),
    ],
)
def test_an_entry_cannot_be_changed_or_deleted(mod, case, tamper):
    cases.dismiss_case(case, mod, "Just quick")
    entry = Action.objects.get()
    entry.reason = "Something else"
    with pytest.raises(Indelible), transaction.atomic():
        tamper(entry)
    assert Action.objects.get().reason == "Just quick"


def test_an_entry_outlives_the_moderator_the_player_and_the_case(as_, owner, mod, case, cheat):
    cases.dismiss_case(case, mod, "Just quick")
    numbers = mod.pk, cheat.pk
    mod.delete()
    cheat.delete()
    for path in ("", f"{Action.objects.get().pk}/change/"):
        page = as_(owner).get(f"/admin/games/action/{path}").text
        assert all(f"Deleted player #{number}" in page for number in numbers)
        assert "Just quick" in page
    assert "Just quick" in as_(owner).get(f"/admin/games/match/{case.match_id}/change/").text
