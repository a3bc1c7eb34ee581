"""Recurring public arenas. Each has its next tournament open, so that people can join ahead."""

from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Max

from tournaments import lifecycle
from tournaments.models import Schedule, Tournament

Status = Tournament.Status


def next_start(at: time, zone: ZoneInfo, weekdays: Collection[int], after: datetime) -> datetime:
    """A time that the clocks skip comes an hour later, and one that they repeat comes only the first time."""
    days = (after.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(8))
    starts = (datetime.combine(day, at, zone).astimezone(UTC) for day in days if day.weekday() in weekdays)
    return next(start for start in starts if start > after)


def _fill(tournament: Tournament, schedule: Schedule, now: datetime) -> Tournament:
    """A day that was called off, or begun early, does not come again."""
    after = max(
        now, schedule.tournaments.exclude(pk=tournament.pk).aggregate(at=Max("starts_at"))["at"] or now
    )
    for name in ("name", "length", "rated", "minutes"):
        setattr(tournament, name, getattr(schedule, name))
    tournament.starts_at = next_start(schedule.time, ZoneInfo(schedule.zone), schedule.weekdays, after)
    return tournament


def open_next(now: datetime) -> None:
    without = Schedule.objects.filter(is_active=True).exclude(tournaments__status=Status.OPEN)
    for schedule_id in without.values_list("pk", flat=True):
        with transaction.atomic():
            schedule = Schedule.objects.select_for_update().get(pk=schedule_id)
            if schedule.is_active and not schedule.tournaments.filter(status=Status.OPEN).exists():
                lifecycle.open_new(_fill(Tournament(schedule=schedule, is_public=True), schedule, now))


def follow_edit(schedule: Schedule, now: datetime) -> None:
    """Its open tournament changes with it, and keeps its entrants."""
    for tournament_id in schedule.tournaments.filter(status=Status.OPEN).values_list("pk", flat=True):
        with lifecycle.changing(tournament_id) as tournament:
            if tournament.status != Status.OPEN:
                continue
            if schedule.is_active:
                _fill(tournament, schedule, now)
                if tournament.rated:
                    tournament.entrants.filter(user__is_guest=True).delete()
            else:
                tournament.starts_at = None  # so that switching it back on skips nothing
                lifecycle.finish(tournament, now)
    open_next(now)
