"""A game in progress, as an immutable position whose moves return the next one."""

from collections.abc import Sequence
from typing import Final, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import CHANCES, Card
from games.rules.house import MAX_LIMIT, MAX_SEATS, MIN_SEATS, Rules
from games.rules.patterns import Pattern, patterns_on

MAX_STRIKES: Final = 3

T = TypeVar("T")


class Burned(Struct, frozen=True, array_like=True):
    """A card beside the pile, with the seat that paid it."""

    seat: int
    card: Card


class Game(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """Until `places` is set, exactly one of `turn` and `due` names a seat.

    A move that changes nothing returns the very same object. Callers pass only seats that exist.
    """

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]  # top card first
    pile: tuple[Card, ...] = ()  # top card last
    burned: tuple[Burned, ...] = ()  # in the order burned
    turn: int | None
    due: int | None = None
    challenger: int | None = None
    chances: int = 0
    flipper: int | None = None  # who laid the pile's top card
    laid: int = 0
    piles: int = 0
    strikes: tuple[int, ...]  # for each seat
    barred: tuple[int, ...] = ()  # seats that slapped falsely since the last flip
    eliminated: tuple[int, ...] = ()  # seats that ran out for good, with `slap_in` off
    left: tuple[int, ...] = ()  # in the order that they left
    recent: tuple[int, ...]  # every seat, the one whose hand changed last first
    places: tuple[int, ...] | None = None
    points: tuple[int, ...] = ()  # for each seat, in a game with a target

    @classmethod
    def start(cls, rules: Rules, hands: Sequence[Sequence[Card]], first: int = 0) -> "Game":
        """The position before the first flip. Raises ValueError if it cannot be played."""
        seats = range(len(hands))
        if not MIN_SEATS <= len(seats) <= MAX_SEATS:
            raise ValueError(f"a game has {MIN_SEATS} to {MAX_SEATS} hands, not {len(seats)}")
        for seat in seats:
            if not hands[seat]:
                raise ValueError(f"the hand of seat {seat} is empty")
        if first not in seats:
            raise ValueError(f"there is no seat {first} to start")
        return cls(
            rules=rules,
            hands=tuple(map(tuple, hands)),
            turn=first,
            strikes=(0,) * len(seats),
            recent=tuple(seats),
            points=(0,) * len(seats) if rules.target else (),
        )

    def patterns(self) -> tuple[Pattern, ...]:
        """The switched-on patterns that the pile forms now."""
        return patterns_on(self.pile, self.rules.patterns)

    def is_out(self, seat: int) -> bool:
        """Whether the seat is out of play: struck out, eliminated or gone."""
        return self.strikes[seat] >= MAX_STRIKES or seat in self.left or seat in self.eliminated

    def may_slap(self, seat: int) -> bool:
        """Whether a slap now would count, be it good or false."""
        return self._may_be_penalised(seat) and seat not in self.barred

    def flip(self) -> "Game":
        """The seat whose turn it is lays its top card."""
        seat = self.turn
        if seat is None:
            return self
        hand = self.hands[seat]
        face = CHANCES.get(hand[0][0])
        game = replace(
            self,
            hands=_put(self.hands, seat, hand[1:]),
            pile=(*self.pile, hand[0]),
            challenger=seat if face else self.challenger,
            chances=face or max(self.chances - 1, 0),
            flipper=seat,
            laid=self.laid + 1,
            barred=(),
            recent=_to_front(self.recent, seat),
        )
        if face or game.challenger is None:
            return game._pass_turn(seat)
        if not game.chances:
            return replace(game, turn=None, due=game.challenger)
        return game if game.hands[seat] else game._pass_turn(seat)

    def collect(self) -> "Game":
        """The seat that the pile is due to takes it."""
        return self if self.due is None else self._take(self.due)

    def slap(self, seat: int) -> "Game":
        """The seat takes a pile that forms a pattern, or pays for slapping one that does not."""
        if not self.may_slap(seat):
            return self
        if self.patterns():
            return self._score(seat, 1)._take(seat)
        return replace(self.penalise(seat), barred=(*self.barred, seat))

    def penalise(self, seat: int) -> "Game":
        """The cost of a false slap alone, for one aimed at a card that has since been covered.

        The bar on slapping twice belongs to the top card, so it is neither checked nor set.
        """
        if not self._may_be_penalised(seat):
            return self
        return self._score(seat, -1)._pay(seat)

    def leave(self, seat: int) -> "Game":
        """The seat goes, though its cards and turns stay in the game."""
        if self.places is not None or seat in self.left:
            return self
        game = replace(self, left=(*self.left, seat))
        return game._end() if len(game.left) == len(game.hands) - 1 else game

    def _score(self, seat: int, gain: int) -> "Game":
        return (
            replace(self, points=_put(self.points, seat, self.points[seat] + gain)) if self.points else self
        )

    def _pay(self, seat: int) -> "Game":
        hand, burn = self.hands[seat], self.rules.burn
        if not hand:
            return replace(self, strikes=_put(self.strikes, seat, self.strikes[seat] + 1))
        if not burn:
            return self
        game = replace(
            self,
            hands=_put(self.hands, seat, hand[burn:]),
            burned=(*self.burned, *(Burned(seat, card) for card in hand[:burn])),
            recent=_to_front(self.recent, seat),
        )
        return game._pass_turn(seat) if seat == game.turn and not game.hands[seat] else game

    def _may_be_penalised(self, seat: int) -> bool:
        if self.places is not None or not self.pile or not self.rules.patterns:
            return False
        return not self.is_out(seat)

    def _pass_turn(self, seat: int) -> "Game":
        seats = len(self.hands)
        step = 1 if self.rules.direction == "clockwise" else -1
        for _ in range(seats):
            seat = (seat + step) % seats
            if self.hands[seat] and seat != self.challenger:
                if seat == self.flipper and self.challenger is None and self._is_unopposed(seat):
                    return replace(self, turn=None, due=seat)
                return replace(self, turn=seat)
        due = self.flipper if self.challenger is None else self.challenger
        return replace(self, turn=None, due=due)

    def _is_unopposed(self, seat: int) -> bool:
        """Whether no other seat holds a card or could ever slap for one."""
        return not any(
            hand or (self.rules.patterns and not self.is_out(other))
            for other, hand in enumerate(self.hands)
            if other != seat
        )

    def _take(self, seat: int) -> "Game":
        opposed = any(hand for other, hand in enumerate(self.hands) if other != seat)
        forfeiter = seat if opposed and not self.rules.win_back else None
        won = (burned.card for burned in self.burned if burned.seat != forfeiter)
        hands = _put(self.hands, seat, (*self.hands[seat], *won, *self.pile))
        empty = tuple(other for other, hand in enumerate(hands) if not hand)
        game = replace(
            self,
            hands=hands,
            pile=(),
            burned=tuple(burned for burned in self.burned if burned.seat == forfeiter),
            turn=seat,
            due=None,
            challenger=None,
            chances=0,
            flipper=None,
            piles=self.piles + 1,
            strikes=_put(self.strikes, seat, 0),
            eliminated=() if self.rules.slap_in else empty,
            recent=_to_front(self.recent, seat),
        )
        abandoned = all(other in self.left for other, hand in enumerate(hands) if hand)
        has_won = self.rules.target is not None and self.points[seat] >= self.rules.target
        if not opposed or abandoned or has_won or self.laid >= (self.rules.limit or MAX_LIMIT):
            return game._end(last_holder=None if opposed else seat)
        return game

    def _end(self, last_holder: int | None = None) -> "Game":
        stayed = [seat for seat in self.recent if seat not in self.left]
        points = self.points or (0,) * len(self.hands)
        # The sort is stable, so `recent` breaks ties.
        stayed.sort(key=lambda seat: (seat != last_holder, -points[seat], -len(self.hands[seat])))
        return replace(self, turn=None, due=None, places=(*stayed, *reversed(self.left)))


def _put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _to_front(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    index = seats.index(seat)
    return (seat, *seats[:index], *seats[index + 1 :])
