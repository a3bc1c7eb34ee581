"""What a run's piles add up to. Pure."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from solo.courses import Course, Pile, Slap

# A miss costs more than the slowest slap, and a false slap more than a lucky guess could save.
MISS_MS: Final = 1500
FALSE_SLAP_MS: Final = 3000

Winner = Literal["player", "ghost"] | None


class Tally(NamedTuple):
    played: int  # whole piles
    taken: int
    false_slaps: int
    reactions_ms: int

    @property
    def misses(self) -> int:
        return self.played - self.taken

    @property
    def mistakes(self) -> int:
        return self.misses + self.false_slaps

    @property
    def time_ms(self) -> int:
        return self.reactions_ms + self.misses * MISS_MS + self.false_slaps * FALSE_SLAP_MS


class Heat(NamedTuple):
    """One pile of a race."""

    player: Pile | None  # None if the player never got to it
    ghost: Pile

    @property
    def winner(self) -> Winner:
        """A false slap gives the pile up. The ghost was there first, so it keeps a tie."""
        own, ghosts = clean_slap(self.player), clean_slap(self.ghost)
        if own and (not ghosts or own.score < ghosts.score):
            return "player"
        return "ghost" if ghosts else None


def clean_slap(pile: Pile | None) -> Slap | None:
    return pile.slap if pile and not pile.false_slaps else None


def tally(piles: Sequence[Pile]) -> Tally:
    return Tally(
        played=sum(not pile.is_cut for pile in piles),
        taken=sum(pile.slap is not None for pile in piles),
        false_slaps=sum(len(pile.false_slaps) for pile in piles),
        reactions_ms=sum(pile.slap.score for pile in piles if pile.slap),
    )


def final_tally(course: Course, piles: Sequence[Pile]) -> Tally:
    """Piles that were never played are misses, as far as the run's lives would have gone."""
    so_far = tally(piles)
    unplayed = len(course.targets) - so_far.played
    if course.lives:
        unplayed = min(unplayed, max(course.lives - so_far.mistakes, 0))
    return so_far._replace(played=so_far.played + unplayed)


def whole_piles(piles: Sequence[Pile]) -> list[Pile]:
    """Without those that were cut short. Their false slaps move to the first card of the next."""
    whole, carried = [], list[Slap]()
    for pile in piles:
        if pile.is_cut:
            carried += [replace(slap, card=1) for slap in pile.false_slaps]
        else:
            whole.append(replace(pile, false_slaps=(*carried, *pile.false_slaps)))
            carried = []
    return whole


def heats(course: Course, piles: Sequence[Pile]) -> list[Heat]:
    own = whole_piles(piles)
    return [Heat(own[at] if at < len(own) else None, ghost) for at, ghost in enumerate(course.ghost)]


def race_score(some: Sequence[Heat]) -> tuple[int, int]:
    """The piles that the player won, and those that the ghost did."""
    winners = [heat.winner for heat in some]
    return winners.count("player"), winners.count("ghost")


def device_of(piles: Sequence[Pile]) -> str:
    """The device that made all the good slaps, "mixed" if there were several, or "" if there were none."""
    devices = {pile.slap.device for pile in piles if pile.slap}
    return "mixed" if len(devices) > 1 else next(iter(devices), "")
