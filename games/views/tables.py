"""Making a table, finding one, sitting at one."""

import io

import msgspec
import segno
from allauth.core import ratelimit
from django.conf import settings
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import client_address
from accounts.guests import ensure_player
from accounts.models import User
from games.bots.roster import on_duty
from games.live import capacity, codes, dealing, guessing, runtime, setups
from games.live.claims import current_table
from games.live.hall import Hall
from games.models import Match
from games.referee.commands import Tick
from games.referee.table import Seat, Table
from games.rules.house import MAX_SEATS, PRESETS
from games.rules.patterns import PATTERNS


@require_POST
def play_bot(request: HttpRequest) -> HttpResponse:
    """Deal a private duel at once. Someone who is in a game is taken back to it."""
    bots = on_duty()
    bot = bots.get(request.POST.get("bot") or next(iter(bots), ""))
    if bot is None:
        return HttpResponseBadRequest(_("There is no such bot."), content_type="text/plain; charset=utf-8")
    user = ensure_player(request)
    if code := current_table(user.pk, withdraw=True):
        return redirect("table", code)
    if refusal := _refuse_new_table(request, user):
        return refusal
    seats = [Seat(str(user.pk), user.username), Seat(f"bot-{bot.key}", bot.name, bot.key, bot.rating)]
    try:
        # The bot begins, so a newcomer sees a card without having to know what to do.
        match = dealing.write_match(codes.new_code(), "private", setups.setup(), seats, first=1)
    except IntegrityError:  # a double click, whose other half got there first
        return redirect("table", code) if (code := current_table(user.pk)) else redirect("home")
    dealing.open_table(match, seats)
    return redirect("table", match.table_code)


@require_POST
def create_table(request: HttpRequest) -> HttpResponse:
    user = ensure_player(request)
    if refusal := _refuse_new_table(request, user):
        return refusal
    host = Seat(str(user.pk), user.username)

    async def create(hall: Hall) -> Table:
        host.absent_since = hall.store.clock.now()
        return await hall.tables.create(new, Tick())

    new = Table(codes.new_code(), "private", setups.setup(), [host], host.player)
    return redirect("table", runtime.run(create).code)


def _refuse_new_table(request: HttpRequest, user: User) -> HttpResponse | None:
    if user.is_banned:
        return redirect("account")
    if cause := capacity.why_closed():
        return render(request, "games/no_new_games.html", {"cause": cause}, status=503)
    too_many: HttpResponse | None = ratelimit.consume_or_429(request, action="table")
    return too_many


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    code = codes.tidy(request.GET.get("code", ""))
    return redirect("table", code) if code else redirect("home")


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    if code != (tidied := codes.tidy(code)):
        return redirect("table", tidied) if tidied else redirect("home")
    live = runtime.run(lambda hall: hall.tables.get(code))
    address = client_address(request)
    # A right guess must look like a wrong one, or the throttle would stop nobody.
    if not (live and live.seat_of(str(request.user.pk))) and guessing.is_throttled(address):
        return render(request, "429.html", status=429)
    if live is None:
        guessing.note_miss(address)
        return _no_table(request, code)
    lobby = {"presets": msgspec.to_builtins(PRESETS), "patterns": PATTERNS, "max_seats": MAX_SEATS}
    context = {
        "code": code,
        "kind": live.kind,
        "share_url": _share_url(request, code),
        "pool": Match.objects.filter(table_code=code).values_list("pool", flat=True).first(),
        "bots": on_duty().values(),
        "lobby": lobby,
    }
    return render(request, "games/table.html", context)


def _no_table(request: HttpRequest, code: str) -> HttpResponse:
    matches = Match.objects.filter(table_code=code).order_by("-created_at")
    # A code is short enough to guess, so it leads only its own players to a private match.
    match = matches.visible_to(request.user).first()
    reason = "finished" if matches.exists() else "unknown"
    if match and not hasattr(match, "replay"):
        reason, match = "void", None
    context = {"code": code, "reason": reason, "match": match}
    return render(request, "games/no_table.html", context, status=404 if reason == "unknown" else 410)


def _share_url(request: HttpRequest, code: str) -> str:
    path = reverse("table", args=[code])
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    if not code.isascii() or len(code) != codes.LENGTH:
        raise Http404
    picture = io.BytesIO()
    segno.make_qr(_share_url(request, code)).save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
