"""How the harness tells slow tests from fast ones. Naming a helper is enough, so these start nothing."""

import sys

import pytest

from tests.harness import browsers, process, sites


@pytest.fixture
def is_slow(request):
    return request.node.get_closest_marker("slow") is not None


def open_site(folder):
    return sites.embedded_site(folder)


@pytest.fixture
def site_opener():
    return open_site


def run_a_command(folder):
    return sites.Site(folder).ers("help")


def start_a_worker(folder):
    return sites.Site(folder).start("worker", "worker")


def test_a_site_is_found_behind_a_fixture_and_a_helper(site_opener, is_slow):
    assert is_slow


@pytest.mark.parametrize(("helper", "due"), [(run_a_command, False), (start_a_worker, True)])
def test_a_command_is_slow_only_if_it_keeps_running(helper, due, is_slow):
    assert is_slow == due


def test_a_fast_test_that_starts_a_process_by_a_hidden_way_fails(tmp_path):
    with pytest.raises(pytest.fail.Exception, match="sorted as fast, but it uses a server process"):
        vars(process)["Process"]([sys.executable, "-V"], tmp_path / "log")


def test_a_fast_test_that_opens_a_browser_by_a_hidden_way_fails():
    opening = vars(browsers)["chromium"](find=str)
    with pytest.raises(pytest.fail.Exception, match="sorted as fast, but it uses a browser"), opening:
        pass
