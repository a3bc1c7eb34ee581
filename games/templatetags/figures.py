"""Patterns, set-ups and times, in the reader's language."""

from collections.abc import Mapping

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from games.referee.length import FIVE_MINUTES
from games.referee.setup import Setup
from games.rules.house import CLASSIC, SPRINT

register = template.Library()

PATTERN_NAMES = {
    "pair": gettext_lazy("Pair"),
    "sandwich": gettext_lazy("Sandwich"),
    "marriage": gettext_lazy("Marriage"),
    "affair": gettext_lazy("Affair"),
    "divorce": gettext_lazy("Divorce"),
    "hoagie": gettext_lazy("Hoagie"),
    "top_bottom": gettext_lazy("Top and bottom"),
    "tens": gettext_lazy("Tens"),
    "run": pgettext_lazy("pattern", "Run"),
    "flush": gettext_lazy("Flush"),
    "joker": gettext_lazy("Joker"),
}
PACE_NAMES = {
    "relaxed": gettext_lazy("Relaxed"),
    "normal": gettext_lazy("Normal"),
    "blitz": gettext_lazy("Blitz"),
}


@register.filter
def describe(setup: Setup) -> str:
    """Its length, and its pace and patterns unless they are the usual ones."""
    rules = setup.rules
    if rules.target:
        is_sprint = (rules.target, rules.limit) == (SPRINT.target, SPRINT.limit)
        words = [
            gettext("Sprint") if is_sprint else gettext("To %(target)s points") % {"target": rules.target}
        ]
    elif rules.limit == FIVE_MINUTES[setup.pace]:
        words = [gettext("Five minutes")]
    elif rules.limit:
        words = [ngettext("%(cards)s card", "%(cards)s cards", rules.limit) % {"cards": rules.limit}]
    else:
        words = [gettext("To the last card")]
    if setup.pace != "normal":
        words.append(str(PACE_NAMES[setup.pace]))
    if set(rules.patterns) != set(CLASSIC.patterns):
        words.append(", ".join(map(pattern_name, rules.patterns)))
    return " · ".join(filter(None, words))


@register.filter
def pattern_name(pattern: str) -> str:
    return str(PATTERN_NAMES[pattern])


@register.filter
def ms(time: int | None) -> str:
    return "–" if time is None else gettext("%(ms)s ms") % {"ms": time}


@register.filter
def seconds(time_ms: int) -> str:
    """To a hundredth."""
    return gettext("%(seconds)s s") % {"seconds": number_format(round(time_ms / 1000, 2), 2)}


@register.filter
def of(names: Mapping[str, str], key: str) -> str:
    return names.get(key, "–")
