"""Challenges under real concurrency, on PostgreSQL."""

import json

import pytest

from tests.harness.sites import Site, migrated_database


@pytest.fixture(scope="module")
def report(postgres_url, tmp_path_factory):
    with (
        migrated_database(postgres_url) as url,
        Site(tmp_path_factory.mktemp("races"), DATABASE_URL=url) as site,
    ):
        return json.loads(site.shell("from tests.social.racing import main; main()").splitlines()[-1])


def test_a_challenge_is_either_accepted_with_a_game_or_withdrawn_without_one(report):
    assert set(map(tuple, report["accept_or_withdraw"])) <= {("accepted", 1), ("withdrawn", 0)}


def test_two_tabs_that_accept_go_to_one_table(report):
    assert report["accept_twice"] == [[1, 1]]


def test_someone_who_accepts_as_the_queue_pairs_them_gets_one_game(report):
    assert report["accept_or_queue"] == [[1, 1]]


def test_control_without_the_constraint_that_race_seats_them_twice(report):
    assert report["unguarded"] == [2, 2]


def test_two_who_challenge_or_ask_each_other_at_once_get_one_game_and_one_friendship(report):
    assert report["cross"] == [[1, 1]]
