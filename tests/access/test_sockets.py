import asyncio
from typing import get_args

import pytest

from games.routing import websocket_urlpatterns
from games.sockets import protocol
from tests.harness.clients import QUICK, at_table, create_table, fetch, opened, sign_up
from tests.harness.sites import embedded_site

from .requests import PLAYING, QUEUE, SOCKET_ROUTES, WAITING, cells
from .routes import NEW_PASSWORD, PASSWORD
from .scene import fields_of, scene

CAST = ("guest", "watcher", "moderator", "banned", "owner", "forgetful")
KINDS = {
    request.__struct_config__.tag
    for request in protocol.Request.__subclasses__()
    if request.__module__ == protocol.__name__
}
QUEUE_PATH = "/ws/queue/?pool=four&people_only=true"
GIVE_PARTS = f"""
from django.contrib.auth.models import Group
from django.contrib.sessions.backends.db import SessionStore
from accounts.models import FOR_GOOD, User
guest, watcher, moderator, banned, owner, forgetful = users = list(User.objects.order_by("id")[:6])
guest.is_guest = moderator.is_staff = owner.is_staff = owner.is_superuser = True
moderator.groups.add(Group.objects.get(name="Moderators"))
banned.banned_until = FOR_GOOD
forgetful.set_password({PASSWORD!r})
User.objects.bulk_update(users, ["is_guest", "is_staff", "is_superuser", "banned_until", "password"])
session = SessionStore({{forgetful!r}})
session["_auth_user_hash"] = forgetful.get_session_auth_hash()
session.save()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = QUICK | {"ERS_COUNTDOWN_MS": 20, "ERS_MAX_MESSAGES_A_SECOND": 10_000}
    with embedded_site(tmp_path_factory.mktemp("access"), **settings) as site:
        site.sessions = iter(sign_up(site, 200))
        site.cast = {role: next(site.sessions) for role in CAST}
        site.shell(GIVE_PARTS.format(**site.cast))
        yield site


def test_the_tables_know_every_route_and_request():
    assert {str(route.pattern) for route in websocket_urlpatterns} == SOCKET_ROUTES
    assert {kind for kind, _ in cells(WAITING)} == {kind for kind, _ in cells(PLAYING)} == KINDS
    assert {request.__struct_config__.tag for request in get_args(protocol._decoder.type)} == KINDS


@pytest.mark.parametrize("table", [WAITING, PLAYING], ids=["waiting", "playing"])
async def test_a_request_that_is_refused_or_idle_changes_nothing(site, table):
    async with scene(site, playing=table is PLAYING) as staged:
        before = await staged.state()
        for (kind, role), due in cells(table).items():
            if due != "+":
                assert await staged.errors_of(kind, role) == ([] if due == "-" else [due]), (kind, role)
                assert await staged.state() == before, (kind, role)


@pytest.mark.parametrize("table", [WAITING, PLAYING], ids=["waiting", "playing"])
async def test_a_request_that_is_allowed_takes_effect(site, table):
    async def attempt(kind, role):
        async with scene(site, playing=table is PLAYING) as staged:
            before = await staged.state()
            assert await staged.errors_of(kind, role) == [], (kind, role)
            await staged.change_from(before)

    await asyncio.gather(*(attempt(*cell) for cell, due in cells(table).items() if due == "+"))


@pytest.mark.parametrize(("role", "due"), QUEUE.items())
async def test_the_queue_is_for_accounts_and_takes_no_orders(site, role, due):
    url, host = site.urls[0], next(site.sessions)
    session = host if role == "player" else site.cast.get(role)
    async with opened(url, QUEUE_PATH, session) as client:
        greeting = await client.next()
        assert greeting.get("code", greeting["type"]) == due
        if due != "queued":
            await client.next("closed")
            assert client.socket.close_code == 4003
            return
        async with at_table(url, create_table(url, host)) as onlooker:
            for kind in KINDS - {"pong"}:
                await client.send(kind, **fields_of(kind, onlooker, "1"))
                assert (await client.next("error"))["message"].startswith("The queue takes only"), kind


@pytest.mark.parametrize("cause", ["ban", "password", "deletion"])
async def test_losing_access_closes_that_users_sockets_and_no_others(site, cause):
    url, session = site.urls[0], site.cast["forgetful"] if cause == "password" else next(site.sessions)
    code = create_table(url, session)
    async with (
        at_table(url, code, session) as seated,
        at_table(url, code, site.cast["watcher"]) as bystander,
        opened(url, QUEUE_PATH, session) as queued,
    ):
        await queued.next("queued")
        page = f"/admin/accounts/user/{seated.me}"
        path, by, form = {
            "ban": (f"{page}/ban/", site.cast["moderator"], {"until": "1", "reason": "Because"}),
            "password": ("/accounts/password/change/", session, {"oldpassword": PASSWORD, **NEW_PASSWORD}),
            "deletion": (f"{page}/erase/", site.cast["owner"], {"reason": "Because"}),
        }[cause]
        assert (await asyncio.to_thread(fetch, url, path, by, form)).status == 302
        for client in (seated, queued):
            await client.next("closed")
            assert client.socket.close_code == 4003
        await bystander.send("sync")
        await bystander.next("snapshot")
