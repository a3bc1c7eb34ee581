import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import get_resolver, resolve

from accounts import site
from tests.games.ladder.club import open_store

from .routes import ACCOUNT, ADMIN, GAME, ROLES, ROUTES, SOCIAL, TOURNAMENTS
from .world import World

INLINE_SCRIPT = re.compile(
    r"""<script(?![^>]*\s(?:src=|type="application/json"))[^>]*>|<[^>]*\s(?:on[a-z]+=|href=.javascript:)""",
    re.IGNORECASE,
)


@pytest.fixture
def world(db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    with open_store():
        yield World()


def walk(patterns, start=""):
    for each in patterns:
        route = start + str(each.pattern).removeprefix("^")
        yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def breaches_of_policy(response):
    if not response.get("Content-Type", "").startswith("text/html") or not response.content:
        return []
    policy = response.get("Content-Security-Policy", "")
    is_strict = "default-src 'self'" in policy and "unsafe" not in policy and "script-src" not in policy
    return INLINE_SCRIPT.findall(response.text) + ([] if is_strict else [f"the policy {policy!r}"])


def test_the_table_knows_every_route():
    paths = (urlsplit(route.path.format_map(defaultdict(lambda: 1))).path for route in ROUTES)
    assert {resolve(path).route.removeprefix("^") for path in paths} == set(walk(get_resolver().url_patterns))


@pytest.mark.parametrize(
    "routes",
    [GAME, SOCIAL, TOURNAMENTS, ACCOUNT, ADMIN],
    ids=["game", "social", "tournaments", "account", "admin"],
)
def test_each_role_gets_its_due_under_a_strict_content_policy(world, routes):
    faults = []
    for route in routes:
        for method in ("get", "post"):
            for role, due in getattr(route, method).items():
                response, answer = world.ask(role, method, route)
                wrong = breaches_of_policy(response) + ([] if answer == due else [f"{answer}, not {due}"])
                faults += [f"{method} {route.path} gave the {role} {fault}" for fault in wrong]
    assert not faults, "\n".join(faults)


def test_a_private_site_shows_outsiders_only_what_they_need_to_get_in(world):
    site.COPY.site.is_private = True
    needed = ("/accounts/", "/privacy/", "/terms/", "/robots.txt", "/logo", "/i18n/", "/jsi18n/", "/static/")
    for route in ROUTES:
        if not route.path.startswith((*needed, "/admin/", "/healthz", "/readyz")):
            answers = {
                world.ask(role, how, route)[1] for role in ("visitor", "guest") for how in ("get", "post")
            }
            assert answers == {"401" if re.match("/api/v1/.", route.path) else "login"}, route.path
            assert world.ask("player", "get", route)[1] == route.get["player"], route.path


def test_no_form_changes_anything_without_its_csrf_token(world):
    world.client = Client(enforce_csrf_checks=True)
    for route in ROUTES:
        for role in [role for role in ROLES if route.post[role].endswith("+")][-1:]:
            assert world.ask(role, "post", route)[1] == "403", route.path


@pytest.mark.parametrize(
    ("html", "is_inline"),
    [
        ("<script>go()</script>", True),
        ('<script type="module">go()</script>', True),
        ('<a class="x" onclick="go()">', True),
        ('<a href="javascript:go()">', True),
        ('<script type="module" src="/go.js"></script>', False),
        ('<script id="x" type="application/json">1</script>', False),
    ],
)
def test_inline_script_is_told_from_the_rest(html, is_inline):
    assert bool(INLINE_SCRIPT.search(html)) == is_inline
