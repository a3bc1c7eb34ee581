"""The page on which a player reports an opponent."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.guests import signed_in
from accounts.limits import is_over_limit
from accounts.models import User
from games.models import Case, Match
from games.moderation.cases import file_report, reportable


class ComplaintForm(forms.Form):
    complaint = forms.ChoiceField(label=gettext_lazy("What was wrong?"), choices=Case.Complaint.choices)
    comment = forms.CharField(
        label=gettext_lazy("What did you see? (optional)"),
        help_text=gettext_lazy("Only moderators read this."),
        max_length=Case._meta.get_field("comment").max_length,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ReportForm(ComplaintForm):
    def __init__(self, match: Match, opponents: Sequence[User], posted: QueryDict | None) -> None:
        super().__init__(posted)
        by_number = {str(user.pk): user for user in opponents}
        called = dict(match.players.values_list("user", "alias"))
        self.fields["user"] = forms.TypedChoiceField(
            label=_("Player"),
            choices=[(number, called[user.pk] or user.username) for number, user in by_number.items()],
            coerce=by_number.get,
        )
        self.order_fields(["user"])


@login_required
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match, by = get_object_or_404(Match.objects.defer("deal"), id=match_id), signed_in(request)
    opponents = reportable(match, by)
    if not opponents:
        return render(request, "games/report.html", {"match": match}, status=403)
    form = ReportForm(match, opponents, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "games/report.html", {"match": match, "form": form})
    # A report that is sent twice is thanked for, and uses up none of the limit.
    same = by.reports.filter(match=match, status=Case.Status.OPEN, **form.cleaned_data)
    if not same.exists() and is_over_limit(request, "report"):
        form.add_error(None, _("That is a lot of reports. Try again in an hour."))
        return render(request, "games/report.html", {"match": match, "form": form}, status=429)
    if file_report(match, by, **form.cleaned_data) or same.exists():
        messages.success(request, _("Thank you. A moderator will look at your report."))
    else:
        messages.info(request, _("You have already reported that player for this match."))
    return redirect("home")
