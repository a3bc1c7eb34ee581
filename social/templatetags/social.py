"""The panels about other people that the home page and profiles have."""

from typing import Any

from django import template

from accounts.models import User
from social.views import friends

register = template.Library()


@register.inclusion_tag("social/parts/brief.html", takes_context=True)
def friends_brief(context: template.RequestContext) -> dict[str, Any]:
    return friends.brief_lists_of(context.request.user.pk)


@register.inclusion_tag("social/parts/ties.html", takes_context=True)
def ties(context: template.RequestContext, player: User) -> dict[str, Any]:
    return friends.ties_of(context.request.user.pk, player)
