"""What other pages need to know of a live table."""

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.live import facade
from games.models import Match
from games.outages import OUTAGES

register = template.Library()


@register.simple_tag
def open_table(match: Match, user: User | AnonymousUser) -> str:
    """The code of the match's private table, if it is still open and this user has had a seat there.

    A replay's link is passed around, and must not be an invitation.
    """
    if match.fixed_seats or not user.is_authenticated:
        return ""
    try:
        table = facade.load_table(match.table_code)
    except OUTAGES:
        return ""
    player = str(user.pk)
    return table.code if table and (table.concerns(player) or player in table.may_return()) else ""
