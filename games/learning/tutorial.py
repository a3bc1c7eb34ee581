"""The tutorial: two stacked deals, with a few words before every move."""

from typing import Literal

from django.utils.translation import gettext as _
from msgspec import Struct

from games.learning.rehearsal import LEARNER, PARTNER, Rehearsal
from games.referee.events import Event
from games.referee.public import View
from games.referee.setup import Setup
from games.referee.table import Seat
from games.rules.patterns import Pattern


class Step(Struct, frozen=True):
    """The words are shown until the learner makes the move, or for `pause` ms. Then the events happen."""

    words: str
    events: list[Event]
    move: Literal["flip", "slap"] | None = None
    pause: int = 0
    pattern: Pattern | None = None


class Tutorial(Struct, frozen=True):
    start: View
    steps: list[Step]


def tutorial(setup: Setup, seats: list[Seat]) -> Tutorial:
    hands = ["9C 4S 8D 8S QH 5H QD JC AS 6H", "4H 3C 6D 2S KS QS TD 9H AD 3S"]
    game = Rehearsal("patterns", setup, seats, hands, LEARNER)
    last = Rehearsal("penalty", setup, seats, ["6C", "TH 7D 7S 2H KC 5D"], PARTNER)

    def watch(words: str, events: list[Event], paces: float = 1.5) -> Step:
        return Step(words, events, pause=round(paces * setup.pace_ms))

    turns = _("Players take turns. Nobody sees a card before it is flipped.")
    gap = _("Keep watching the top cards.")
    challenge = _(
        "A challenge! Only a face card answers it. A jack gives 1 try, a queen 2, a king 3, an ace 4."
    )
    empty = _("That burned your last card. But with no cards, you can still slap.")
    redeal = _("That is all four. Now suppose that you are down to one card.")
    start = game.view
    steps = [
        Step(
            _("Win every card to win the game. Start by flipping yours onto the pile."), game.flip(), "flip"
        ),
        watch(turns, game.flip()),
        Step(_("Players take turns, and now it is yours. Flip."), game.flip(), "flip"),
        Step(_("Two of one rank are a pair. Slap it to take the pile!"), game.slap(), "slap", pattern="pair"),
        Step(_("The pile is yours, and so is the turn. Flip."), game.flip(), "flip"),
        watch(gap, game.flip()),
        Step(_("Your turn. Flip, and keep watching the top cards."), game.flip(), "flip"),
        Step(
            _("Two of one rank with a card between: a sandwich. Slap!"),
            game.slap(),
            "slap",
            pattern="sandwich",
        ),
        Step(_("There is a second way to win a pile. Flip."), game.flip(), "flip"),
        watch(challenge, game.flip(), 5),
        watch(challenge, game.flip(), 2),
        watch(challenge, game.collect(), 2),
        Step(_("No face card came in two flips, so the pile is yours. Flip."), game.flip(), "flip"),
        watch(gap, game.flip()),
        Step(_("Now a king challenges you. You have three flips to find a face card."), game.flip(), "flip"),
        Step(
            _("A king and a queen, in either order: a marriage. Slap!"),
            game.slap(),
            "slap",
            pattern="marriage",
        ),
        Step(_("A slap wins even during a challenge. One pattern to go: flip."), game.flip(), "flip"),
        watch(gap, game.flip()),
        Step(
            _("A queen and a jack, in either order: an affair. Slap!"), game.slap(), "slap", pattern="affair"
        ),
        watch(redeal, last.opening, 3),
        watch(redeal, last.flip()),
        Step(_("This is no pattern. Slap it anyway, and see what a false slap costs."), last.slap(), "slap"),
        watch(empty, last.flip(), 3),
        watch(empty, last.flip(), 2),
        Step(_("A pair! Slap it to get back in."), last.slap(), "slap", pattern="pair"),
    ]
    return Tutorial(start, steps)
