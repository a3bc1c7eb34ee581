"""Which piles form which patterns."""

import pytest

from games.rules.patterns import PATTERNS, patterns_on

# For each pattern: piles that form it, then near misses.
PILES = {
    "pair": (["6C 6D", "2S KC KH"], ["6C", "6C 7C", "6C 6D 2S", "** **"]),
    "sandwich": (["9C 2D 9H", "9C ** 9H", "9C 9D 9H"], ["9C 9D", "9C 2D 3D 9H", "** 2D **"]),
    "marriage": (["KC QD", "3S QD KC"], ["KC KD", "KC 2D QD", "QC JC"]),
    "affair": (["QC JD", "JD QC"], ["KC JD", "QC 5D JD"]),
    "divorce": (["KC 5D QH", "QH ** KC"], ["KC QH", "KC 5D KH"]),
    "hoagie": (["7C 2D 3D 7H", "7C ** ** 7H"], ["7C 2D 7H", "7C 2D 3D 4D 7H"]),
    "top_bottom": (["3C 3D", "3C 9D KS 5H 3D"], ["3C", "2C 3C 9D 3D", "** 4C **"]),
    "tens": (["AC 9D", "9D AC", "5C 5D", "7C 3S", "4C 6S"], ["TC **", "** TC", "TC AC", "JC 9D"]),
    "run": (
        ["5C 6D 7H", "JC TD 9H", "QC KD AH", "KC AD 2H", "2C AD KH", "3C 2D AH"],
        ["5C 6D", "5C 7D 6H", "5C 6D 5H", "5C ** 7H"],
    ),
    "flush": (["2S 9S KS", "4D 2H 9H KH"], ["2S 9S", "2S 9H KS", "2S ** KS", "** ** **"]),
    "joker": (["**", "4C **"], ["** 4C"]),
}


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_is_found_only_where_it_is(pattern):
    good, misses = PILES[pattern]
    found = [pile for pile in [*good, *misses, ""] if patterns_on(pile.split(), [pattern])]
    assert found == good


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_that_is_switched_off_is_not_found(pattern):
    others = [other for other in PATTERNS if other != pattern]
    assert pattern not in patterns_on(PILES[pattern][0][0].split(), others)


def test_several_patterns_come_once_each_in_a_fixed_order():
    allowed = ["tens", "top_bottom", "pair", "tens"]
    assert patterns_on(["5C", "5D"], allowed) == ("pair", "top_bottom", "tens")


def test_a_joker_on_top_forms_nothing_else():
    assert patterns_on(["**"] * 4, PATTERNS) == ("joker",)
