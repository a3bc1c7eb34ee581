"""Puts a match into words, for its page and for the previews of its link."""

from collections.abc import Sequence
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Match, MatchPlayer

NAMED = 4  # a larger table is counted instead


def headline(players: Sequence[MatchPlayer], card: int | None = None) -> str:
    """Who played, in the order of their seats, and the card that a link points at."""
    names = [player.labelled_name for player in sorted(players, key=attrgetter("seat"))]
    who = _(" vs ").join(names) if len(names) <= NAMED else _("A table of %(size)d") % {"size": len(names)}
    return who if card is None else _("%(players)s, at card %(card)d") % {"players": who, "card": card}


def result(match: Match, players: Sequence[MatchPlayer]) -> str:
    winner = next((player for player in players if player.place == 1), None)
    if match.status == Match.Status.OPEN:
        return _("This game is still being played. Its replay will be here when it ends.")
    if match.status == Match.Status.VOID or winner is None:
        return _("This game is void, and changes no rating.")
    if match.rated and not MatchPlayer.really_played(players):
        return _("The game was given up before it had really been played, so nobody gains rating.")
    sentence = ngettext(
        "%(name)s won after %(count)d card.", "%(name)s won after %(count)d cards.", match.cards_laid
    )
    return sentence % {"name": winner.labelled_name, "count": match.cards_laid}


def why_void(match: Match) -> str:
    causes = {
        "no_show": _("A player never arrived."),
        "abandoned": _("Everyone left, or the host called it off."),
        "lost": _("The server lost the game."),
        "admin": _("A moderator made it void."),
    }
    return f"{causes.get(match.void_cause, '')} {match.void_reason}".strip()
