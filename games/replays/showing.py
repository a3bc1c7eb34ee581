"""Puts together all that the browser needs to play a replay."""

import gzip
from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import MatchPlayer
from games.referee.events import ReplayEvent
from games.referee.public import Presence, Room, SeatView, View
from games.replays.file import ReplayFile
from games.replays.study import Study, study
from games.rules.cards import Card

_PRESENT = Presence(connected=True, away=False, gone=False, round_trip=0, lagging=False)


class Show(Struct):
    """No stored format: only this release's own pages read it."""

    start: View  # the table before the deal
    events: list[ReplayEvent]
    removed: tuple[Card, ...]
    study: Study


def gzipped_show(replay: ReplayFile, players: Sequence[MatchPlayer] = ()) -> bytes:
    """`players`, in the order of their seats, have the names that a replay does not keep."""
    named = [(player.name, player.rating_before) for player in players] or [
        (bot.title() if bot else _("Seat %(seat)d") % {"seat": seat}, None)
        for seat, bot in enumerate(replay.bots)
    ]
    seats = tuple(
        SeatView(f"seat-{seat}", name, replay.bots[seat], rating, 0, _PRESENT)
        for seat, (name, rating) in enumerate(named)
    )
    start = View("", replay.kind, "waiting", 0, Room(None, replay.setup, seats, False, 0), None)
    show = Show(start, replay.events, replay.deal.removed, study(replay))
    return gzip.compress(msgspec.json.encode(show), compresslevel=3)
