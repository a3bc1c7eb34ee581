"""Making a table, finding one, sitting at one."""

import io
from collections.abc import Callable
from functools import wraps
from urllib.parse import urlsplit

import msgspec
import segno
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from accounts.limits import client_address, is_over_limit, missed_codes
from accounts.site import absolute_url
from games.bots.roster import on_duty
from games.ladder import profile
from games.live import facade
from games.matches import codes, parent_pages, sources
from games.matches.claims import current_table
from games.matches.start import CannotStart, Player, start_match, why_closed
from games.matches.tables import open_screen, open_waiting_room
from games.models import Match
from games.referee.length import FIVE_MINUTES, by_length, lengths
from games.referee.table import Table
from games.rules.house import MAX_SEATS, PRESETS
from games.rules.patterns import PATTERNS

_SCREEN_OF = "screen_of"  # in the session: the code of the last table that this browser hosted as its screen


def _home_page_button(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A refusal is shown at the button's address, and a reload or Back then asks for that with a GET."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        return redirect("home") if request.method in ("GET", "HEAD") else require_POST(view)(request)

    return answer


@_home_page_button
def play_bot(request: HttpRequest) -> HttpResponse:
    """Deal a private duel at once. Someone who is in a game is taken back to it."""
    bots = on_duty()
    bot = bots.get(request.POST.get("bot") or next(iter(bots), ""))
    if bot is None:
        return HttpResponseBadRequest(_("There is no such bot."), content_type="text/plain; charset=utf-8")
    setup = by_length(sources.setup()).get(request.POST.get("length") or "full")
    if setup is None:
        return HttpResponseBadRequest(_("There is no such length."), content_type="text/plain; charset=utf-8")
    user = ensure_player(request)
    closed = why_closed()
    if code := current_table(user.pk, withdraw=not closed):
        return redirect("table", code)
    if closed:  # before the limit, which a page that waits must not use up
        return refuse(request, "banned" if user.is_banned else closed)
    if is_over_limit(request, "table"):
        return render(request, "429.html", status=429)
    try:
        # The bot begins, so a newcomer sees a card without having to know what to do.
        match = start_match(sources.BOT, setup, [Player(user.pk), Player.from_level(bot)], first=1)
    except CannotStart as refusal:
        if refusal.cause in ("busy", "unavailable"):  # a double click, whose other half got there first
            return redirect("table", code) if (code := current_table(user.pk)) else redirect("home")
        return refuse(request, refusal.cause)
    return redirect("table", match.table_code)


@_home_page_button
def create_table(request: HttpRequest) -> HttpResponse:
    """`on` may say that everyone plays on this device, or that it is the screen for their phones."""
    on = request.POST.get("on", "")
    if on not in ("", "device", "screen"):
        return HttpResponseBadRequest(
            _("There is no such way to play."), content_type="text/plain; charset=utf-8"
        )
    user = ensure_player(request)
    if cause := "banned" if user.is_banned else why_closed():
        return refuse(request, cause)
    if on == "device" and (code := current_table(user.pk, withdraw=True)):
        return redirect("table", code)
    if is_over_limit(request, "table"):
        return render(request, "429.html", status=429)
    if not on:
        return redirect("table", open_waiting_room(sources.LOBBY, sources.setup(), user))
    # With the cards flipped for everyone, the pace is all the time that anyone has.
    code = open_screen(sources.named(on), sources.setup(pace="relaxed"), user, is_shared=on == "device")
    if on == "screen":
        request.session[_SCREEN_OF] = code
    return redirect("table-screen" if on == "screen" else "table", code)


def refuse(request: HttpRequest, cause: str) -> HttpResponse:
    if cause == "banned":
        return redirect("account")
    page = "games/full_server.html" if cause == "full" else "games/no_new_games.html"
    return render(request, page, status=503)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    if not (typed := request.GET.get("code")):
        return redirect("home")
    if code := codes.find(typed):
        return redirect("table", code)
    return render(request, "games/no_code.html", {"typed": typed[:200], "length": codes.LENGTH}, status=404)


@require_safe
@gzip_page
@ensure_csrf_cookie
def table(request: HttpRequest, code: str, *, as_screen: bool = False) -> HttpResponse:
    if code != (tidied := codes.find(code) or codes.tidy(code)):
        return redirect("table-screen" if as_screen else "table", tidied) if tidied else redirect("home")
    live = facade.load_table(code)
    address = client_address(request)
    # A right guess must look like a wrong one, or the throttle would stop nobody.
    if not (live and live.concerns(str(request.user.pk))) and missed_codes().is_used_up(address):
        return render(request, "429.html", status=429)
    if live is None and (path := parent_pages.instead_of_table(request, code)):
        return redirect(path)
    if live is None:
        missed_codes().charge(address)
        return _no_table(request, code)
    if not (live.seat_of(str(request.user.pk)) or sources.admits(live, request.user.pk)):
        return render(request, "games/not_admitted.html", status=403)
    # Links lead to the table, but one that the TV follows must make it the screen again.
    if (
        not as_screen
        and request.session.get(_SCREEN_OF) == code
        and live.screen
        and live.screen.state == "missing"
    ):
        return redirect("table-screen", code)
    role = _role(live, str(request.user.pk), as_screen=as_screen)
    lobby = {
        "presets": msgspec.to_builtins(PRESETS),
        "lengths": {pace: lengths(pace) for pace in FIVE_MINUTES},
        "patterns": PATTERNS,
        "max_seats": MAX_SEATS,
    }
    context = {
        "code": code,
        "kind": live.kind,
        "source": live.source,
        "home": (home := parent_pages.home_of(request, code)),
        "policy": live.policy,
        "share_url": (share_url := _share_url(request, code, home)),
        "site_host": urlsplit(share_url).netloc,
        "pool": Match.objects.filter(table_code=code).values_list("pool", flat=True).first(),
        "bots": on_duty().values(),
        "lobby": lobby,
        "past": _past(live, request.user.pk),
        "role": role,
        "runs_screen": role in ("device", "screen") and live.screen_of(str(request.user.pk)) is not None,
    }
    return render(request, "games/table.html", context)


def _role(live: Table, player: str, *, as_screen: bool) -> str:
    """What the page is to its table. A screen that is not the table's own only watches."""
    if live.is_shared and live.screen_of(player):
        return "device"
    if as_screen:
        return "screen"
    return "phone" if live.screen and not live.is_shared else ""


def _past(live: Table, user_id: int | None) -> dict[str, object]:
    """What the viewer has to beat: their best slap and, in a rated game, their record against each rival."""
    if user_id is None:
        return {"best": None, "records": {}}
    is_rated = live.policy.rated and live.seat_of(str(user_id))
    records = {
        seat.player: profile.head_to_head(user_id, seat.bot or int(seat.player))._asdict()
        for seat in live.seats
        if is_rated and seat.player != str(user_id) and (seat.bot or seat.player.isdigit())
    }
    return {"best": profile.best_slap(user_id), "records": records}


def _no_table(request: HttpRequest, code: str) -> HttpResponse:
    matches = Match.objects.filter(table_code=code).order_by("-created_at")
    # A code is short enough to guess, so it leads only its own players to a private match.
    match = matches.visible_to(request.user).first()
    reason = "finished" if matches.exists() else "unknown"
    if match and not hasattr(match, "replay"):
        reason, match = "void", None
    context = {"code": code, "reason": reason, "match": match}
    return render(request, "games/no_table.html", context, status=404 if reason == "unknown" else 410)


def _share_url(request: HttpRequest, code: str, home: parent_pages.Home | None) -> str:
    path = home.path if home else reverse("table", args=[code])
    return absolute_url(request, path)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    if not code.isascii() or len(code) != codes.LENGTH:
        raise Http404
    picture = io.BytesIO()
    share_url = _share_url(request, code, parent_pages.home_of(request, code))
    segno.make_qr(share_url).save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
