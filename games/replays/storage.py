"""Puts replays in the database, and opens them for downloading and for playing."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from django.db.models.functions import Length

from accounts.database import release_connection
from games.models import Match, MatchPlayer, Replay
from games.referee.events import Dealt, ReplayEvent
from games.referee.setup import Setup
from games.replays import cache, playback
from games.replays.file import FORMAT, GZIP_WINDOW, ReplayFile
from games.replays.worker import Worker
from games.rules.deal import Deal

SHORT_BYTES = 64 * 1024  # gzipped; about 1,500 cards of a duel
_EVENTS_A_CALL = 500

# Short and long replays each have a child process, so an ordinary game never waits behind a long one.
_short_worker, _long_worker = Worker(places=16), Worker(places=2)


def keep_replay(match: Match, players: Sequence[MatchPlayer], events: Sequence[ReplayEvent]) -> None:
    setup = msgspec.convert(match.setup, Setup)
    has_handicaps = isinstance(dealt := events[0], Dealt) and dealt.handicaps
    outline = ReplayFile(
        format=FORMAT if setup.rules.target or has_handicaps else 1,
        match=match.id,
        kind=match.table_kind,
        setup=setup,
        deal=msgspec.convert(match.deal, Deal),
        bots=tuple(player.bot or None for player in players),
        events=[],
    )
    packer = zlib.compressobj(wbits=GZIP_WINDOW)
    gzipped = b"".join(map(packer.compress, _encoded(outline, events))) + packer.flush()
    Replay.objects.create(match=match, format=outline.format, gzipped=gzipped)


def _encoded(outline: ReplayFile, events: Sequence[ReplayEvent]) -> Iterator[bytes]:
    """In slices, since one long call would hold up every table of an embedded server."""
    head = msgspec.to_builtins(outline)
    if outline.format == 1:
        del head["setup"]["rules"]["target"]  # its readers refuse a rule that they do not know
    yield msgspec.json.encode(head).removesuffix(b"]}")
    for start in range(0, len(events), _EVENTS_A_CALL):
        yield (b"," if start else b"") + msgspec.json.encode(events[start : start + _EVENTS_A_CALL])[1:-1]
    yield b"]}"


class StoredReplay(NamedTuple):
    """A replay whose content has not been read yet."""

    match_id: str
    cards: int
    size: int  # gzipped
    key: str  # for the cache; a replay never changes

    @classmethod
    def find(cls, match_id: str) -> "StoredReplay | None":
        facts = ("match__cards_laid", "match__created_at", Length("gzipped"))
        for cards, dealt, size in Replay.objects.filter(match_id=match_id).values_list(*facts):
            return cls(match_id, cards, size, f"{match_id} {dealt.isoformat()} {size}")
        return None

    def file(self) -> playback.Gzipped:
        """A long one is copied to the cache, so that a crowd does not each hold it in memory. Raises Busy."""
        if self.size <= SHORT_BYTES:
            return playback.Gzipped(io.BytesIO(self._load()))
        release_connection()
        return playback.Gzipped(cache.fetch(f"file {self.key}", self._load))

    def show(self, before_preparing: Callable[[], None]) -> playback.Gzipped:
        """With today's names, in the active language. Raises Busy or Unreadable.

        `before_preparing` is called only if this caller is to do the work, and may raise to refuse it.
        """

        def prepare() -> bytes:
            before_preparing()
            worker = _short_worker if self.size <= SHORT_BYTES else _long_worker
            return worker.run(playback.prepare_stored, self._load)

        seats = MatchPlayer.objects.filter(match_id=self.match_id).select_related("user").order_by("seat")
        players = [
            (player.name, player.rating_before, player.avatar, player.colour, player.is_program)
            for player in seats
        ]
        release_connection()
        return playback.with_names(cache.fetch(f"show {playback.version()} {self.key}", prepare), players)

    def _load(self) -> bytes:
        gzipped = bytes(Replay.objects.values_list("gzipped", flat=True).get(match_id=self.match_id))
        release_connection()
        return gzipped
