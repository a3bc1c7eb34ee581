"""The small parts that a list repeats for each row. As included templates they took most of its time."""

from datetime import datetime
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext

from games.models import MatchPlayer

register = template.Library()

_static = cache(static)


@register.simple_tag
def ago(moment: datetime | None) -> str:
    if moment is None:
        return ""
    local, age = timezone.localtime(moment), timesince(moment)
    return format_html(
        '<time datetime="{}" data-local="minute" title="{}, {} {}">{}</time>',
        local.isoformat(),
        formats.date_format(local),
        formats.time_format(local),
        local.tzname(),
        gettext("just now") if age.startswith("0") else gettext("%(age)s ago") % {"age": age},
    )


@register.simple_tag
def seated(player: MatchPlayer) -> str:
    """A match's player: their portrait, their name, and a badge if they are no person."""
    return format_html(
        '<img class="avatar" src="{}" alt="" width="26" height="26"> <bdi class="name">{}</bdi> {}',
        _static(player.portrait),
        player.name,
        format_html('<span class="badge">{}</span>', player.badge) if player.badge else "",
    )
