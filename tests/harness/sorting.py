"""A pytest plugin that marks as `slow` every test that needs a browser or a server process.

It reads which names a test and its fixtures use, and follows them through the tests' own helpers. A test
that gets to a server or a browser by some way that this misses fails, and is told to carry the mark.
"""

import inspect
import sys
from functools import cache
from types import CodeType, FunctionType, ModuleType

import pytest

from . import browsers, forking, process

_STARTERS = (process.Process, browsers.chromium)
# These outlive the test that first asked for them, so a later one starts nothing.
_SHARED_FIXTURES = {"redis_url", "postgres_url", "browser"}
# A fixture with such a parameter asks for a server only in its other cases.
_SERVERLESS_PARAMETERS = ("embedded", "sqlite")
_ADVICE = "This test was sorted as fast, but it uses {}. Mark it with @pytest.mark.slow."


def _is_helper(thing):
    """Whether it is one of the tests' own modules, classes or functions. Lazy objects stay unevaluated."""
    if type(thing) is ModuleType:
        # Forks also run commands that end by themselves, and their `start` would be taken for a site's.
        return thing.__name__.startswith("tests.") and thing is not forking
    return issubclass(type(thing), FunctionType | type) and str(thing.__module__).startswith("tests.")


@cache
def _words(code):
    """The names and the strings in some code, with those in the functions inside it."""
    names, strings = set(code.co_names), {each for each in code.co_consts if isinstance(each, str)}
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            more_names, more_strings = _words(inner)
            names, strings = names | more_names, strings | more_strings
    return names, strings


@cache
def _reach(functions):
    """The helpers that these functions lead to, and the strings in them. A method counts once it is named."""
    found, waiting = set(), list(filter(_is_helper, functions))
    names, strings = {"__init__", "__enter__", "__aenter__"}, set()
    while waiting:
        found |= {inspect.unwrap(thing) for thing in waiting}
        holders = [thing for thing in found if inspect.isclass(thing) or inspect.ismodule(thing)]
        named = []
        for function in filter(inspect.isfunction, found):
            own_names, own_strings = _words(function.__code__)
            names, strings = names | own_names, strings | own_strings
            named += [function.__globals__.get(name) for name in own_names]
        named += [vars(holder)[name] for holder in holders for name in names & vars(holder).keys()]
        waiting = [thing for thing in named if _is_helper(thing) and inspect.unwrap(thing) not in found]
    return found, strings


def _fixtures_of(item):
    """The functions behind a test's fixtures, from its module and from each conftest.py above it."""
    parts = item.module.__name__.split(".")
    above = [
        sys.modules.get(".".join([*parts[:depth], "conftest"])) for depth in range(len(parts) - 1, 0, -1)
    ]
    for name in item.fixturenames:
        for module in filter(None, [item.module, *above]):
            if hasattr(fixture := vars(module).get(name), "__wrapped__"):
                yield inspect.unwrap(fixture)
                break


def is_slow(item):
    if _SHARED_FIXTURES & set(item.fixturenames):
        return True
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    found, strings = _reach((item.function, *_fixtures_of(item), *filter(_is_helper, parameters)))
    if any(inspect.unwrap(starter) in found for starter in _STARTERS):
        return True
    return bool(strings & _SHARED_FIXTURES) and not any(each in _SERVERLESS_PARAMETERS for each in parameters)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser or a server process; set by the harness")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Slow modules run first and by folder, so that they share servers and the fast ones fill in the end."""
    for item in filter(is_slow, items):
        item.add_marker("slow")
    yield
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (0, item.path) if item.path in slow else (1,))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with pytest.MonkeyPatch.context() as patch:
        if not item.get_closest_marker("slow"):
            patch.setattr(process.Process, "__init__", _refusal("a server process"))
            patch.setattr(browsers, "sync_playwright", _refusal("a browser"))
        return (yield)


def _refusal(what):
    return lambda *_, **__: pytest.fail(_ADVICE.format(what))


@pytest.fixture(autouse=True)
def _no_shared_server_in_a_fast_test(request):
    yield
    used = _SHARED_FIXTURES & set(request.fixturenames)
    assert request.node.get_closest_marker("slow") or not used, _ADVICE.format(", ".join(sorted(used)))
