from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import tasks
from accounts.models import User


def days_ago(days):
    return timezone.localdate() - timedelta(days=days)


def test_only_guests_who_stopped_coming_are_deleted(db, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH", 2)
    for number in range(5):
        User.objects.create_user(f"Gone {number}", is_guest=True, last_seen=days_ago(91))
    User.objects.create_user("Guest", is_guest=True, last_seen=days_ago(89))
    User.objects.create_user("Member", last_seen=days_ago(900))
    tasks.clear_away()
    assert {user.username for user in User.objects.all()} == {"Guest", "Member"}


def test_a_visit_keeps_a_guest_and_renews_their_cookie(client, guest):
    User.objects.update(last_seen=days_ago(91))
    assert "sessionid" in client.get("/accounts/").cookies
    assert "sessionid" not in client.get("/accounts/").cookies
    tasks.clear_away()
    assert User.objects.get() == guest


def test_only_expired_sessions_are_deleted(client, member):
    client.force_login(member)
    tasks.clear_away_at(timezone.now() + timedelta(days=364))
    assert Session.objects.count() == 1
    tasks.clear_away_at(timezone.now() + timedelta(days=366))
    assert Session.objects.count() == 0
