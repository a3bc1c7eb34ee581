"""Lets a page show which losses were refunded."""

from collections.abc import Iterable
from typing import Any

from django import template

from games.models import Match, RatingChange

register = template.Library()


@register.simple_tag(takes_context=True)
def refunded_in(context: template.Context, match: Match, among: Iterable[Match] = ()) -> set[int]:
    """The users who got back what they lost in this match. One query serves all that it is listed `among`."""
    if not match.rated or match.status != Match.Status.FINISHED:
        return set()
    # The bottom of the render context lasts for the whole page, across its includes.
    page: dict[Any, Any] = context.render_context.dicts[0]
    known: dict[str, set[int]] = page.setdefault("refunded", {})
    if match.pk not in known:
        ids = {match.pk, *(other.pk for other in among or ())}
        known |= {match_id: set() for match_id in ids}
        refunds = RatingChange.objects.filter(match__in=ids, cause=RatingChange.Cause.REFUND)
        for match_id, user_id in refunds.order_by().values_list("match", "user"):
            known[match_id].add(user_id)
    return known[match.pk]
