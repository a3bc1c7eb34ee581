import pytest

from bench.drills.audit import excusably_void
from bench.drills.crowd import Sightings


@pytest.mark.parametrize(
    ("cause", "was_seen", "store_was_lost", "is_excused"),
    [
        ("lost", False, False, True),
        ("abandoned", False, False, True),
        ("abandoned", False, True, True),
        ("lost", True, True, True),
        ("lost", True, False, False),
        ("abandoned", True, True, False),
        ("no_show", False, True, False),
        ("", False, True, False),
    ],
)
def test_a_drill_excuses_only_an_unseen_deal_or_a_lost_store(cause, was_seen, store_was_lost, is_excused):
    sightings = Sightings(events={"match": []} if was_seen else {})
    matches = {"match": {"void": cause, "replay": None}}
    assert bool(excusably_void(matches, sightings, store_was_lost=store_was_lost)) == is_excused
