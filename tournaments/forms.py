"""The forms that create a tournament and a recurring arena."""

from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from tournaments import organiser
from tournaments.models import MOST_MINUTES, NAME_LENGTH, Length, Schedule, Tournament


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    format = forms.ChoiceField(choices=Tournament.Format, initial=Tournament.Format.ARENA)
    length = forms.ChoiceField(choices=Length, initial=Length.SPRINT)
    minutes = forms.IntegerField(
        label=_("Minutes"), min_value=1, max_value=MOST_MINUTES, initial=20, required=False
    )
    best_of = forms.TypedChoiceField(
        choices=[(1, _("One game")), (3, _("Best of three")), (5, _("Best of five"))], coerce=int, initial=1
    )
    seeding = forms.ChoiceField(choices=Tournament.Seeding, initial=Tournament.Seeding.RATING)
    third_place = forms.BooleanField(label=_("A game for third place"), required=False)
    start = forms.ChoiceField(
        choices=[("press", _("When I press Start")), ("time", _("At a set time"))], initial="press"
    )
    starts_at = forms.DateTimeField(
        label=_("Start time"), required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    is_public = forms.BooleanField(
        label=_("Public: list it on the site, and its results on profiles"), required=False
    )
    rated = forms.BooleanField(label=_("Rated: for accounts only, by the ranked rules"), required=False)
    admits_programs = forms.BooleanField(label=_("Programs may join"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A field that the page hides must not stop the form."""
        super().__init__(*args, **kwargs)
        if self.is_bound:
            self._use("minutes", self.data.get("format") == Tournament.Format.ARENA)
            self._use("starts_at", self.data.get("start") == "time")

    def _use(self, name: str, is_shown: bool) -> None:
        self.fields[name].required = is_shown
        if not is_shown:
            self.data = {key: self.data[key] for key in self.data} | {name: self.fields[name].initial}

    def clean_name(self) -> str:
        return organiser.valid_name(self.cleaned_data["name"])

    def clean_admits_programs(self) -> bool:
        is_chosen = bool(self.cleaned_data["admits_programs"])
        organiser.check_programs(rated=self.cleaned_data["rated"], admits_programs=is_chosen)
        return is_chosen

    def clean_starts_at(self) -> datetime | None:
        at = self.cleaned_data["starts_at"]
        return organiser.valid_start(at) if at else None

    def tournament(self, tournament_id: str) -> Tournament:
        return Tournament(
            id=tournament_id, **{key: to for key, to in self.cleaned_data.items() if key != "start"}
        )


class ScheduleForm(forms.ModelForm[Schedule]):
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in sorted(available_timezones() - {"localtime", "Factory"})],
        initial="UTC",
    )
    time = forms.TimeField(label=_("Start time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"),
        choices=WEEKDAYS,
        coerce=int,
        initial=list(WEEKDAYS),
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Schedule
        fields = ("name", "time", "zone", "weekdays", "minutes", "length", "rated", "is_active")

    def clean_name(self) -> str:
        return organiser.valid_name(self.cleaned_data["name"])
