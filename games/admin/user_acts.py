"""The buttons on a user's page."""

from allauth.mfa.utils import is_mfa_enabled
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.admin import forms
from games.admin.acts import Act
from games.models import Action
from games.moderation import rights, sanctions

ACTS = (
    Act(
        name="ban",
        label=pgettext_lazy("action", "Ban"),
        explanation=_("They are put out of any game or queue at once, and can join no other until it ends."),
        done=_("The player is banned."),
        perform=sanctions.ban_user,
        is_allowed=rights.may_ban,
        form=forms.BanForm,
    ),
    Act(
        name="lift",
        logged_as=Action.Kind.LIFT,
        label=_("Lift the ban"),
        explanation=_("They can play again at once."),
        done=_("The ban is lifted."),
        perform=sanctions.lift_ban,
        is_allowed=rights.may_ban,
        applies_to=lambda user: user.is_banned,
    ),
    Act(
        name="rename",
        label=_("Rename"),
        explanation=_(
            "The new name shows in all their matches, and they are told. The old one still signs them in."
        ),
        done=_("The player is renamed."),
        perform=sanctions.rename_user,
        is_allowed=rights.may_rename,
        form=forms.RenameForm,
    ),
    Act(
        name="totp",
        label=_("Turn off two-step sign-in"),
        explanation=_("Their password alone will sign them in. Make sure that it is the owner who asks."),
        done=_("Two-step sign-in is off."),
        perform=sanctions.drop_second_factor,
        is_allowed=rights.may_manage,
        applies_to=is_mfa_enabled,
    ),
    Act(
        name="erase",
        logged_as=Action.Kind.DELETE,
        label=_("Delete the account"),
        explanation=_("Their name, ratings and cases go for good. Their matches stay, without the name."),
        done=_("The account is deleted."),
        perform=sanctions.delete_user,
        is_allowed=rights.may_manage,
        ends_on_list=True,
    ),
)
