from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tournaments import entries, organiser, schedules
from tournaments.models import Schedule, Tournament

TALLINN, DAILY = ZoneInfo("Europe/Tallinn"), range(7)
FORM = {"name": "Evening", "time": "19:00", "zone": "Europe/Tallinn", "weekdays": list(DAILY)}
FORM |= {"minutes": 30, "length": "sprint", "is_active": "on"}


@pytest.mark.parametrize(
    ("at", "days", "after", "starts"),
    [
        (time(19), DAILY, "03-27 00:00", ["03-27 17:00", "03-28 16:00"]),
        (time(19), DAILY, "10-30 00:00", ["10-30 16:00", "10-31 17:00"]),
        (time(3, 30), DAILY, "03-27 12:00", ["03-28 01:30", "03-29 00:30"]),  # a time that is skipped
        (time(3, 30), DAILY, "10-30 12:00", ["10-31 00:30", "11-01 01:30"]),  # a time that comes twice
        (time(1), [0], "01-03 22:00", ["01-03 23:00", "01-10 23:00"]),  # a Monday there, and a Sunday in UTC
    ],
)
def test_it_keeps_to_the_local_clock(at, days, after, starts):
    moment = datetime.fromisoformat(f"2027-{after}Z")
    for start in starts:
        moment = schedules.next_start(at, TALLINN, days, moment)
        assert moment.astimezone(UTC).strftime("%m-%d %H:%M") == start


def test_the_next_one_is_always_open_and_the_home_page_counts_down_to_it(hall, as_, owner, client):
    clock = hall("A")
    for _ in range(2):
        as_(owner).post("/admin/tournaments/schedule/add/", FORM)
    first = Schedule.objects.get().tournaments.get()
    assert (
        f'data-starts-in="{round((first.starts_at - clock.now).total_seconds() * 1000)}"'
        in client.get("/").text
    )
    clock.now = first.starts_at
    clock.wait(1)
    for _ in range(2):
        schedules.open_next(clock.now)
    running, coming = first.schedule.tournaments.order_by("starts_at")
    assert (running.status, running.ends_at) == ("running", first.starts_at + timedelta(minutes=30))
    organiser.end(coming.pk)
    schedules.follow_edit(first.schedule, clock.now)
    schedules.follow_edit(first.schedule, clock.now)
    assert Tournament.objects.get(status="open", is_public=True).starts_at > coming.starts_at


def test_an_edit_moves_the_open_one_with_its_entrants_and_switching_off_calls_it_off(hall, as_, owner):
    user, admin = hall("A").users["A"], as_(owner)
    admin.post("/admin/tournaments/schedule/add/", FORM)
    schedule = Schedule.objects.get()
    entries.join(schedule.tournaments.get().pk, user)
    page = f"/admin/tournaments/schedule/{schedule.pk}/change/"
    admin.post(page, FORM | {"time": "20:15"})
    moved = schedule.tournaments.get(entrants__user=user)
    assert moved.starts_at.astimezone(TALLINN).time() == time(20, 15)
    admin.post(page, FORM | {"is_active": ""})
    assert schedule.tournaments.get().status == "finished"
