"""Puts replays in the database."""

import gzip
from collections.abc import Sequence

import msgspec

from games.models import Match, MatchPlayer, Replay
from games.referee.events import ReplayEvent
from games.referee.setup import Setup
from games.replays.file import FORMAT, ReplayFile
from games.rules.deal import Deal


def keep_replay(match: Match, players: Sequence[MatchPlayer], events: list[ReplayEvent]) -> None:
    replay = ReplayFile(
        format=FORMAT,
        match=match.id,
        kind=match.table_kind,
        setup=msgspec.convert(match.setup, Setup),
        deal=msgspec.convert(match.deal, Deal),
        bots=tuple(player.bot or None for player in players),
        events=events,
    )
    Replay.objects.create(match=match, format=FORMAT, gzipped=gzip.compress(msgspec.json.encode(replay)))
