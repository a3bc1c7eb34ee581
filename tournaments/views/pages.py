"""Listing, creating, following and reporting a tournament, and its results."""

import csv
import json
from typing import Any, Final

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import RANDOM_STRING_CHARS, salted_hmac
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in
from accounts.models import User
from games.models import Case, Match
from games.models.match import MATCH_ID_LENGTH
from games.moderation import locks
from games.views.acts import check_rate
from games.views.reports import ComplaintForm
from tournaments import board, organiser, queries
from tournaments.consumer import Frames, page_number
from tournaments.forms import TournamentForm
from tournaments.models import Tournament

GAMES_A_PAGE: Final = 15
_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")

with_form = require_http_methods(["GET", "HEAD", "POST"])


def found(tournament_id: str) -> Tournament:
    return get_object_or_404(queries.reachable().select_related("organiser"), pk=tournament_id)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    own = (
        Paginator(queries.own(user_id), queries.LISTED).get_page(request.GET.get("page")) if user_id else None
    )
    coming, finished = queries.coming(), queries.finished()
    queries.with_sizes([*(own or ()), *coming, *finished])
    return render(request, "tournaments/list.html", {"own": own, "coming": coming, "finished": finished})


@with_form
def create(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User) or user.is_guest:
        return redirect(f"{reverse('account_signup')}?next={request.path}")
    if user.is_banned:
        return redirect("account")
    form = TournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Each showing of the form has a token of its own, so only a double click makes the same id.
        digest = salted_hmac(__name__, repr([user.pk, sorted(request.POST.items())]), algorithm="sha256")
        try:
            check_rate(request, "tournament")
            return redirect(organiser.create(user, form.tournament(_as_id(digest.digest()))))
        except ValidationError as refusal:
            form.add_error(None, refusal)
    return render(request, "tournaments/new.html", {"form": form})


def _as_id(digest: bytes) -> str:
    return "".join(RANDOM_STRING_CHARS[byte % len(RANDOM_STRING_CHARS)] for byte in digest[:MATCH_ID_LENGTH])


def _live(request: HttpRequest, tournament: Tournament, page: int) -> dict[str, Any]:
    frame = Frames(board.recent(tournament)).for_viewer(request.user.pk, page)
    return {
        "tournament": tournament,
        "frame": json.loads(msgspec.json.encode(frame)),
        "may_run": organiser.may_run(request.user, tournament),
    }


@require_safe
@never_cache
@gzip_page
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = _live(request, found(tournament_id), page_number(request.GET.get("page", "")) or 1)
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render(request, "tournaments/screen.html", _live(request, found(tournament_id), 1))


@require_safe
def games(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, asked = found(tournament_id), request.GET.get("player", "")
    played = tournament.games.filter(match__status=Match.Status.FINISHED)
    entrant = None
    if asked:
        number = int(asked) if asked.isascii() and asked.isdecimal() and len(asked) < 10 else 0
        entrant = get_object_or_404(tournament.entrants, pk=number)
        played = played.filter(Q(one=entrant) | Q(two=entrant))
    ids = played.order_by("-id").values_list("match", flat=True)
    number = page_number(request.GET.get("page", "")) or 1
    # The page shows no total, so the games are counted only as far as the next page.
    shown = Paginator(list(ids[: number * GAMES_A_PAGE + 1]), GAMES_A_PAGE).get_page(number)
    matches = list(Match.objects.filter(id__in=list(shown)).with_players())
    context = {"tournament": tournament, "entrant": entrant, "shown": shown, "matches": matches}
    return render(request, "tournaments/games.html", context)


@require_safe
@never_cache
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Excel needs the byte order mark to read UTF-8, and semicolons wherever a comma is the decimal sign."""
    tournament = found(tournament_id)
    response = HttpResponse("\N{BYTE ORDER MARK}", content_type="text/csv; charset=utf-8")
    name = f"{slugify(tournament.name) or 'results'}.csv"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    sheet = csv.writer(response, delimiter=";" if request.GET.get("separator") == "semicolon" else ",")
    sheet.writerow([_("Place"), _("Name"), _("Points"), _("Games"), _("Games won")])
    for row in board.recent(tournament).standings:
        name = f"{row.name} ({_('program')})" if row.program else row.name or _("Deleted player")
        sheet.writerow([row.place, _as_text(name), row.points, row.games, row.wins])
    return response


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


@login_required
@with_form
def report(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The case is about its organiser."""
    tournament, by = found(tournament_id), signed_in(request)
    if by.is_banned or tournament.organiser is None or tournament.organiser == by:
        return render(request, "tournaments/report.html", {"tournament": tournament}, status=403)
    form = ComplaintForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                locks.lock_user(by)
                if not by.reports.filter(tournament=tournament.pk).exists():
                    check_rate(request, "report")
                    about = {"user": tournament.organiser, "tournament": tournament.pk}
                    by.reports.create(cause=Case.Cause.REPORT, **about, **form.cleaned_data)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(tournament)
    return render(request, "tournaments/report.html", {"tournament": tournament, "form": form})
