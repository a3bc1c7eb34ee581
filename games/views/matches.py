"""Matches, past and present."""

from datetime import date

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.site import absolute_url
from games.matches.search import Cursor, Page, Search, player_or_bot
from games.models import Match, Pool, Replay
from games.replays.summary import headline, result, why_void

PAGE_SIZE = 15
GAMES_TO_WATCH = 25


def _day(label: StrOrPromise) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class Filters(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=100)
    pool = forms.ChoiceField(label=_("Pool"), required=False, choices=[("", _("All games")), *Pool.choices])
    since = _day(_("From"))
    until = _day(_("To"))
    cursor = forms.CharField(required=False)

    def clean_player(self) -> int | str | None:
        name = self.cleaned_data["player"]
        player = player_or_bot(name) if name else None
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
        zone = timezone.get_current_timezone()
        return Search(viewer, chosen["player"], chosen["pool"], chosen["since"], chosen["until"], zone)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    filters, found = Filters(request.GET), Page([], None)
    if filters.is_valid():
        found = filters.search(request.user.pk).page(PAGE_SIZE, filters.cleaned_data["cursor"])
    return render(
        request, "games/matches.html", {"filters": filters, "page": found, "older": str(found.older)}
    )


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    games = Match.objects.filter(listed=True, status=Match.Status.OPEN).with_players()
    return render(request, "games/watch.html", {"games": games[:GAMES_TO_WATCH]})


@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    """Whoever has a match's link may see it: the id cannot be guessed."""
    match = get_object_or_404(Match.objects.with_players(), id=match_id)
    players = match.seated
    others = [player for player in players if player.user and player.user != request.user]
    site = absolute_url(request, "/").rstrip("/")
    context = {
        "match": match,
        "players": players,
        "has_replay": Replay.objects.filter(match=match).exists(),
        "may_report": bool(others) and any(player.user == request.user for player in players),
        "headline": headline(players, _linked_card(request, match)),
        "plain_headline": headline(players),
        "result": result(match, players),
        "why_void": why_void(match),
        "address": site + request.get_full_path(),
        "share_url": site + request.path,
    }
    return render(request, "games/match.html", context)


def _linked_card(request: HttpRequest, match: Match) -> int | None:
    try:
        card = int(request.GET.get("card", ""))
    except ValueError:
        return None
    return card if 0 < card <= match.cards_laid else None
