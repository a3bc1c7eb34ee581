"""One of each role and of each record, which every request finds as the first did."""

from unittest.mock import patch
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from accounts.models import FOR_GOOD, Mail, Notice, User
from games.live import runtime
from games.models import Action, Case, Match, MatchPlayer
from social import challenges, friends, rooms
from social.models import Challenge, Choices, Room
from social.terms import Terms
from tests.games.moderation import scenes
from tests.games.replays.played import keep, short_duel
from tests.solo.playing import played
from tournaments import entries, organiser
from tournaments.models import Schedule, Tournament

from .routes import PASSWORD

# By the start of the address that a redirect leads to.
PLACES = {
    "/accounts/login/": "login",
    "/accounts/signup/": "signup",
    "/accounts/reauthenticate/": "reauth",
    "/admin/login/": "door",
    "/t/": "table",
    "/runs/": "run",
    "": "on",
}


class World:
    def __init__(self):
        users = {
            "guest": User.objects.create_user("Lucky Otter", is_guest=True),
            "player": User.objects.create_user("Pia", password=PASSWORD),
            "watcher": User.objects.create_user("Walt", password=PASSWORD),
            "banned": User.objects.create_user("Ben", password=PASSWORD, banned_until=FOR_GOOD),
            "moderator": scenes.moderator("Mona"),
            "owner": User.objects.create_superuser("Olga", password=PASSWORD),
        }
        suspect = User.objects.create_user("Suspect", "suspect@example.org", PASSWORD)
        colleague = scenes.moderator("Max")
        for user in (colleague, users["player"]):
            TOTP.activate(user, generate_totp_secret())
            RecoveryCodes.activate(user)
        EmailAddress.objects.create(user=suspect, email=suspect.email, primary=True)
        match = keep(short_duel(), [suspect, users["player"]], kind="ranked")
        shared = scenes.finished(suspect, users["player"])
        MatchPlayer.objects.create(match=shared, seat=2, user=users["banned"], place=3)
        self.client = Client()
        self.sessions = {"visitor": ""} | {role: _session_of(user) for role, user in users.items()}
        self.names = {
            "suspect": suspect.pk,
            "colleague": colleague.pk,
            "banned": users["banned"].pk,
            "match": match.pk,
            "shared": shared.pk,
            "match_type": ContentType.objects.get_for_model(Match).pk,
            "live": scenes.dealt(*(User.objects.create_user(name) for name in ("Lea", "Leo"))).pk,
            "code": Client().post("/tables/new/").url.split("/")[2],
            "case": Case.objects.create(user=suspect, cause="too_quick", match=match).pk,
            "upheld": Case.objects.create(
                user=suspect, cause="boosting", match=match, status="upheld", games=[match.pk]
            ).pk,
            "action": Action.objects.create(kind="ban", by=users["owner"], user=users["banned"]).pk,
            "notice": Notice.objects.create(user=users["player"], kind="new_friend", data={"user": 0}).pk,
            "mail": Mail.objects.create(user=suspect, address=suspect.email, subject="Hello").pk,
            "run": played(suspect).pk,
            "group": Group.objects.create(name="Helpers").pk,
        }
        self.names |= _ties(users["player"], users["watcher"], suspect)
        self.names |= _tournaments(users["player"], users["watcher"])
        self._store = runtime.current().store

    def ask(self, role, method, route):
        """The response, and its summary in the words of the table of routes. The database is rolled back."""
        cache.clear()
        self.client.cookies.clear()
        self.client.cookies["sessionid"] = self.sessions[role]
        writes = []

        def note_writes(execute, sql, *rest):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and '"django_session"' not in sql:
                writes.append(sql)
            return execute(sql, *rest)

        with (
            transaction.atomic(),
            connection.execute_wrapper(note_writes),
            patch.object(self._store, "commit", wraps=self._store.commit) as commit,
        ):
            response = self._send(method, route)
            transaction.set_rollback(True)
        return response, _answer(response) + "+" * bool(writes or commit.called)

    def _send(self, method, route):
        path = route.path.format(**self.names)
        if method == "get":
            return self.client.get(path)
        if isinstance(route.form, str):
            return self.client.post(path, route.form, "application/json")
        form = {name: value.format(**self.names) for name, value in (route.form or {}).items()}
        return self.client.post(path, form)


def _ties(player, friend, suspect):
    friends.ask(player, friend, is_invited=True)
    challenges.send(suspect, player, Terms())
    room, locked = (rooms.create(player, name, is_unlisted=False) for name in ("Kitchen", "Den"))
    Room.objects.filter(pk=locked.pk).update(is_for_friends=True)
    return {
        "invitation": friends.invitation(Choices.of(suspect.pk)),
        "challenge": Challenge.objects.get().pk,
        "room": room.slug,
        "room_id": room.pk,
        "friends_room": locked.slug,
    }


def _tournaments(host, entrant):
    cup, past = (organiser.create(host, Tournament(name=name)) for name in ("Cup", "Past"))
    for each in (cup, past):
        entries.join(each.pk, entrant)
    organiser.end(past.pk)
    schedule = Schedule.objects.create(name="Evening", time="19:00", zone="UTC", weekdays=[0])
    return {"cup": cup.pk, "past_cup": past.pk, "entrant": cup.entrants.get().pk, "schedule": schedule.pk}


def _session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _answer(response):
    if response.status_code != 302:
        return str(response.status_code)
    return next(name for start, name in PLACES.items() if urlsplit(response.url).path.startswith(start))
