"""The queue and the ledger under real concurrency, on PostgreSQL."""

import json

import pytest

from tests.harness.services import fresh_database
from tests.harness.sites import Site


@pytest.fixture(scope="module")
def report(postgres_url, tmp_path_factory):
    with (
        fresh_database(postgres_url) as url,
        Site(tmp_path_factory.mktemp("races"), DATABASE_URL=url) as site,
    ):
        done = site.ers("shell", "-v", "0", "-c", "from tests.games.ladder.stampede import main; main()")
    return json.loads(done.stdout.splitlines()[-1])


def test_workers_tabs_and_cancellations_seat_everyone_exactly_once(report):
    assert report["rush"] == {"seated": 24, "twice": 0, "waiting": 0}
    assert report["sizes"] == [["duel", 2], ["four", 4]]


def test_two_workers_that_chose_the_same_players_make_one_table(report):
    assert report["locked"] == [1, 1]


def test_the_constraint_holds_even_without_the_locks(report):
    assert report["unlocked"] == [1, 1]


def test_control_without_locks_or_constraint_the_same_race_seats_them_twice(report):
    assert report["unguarded"] == [2, 2]


def test_moderators_who_act_at_once_return_each_loss_once(report):
    assert report["corrections"] == {"voids": 12, "mu": 25, "wrong": 0}
