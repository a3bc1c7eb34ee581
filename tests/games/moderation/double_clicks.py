"""Pairs of requests racing on one database. `ers shell` runs it for test_double_clicks.py."""

import json
import re
import threading
from contextlib import suppress
from functools import partial
from unittest.mock import patch

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client

from accounts.forms import LoginForm
from accounts.models import User, Users
from games.models import Action, Case
from tests.games.ladder.club import open_store
from tests.games.ladder.stampede import together

from . import scenes


def double_click(user, path, /, **fields):
    """The statuses of both answers, and the entries that they logged."""
    clients, statuses = [Client(), Client()], []
    for client in clients:
        client.force_login(user)
    hidden = re.findall(r'name="(log_end)" value="(\d+)"', clients[0].get(path).text)
    before = Action.objects.count()

    def click(client):
        statuses.append(client.post(path, {"reason": "Because"} | dict(hidden) | fields).status_code)

    together(*(partial(click, client) for client in clients))
    return [*statuses, *Action.objects.order_by("id").values_list("kind", flat=True)[before:]]


def clicks():
    owner = User.objects.create_superuser("Olga")
    cheat, victim = (User.objects.create_user(name) for name in ("Cheat", "Victim"))
    match = scenes.finished(cheat, victim)
    Authenticator.objects.create(user=cheat, type="totp", data={})
    reported = double_click(victim, f"/matches/{match.pk}/report/", user=cheat.pk, complaint="cheating")
    case, user = f"games/case/{Case.objects.get().pk}", f"accounts/user/{cheat.pk}"
    password = {"password1": scenes.PASSWORD, "password2": scenes.PASSWORD, "usable_password": "true"}
    forms = [
        (f"{user}/ban", {"until": "7"}),
        (f"{user}/lift", {}),
        (f"{user}/rename", {"name": "Player 7"}),
        (f"{user}/totp", {}),
        (f"{user}/change", {"is_active": "on", "is_staff": "on"}),
        (f"{user}/password", password),
        (f"{case}/uphold", {}),
        (f"{case}/refund", {}),
        (f"games/match/{match.pk}/void", {}),
        ("games/maintenance", {"notice": "Soon"}),
        ("games/maintenance", {"resume": ""}),
        ("games/bot", {"off": "zap"}),
        (f"{user}/erase", {}),
    ]
    answers = [double_click(owner, f"/admin/{path}/", **fields) for path, fields in forms]
    return {
        "report": reported,
        "admin": answers,
        "told": sorted(victim.notices.values_list("kind", flat=True)),
    }


def claim(*look_alikes, patience):
    """Both check the name before either writes it. Returns how many got theirs."""
    check, both_checked = Users.why_taken, threading.Barrier(2)

    def check_together(*args):
        refusal = check(*args)
        with suppress(threading.BrokenBarrierError):  # the lock holds the other back
            both_checked.wait(patience)
        return refusal

    def create(name):
        with suppress(IntegrityError):
            User.objects.create_user(name)

    with patch.object(Users, "why_taken", check_together):
        together(*(partial(create, name) for name in look_alikes))
    return User.objects.filter(username__in=look_alikes).count()


def signs_in(name, typed):
    user, form = User.objects.create_user(name, password=scenes.PASSWORD), LoginForm()
    form.cleaned_data = {"login": typed}
    return authenticate(username=form.clean_login(), password=scenes.PASSWORD) == user


def main():
    call_command("migrate", verbosity=0)
    settings.ALLOWED_HOSTS = ["testserver"]
    with open_store():
        report = clicks()
    report["locked"] = claim("Paula", "P\u0430ula", patience=0.3)
    with patch("accounts.models.lock_looks"):
        report["unlocked"] = claim("Anna", "Ann\u0430", patience=30)
    report["signs_in"] = [signs_in("\u0130pek", "ipek"), signs_in("Õie", "õIE"), signs_in("Groß", "GROSS")]
    print(json.dumps(report))  # noqa: T201
