import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import translation

from accounts import names
from accounts.models import User
from games.bots.levels import LEVELS
from games.models import MatchPlayer


@pytest.mark.parametrize(
    "name", ["Õie", "李", "Мария", "مريم", "प्रिया", "O'Neil", "ace_9", "Sam 👍🏽", "می\u200cرو"]
)
def test_a_name_may_use_any_script(name):
    assert User(username=name).clean_fields(exclude=["password", "name_key"]) is None
    assert not names.poses(name, settings.RESERVED_NAMES)


@pytest.mark.parametrize(
    "name", ["a/b", "..", "a?b", "a#b", "50%", "a\\b", "<b>x</b>", "a\u202eb", "\u3164", "a\0", "a／b", "😀"]
)
def test_a_name_that_is_unsafe_in_a_path_or_unreadable_is_refused(name):
    with pytest.raises(ValidationError):
        names.validate_spelling(name)


@pytest.mark.parametrize("name", ["x" * 25, "ﷺﷺ", "x" + "\u0301" * 9])
def test_a_name_cannot_outgrow_its_place(name):
    with pytest.raises(ValidationError):
        names.validate_spelling(name)


@pytest.mark.parametrize(
    "name",
    [
        "pip",
        "P.i.p",
        "M0ss",
        "N\u043eva",
        "Ottó",
        "Ｚａｐ",
        "Admin",
        "adm1n",
        "admin7",
        "SlapBot",
        "the staff",
        "Al 🤖",
    ],
)
def test_a_name_cannot_pose_as_a_bot_or_as_staff(name):
    assert names.poses(name, settings.RESERVED_NAMES)


@pytest.mark.parametrize("name", ["Pippa", "Abbot", "Stafford", "Kit Carson", "badminton"])
def test_a_name_that_only_contains_a_reserved_one_is_fine(name):
    assert not names.poses(name, settings.RESERVED_NAMES)


@pytest.mark.parametrize("twin", ["õIE", "O\u0303ie", "Õｉｅ", "Õ\u200die", " Õie "])
def test_the_database_refuses_a_second_spelling_of_a_name(member, twin):
    with pytest.raises(IntegrityError):
        User.objects.create_user(twin)


def test_nobody_can_pass_for_a_deleted_player_in_any_language():
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            assert names.poses(MatchPlayer().name, settings.RESERVED_NAMES)


def test_every_bots_name_is_reserved():
    assert {level.name for level in LEVELS.values()} <= set(settings.RESERVED_NAMES)


def test_saving_only_the_name_keeps_its_key_in_step(member):
    member.username = "Straße"
    member.save(update_fields=["username"])
    assert User.objects.named("STRASSE").get() == member
