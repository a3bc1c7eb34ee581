"""House rules as they are stored."""

import msgspec
import pytest

from games.rules.house import CLASSIC, PARTY, PRESETS, RANKED, Rules
from games.rules.patterns import PATTERNS


def test_rules_that_are_not_given_are_classic():
    assert msgspec.json.decode("{}", type=Rules) == CLASSIC
    assert msgspec.json.decode(msgspec.json.encode(CLASSIC)) == {
        "patterns": ["pair", "sandwich", "marriage", "affair"],
        "direction": "clockwise",
        "burn": 1,
        "win_back": True,
        "slap_in": True,
        "limit": None,
        "decks": 1,
        "target": None,
    }


def test_ranked_makes_gambling_dear_in_a_short_game():
    assert msgspec.structs.replace(CLASSIC, burn=2, win_back=False, limit=500) == RANKED


def test_party_has_every_pattern_but_the_flush():
    assert set(PATTERNS) - set(PARTY.patterns) == {"flush"}
    assert PARTY.limit == 300


@pytest.mark.parametrize("name", ["classic", "ranked", "party"])
def test_a_preset_survives_storage(name):
    assert msgspec.json.decode(msgspec.json.encode(PRESETS[name]), type=Rules) == PRESETS[name]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("patterns", ["triple"]),
        ("direction", "left"),
        ("burn", -1),
        ("burn", 6),
        ("burn", True),
        ("win_back", 0),
        ("limit", 0),
        ("limit", 20_001),
        ("decks", 0),
        ("decks", 3),
        ("wild", True),
    ],
)
def test_decoding_refuses_a_bad_rule_by_name(name, value):
    with pytest.raises(msgspec.ValidationError, match=name):
        msgspec.convert({name: value}, Rules)


def test_a_file_or_a_stored_table_that_repeats_a_pattern_has_it_once():
    stored = msgspec.json.encode({"patterns": ["tens", "pair"] * 9000})
    assert msgspec.json.decode(stored, type=Rules).patterns == ("tens", "pair")
