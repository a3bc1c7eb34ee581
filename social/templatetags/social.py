"""The part of a profile that is about the viewer and its player."""

from typing import Any

from django import template

from accounts.models import User
from social.views import friends

register = template.Library()


@register.inclusion_tag("social/parts/ties.html", takes_context=True)
def ties(context: template.RequestContext, player: User) -> dict[str, Any]:
    return friends.ties_of(context.request.user.pk, player)
