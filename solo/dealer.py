"""Plays a run: lays each card when its time has come, and scores each slap. Pure: the time is passed in."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.referee import scoring
from games.referee.events import TooSlow
from games.referee.refusal import Refused
from games.rules.patterns import Pattern
from solo.cards import next_pile
from solo.courses import Course, Device, Pile, Slap
from solo.events import GHOST, PLAYER, Narrator
from solo.scores import clean_slap, tally

# How long the dealer waits for a sign of life before it takes the player for gone, in ms.
PATIENCE: Final = 2_500

# "checking": a pattern's time is up, and the dealer waits to hear that the player was there to miss it.
Phase = Literal["countdown", "resting", "showing", "checking", "over", "stalled"]


class Press(NamedTuple):
    card: int
    reaction: int
    device: Device
    round_trip: int
    at: int
    stalled: int = 0


class Hint(Struct, tag="hint"):
    pattern: Pattern


class GhostHand(Struct, tag="ghost_hand"):
    pass


class Progress(Struct, tag="progress"):
    played: int
    piles: int
    time: int
    lives: int | None


class Dealer:
    """Each method returns the frames to send. If `piles` has changed, save it before sending them."""

    def __init__(self, course: Course, played: Sequence[Pile], rng: Random) -> None:
        self.course, self._rng = course, rng
        self.narrator = Narrator(course)
        deque(self.narrator.retell(played), maxlen=0)
        self.phase: Phase = "countdown"
        self._played = list(played)
        self._pile: Pile | None = None  # with the cards that are still to come
        self._laid_at: list[int] = []
        self._seen = 0  # the number of the latest card that the browser has drawn
        self._until = 0
        self._ghost_moves: list[Slap] = []  # still to come on the top card

    @property
    def piles(self) -> list[Pile]:
        """What counts if the run is interrupted now: a pile in hand is kept for its false slaps alone."""
        if self._pile and self._pile.false_slaps:
            shown = max(slap.card for slap in self._pile.false_slaps)
            return [*self._played, replace(self._pile, cards=self._pile.cards[:shown], is_cut=True)]
        return list(self._played)

    @property
    def deadline(self) -> float:
        if self.phase in ("over", "stalled"):
            return math.inf
        if self.phase != "showing":
            return self._until
        assert self._pile is not None
        since = self._laid_at[-1]
        if self._ghost_moves:
            return since + self._ghost_moves[0].score
        if not self._is_seen:
            return since + self._pile.pace_ms + PATIENCE
        return since + self._pile.pace_ms

    @property
    def _is_seen(self) -> bool:
        return self._seen == self.narrator.board.laid

    @property
    def _is_complete(self) -> bool:
        return self._pile is not None and len(self._laid_at) == len(self._pile.cards)

    def begin(self, now: int, countdown_ms: int) -> list[Struct]:
        self._until = now + countdown_ms
        return [self._progress(), self.narrator.count_down(now, self._until)]

    def see(self, card: int) -> None:
        """No card is covered before it has been drawn, so a hidden tab or a dead line costs nothing."""
        if card == self.narrator.board.laid:
            self._seen = card

    def tick(self, now: int) -> list[Struct]:
        if now < self.deadline:
            return []
        if self.phase == "countdown":
            self.phase, self._until = "resting", now + self.course.pace_ms // 2
            return [self.narrator.go(now)]
        if self.phase == "resting":
            self._pile, self._laid_at = next_pile(self.course, self._played, self._rng), []
            return self._lay(now)
        if self.phase == "showing" and self._ghost_moves:
            return self._move_ghost(now)
        if self.phase == "checking" or not self._is_seen:
            self.phase = "stalled"
            return []
        if self._is_complete:
            self.phase, self._until = "checking", now + PATIENCE
            return []
        return self._lay(now)

    def confirm(self, now: int) -> list[Struct]:
        """The browser has answered a probe that left after the window, so no slap is still on its way."""
        return self._close_pile(now) if self.phase == "checking" else []

    def leave(self, now: int) -> None:
        """The player chose to go. A pattern that they saw is missed, or a reload would be a second try."""
        if self.phase in ("showing", "checking") and self._is_complete and self._is_seen:
            self._close_pile(now)

    def slap(self, press: Press) -> list[Struct]:
        board, pile = self.narrator.board, self._pile
        if press.card > board.laid:
            raise Refused("no_such_card", f"Card {press.card} has not been laid.")
        place = press.card - (board.laid - len(board.pile))
        if pile is None or place < 1 or self.phase not in ("showing", "checking"):
            return []
        if any(earlier.card == place for earlier in pile.false_slaps):
            return []
        self.see(press.card)
        elapsed = max(press.at - self._laid_at[place - 1], 0)
        elapsed = scoring.unstalled(elapsed, press.reaction, press.round_trip, press.stalled)
        score = scoring.clamp(press.reaction, elapsed, press.round_trip)
        slap = Slap(place, score, press.reaction, elapsed, press.round_trip, press.device)
        if score > pile.pace_ms:
            return [TooSlow(self.narrator.scored(PLAYER, slap, pile.pace_ms), "window", at=press.at)]
        if place == len(pile.cards):
            self._pile = replace(pile, slap=slap)
            return self._close_pile(press.at)
        self._pile = replace(pile, false_slaps=(*pile.false_slaps, slap))
        if self._has_ended():
            self.phase = "over"
        return [self.narrator.false_slap(PLAYER, slap, pile.pace_ms, press.at), self._progress()]

    def _lay(self, now: int) -> list[Struct]:
        pile = self._pile
        assert pile is not None
        self.phase = "showing"
        self._laid_at.append(now)
        place = len(self._laid_at)
        if self.course.ghost:
            ghosts = self.course.ghost[tally(self._played).played]
            slaps = (*ghosts.false_slaps, clean_slap(ghosts))
            self._ghost_moves = [slap for slap in slaps if slap and slap.card == place][:1]
        hints = [Hint(pile.pattern)] if self.course.hints and self._is_complete else []
        return [self.narrator.lay(pile.cards[place - 1], now), *hints]

    def _move_ghost(self, now: int) -> list[Struct]:
        assert self._pile is not None
        slap = self._ghost_moves.pop()
        return [
            GhostHand()
            if self._is_complete
            else self.narrator.false_slap(GHOST, slap, self._pile.pace_ms, now)
        ]

    def _close_pile(self, now: int) -> list[Struct]:
        assert self._pile is not None
        self._played.append(self._pile)
        self._pile, self._ghost_moves = None, []
        self.phase, self._until = "over" if self._has_ended() else "resting", now + self.course.pace_ms
        return [self.narrator.take(self._played, now), self._progress()]

    def _has_ended(self) -> bool:
        progress = self._progress()
        return progress.played == progress.piles or progress.lives == 0

    def _progress(self) -> Progress:
        so_far, lives = tally(self.piles), self.course.lives
        left = None if lives is None else max(lives - so_far.mistakes, 0)
        return Progress(so_far.played, len(self.course.targets), so_far.time_ms, left)
