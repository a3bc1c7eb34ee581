"""What the home page, profiles, tables and replays show of tournaments."""

from datetime import datetime

from django import template
from django.utils import timezone

from games.models import Match
from tournaments import queries, results
from tournaments.models import Entrant, Tournament

register = template.Library()


@register.simple_tag
def home_tournaments(user_id: int | None) -> list[Tournament]:
    return queries.for_home(user_id)


@register.simple_tag
def tournament_results(user_id: int) -> list[Entrant]:
    return queries.results_of(user_id)


@register.simple_tag
def tournament_at(code: str, source: str) -> Tournament | None:
    return queries.at_table(code) if source in results.SOURCES else None


@register.simple_tag
def tournament_of(match: Match, user_id: int | None) -> Tournament | None:
    return queries.of_match(match.pk, user_id) if match.source in results.SOURCES else None


@register.filter
def ms_until(moment: datetime) -> str:
    """So that a countdown does not depend on the reader's clock."""
    return str(round((moment - timezone.now()).total_seconds() * 1000))
