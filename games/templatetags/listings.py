"""The small parts that a list repeats for each row. As included templates they took most of its time."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext

from games.models import Match, MatchPlayer, RatingChange

register = template.Library()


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
        static(player.portrait),
        player.name,
        format_html('<span class="badge">{}</span>', player.badge) if player.badge else "",
    )


@register.simple_tag
def kind_badge(match: Match) -> str:
    """A ranked match that was over before it had really been played is not called ranked."""
    if match.rated and MatchPlayer.really_played(match.seated):
        return format_html('<span class="badge accent">{}</span>', gettext("Ranked"))
    unrated = gettext("Casual") if match.listed else gettext("Private")
    return format_html('<span class="badge">{}</span>', gettext("Not played") if match.rated else unrated)


@register.simple_tag
def refunds_in(matches: Iterable[Match] | Match) -> list[MatchPlayer]:
    """The players who got back what they lost in these matches, or in this one."""
    counted = {
        match.pk: match
        for match in ([matches] if isinstance(matches, Match) else matches)
        if match.rated and match.status == Match.Status.FINISHED
    }
    refunds = RatingChange.objects.filter(match__in=counted, cause=RatingChange.Cause.REFUND).order_by()
    return [
        player
        for match_id, user_id in refunds.values_list("match", "user")
        for player in counted[match_id].seated
        if player.user_id == user_id
    ]
