"""What a moderator is asked before an action."""

from datetime import datetime, timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import FOR_GOOD
from games.models.action import REASON_LENGTH

_TERMS = [
    ("1", _("For a day")),
    ("3", _("For three days")),
    ("7", _("For a week")),
    ("30", _("For 30 days")),
    ("365", _("For a year")),
    ("ever", _("For good")),
]


def _end_of(term: str) -> datetime:
    return FOR_GOOD if term == "ever" else timezone.now() + timedelta(days=int(term))


def _reason(help_text: StrOrPromise) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=REASON_LENGTH, help_text=help_text)


class ReasonForm(forms.Form):
    reason = _reason(_("For the log."))


class VoidForm(forms.Form):
    reason = _reason(_("Everyone who opens its page sees this, so name nobody."))


class RenameForm(forms.Form):
    name = forms.CharField(label=_("New name"), max_length=names.MAX_LENGTH)
    reason = _reason(_("For the log."))


class BanForm(forms.Form):
    until = forms.TypedChoiceField(label=_("Ban"), choices=_TERMS, coerce=_end_of)
    reason = _reason(_("The player sees this."))


class UpholdForm(forms.Form):
    reason = _reason(_("The player sees this if they are banned."))
    until = forms.TypedChoiceField(
        label=_("Ban"), choices=[("", _("No ban")), *_TERMS], coerce=_end_of, empty_value=None, required=False
    )
    refund = forms.BooleanField(
        label=_("Refund their opponents"),
        help_text=_("Everyone who lost rating by finishing behind this player gets it back."),
        required=False,
    )


class NoticeForm(forms.Form):
    notice = forms.CharField(
        label=_("Notice"),
        max_length=REASON_LENGTH,
        help_text=_("Shown on the site's pages, such as “Back at 14:00 UTC”."),
        required=False,
    )
