"""The form that narrows the list of matches."""

from datetime import date

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.models import Pool
from games.replays.finding import Cursor, Search


def _day(label: StrOrPromise) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class Filters(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=100)
    pool = forms.ChoiceField(label=_("Pool"), required=False, choices=[("", _("All games")), *Pool.choices])
    since = _day(_("From"))
    until = _day(_("To"))
    cursor = forms.CharField(required=False)

    def clean_player(self) -> User | None:
        name = self.cleaned_data["player"]
        player = User.objects.named(name).first() if name else None
        if name and not player:
            raise forms.ValidationError(_("No player has that name."))
        return player

    def clean_until(self) -> date | None:
        until: date | None = self.cleaned_data["until"]
        if until and until < (self.cleaned_data.get("since") or date.min):
            raise forms.ValidationError(_("The last day comes before the first."))
        return until

    def clean_cursor(self) -> Cursor | None:
        try:
            return Cursor.parse(text) if (text := self.cleaned_data["cursor"]) else None
        except ValueError:
            raise forms.ValidationError(_("There is no such page. Start again from the newest.")) from None

    def search(self, viewer: int | None) -> Search:
        """Call it once the form is valid."""
        chosen = self.cleaned_data
        player = chosen["player"].pk if chosen["player"] else None
        return Search(viewer, player, chosen["pool"], chosen["since"], chosen["until"])
