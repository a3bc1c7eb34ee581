"""Scripts as people type them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.house import Rules
from games.rules.script import ScriptError, read_scripts


def line(**changes):
    return json.dumps({"hands": ["TC 2C", "TD **"], "moves": ["flip", "slap 1"]} | changes)


def read(text):
    return list(read_scripts(text))


@pytest.mark.parametrize(
    "typed",
    [
        line(hands=["10c 2c", "  td \t ** "]),
        line(moves=[" Flip ", "SLAP   1"]),
        line(rules={"Direction ": " Clockwise"}),
        line(rules={"patterns": ["Pair", "SANDWICH", " marriage", "affair"]}),
        line(rules=None, name="ignored", expect={"laid": 99}),
        line().upper(),
        line().replace(" ", "\N{NO-BREAK SPACE}"),
        line(name="a|b").replace("|", "\N{LINE SEPARATOR}"),
        f"\n \t\n  {line()}  \n\n",
    ],
)
def test_loose_typing_means_the_same_script(typed):
    assert read(typed) == read(line())


@pytest.mark.parametrize("name", Rules.__struct_fields__)
def test_every_rule_says_what_it_expects(name):
    with pytest.raises(ScriptError, match=f'rule "{name}" must be .+, not "x"'):
        read(line(rules={name: "x"}))


FAULTS = {
    "not JSON": "{",
    "at column 12": '{"hands": [,]}',
    "[] is not a script": "[]",
    "nested too deeply": "[" * 100_000,
    "too many digits": "9" * 5000,
    '"hands" is missing': '{"moves": []}',
    '"moves" is missing': '{"hands": ["2C", "3C"]}',
    '"hands" is given twice': line(Hands=["2C", "3C"]),
    '"burn" is given twice': line(rules={"burn": 1, "BURN": 2}),
    '"hands" must be a list of strings': line(hands=[["2C"], ["3C"]]),
    '"moves" must be a list of strings': line(moves="flip"),
    "2 to 10 hands, not 1": line(hands=["2C"]),
    "seat 1 is empty": line(hands=["2C", " "]),
    'unknown card "1C"': line(hands=["2C", "1C"]),
    r'unknown card "\u001b[2J"': line(hands=["2C", "\x1b[2J"]),
    "XXX...; write a rank": line(hands=["2C", "X" * 1000]),
    'unknown move "slap"': line(moves=["auto", "slap"]),
    'unknown move "flip 1"': line(moves=["flip 1"]),
    'unknown seat in "slap 2"': line(moves=["slap 2"]),
    'unknown seat in "leave -1"': line(moves=["leave -1"]),
    'unknown seat in "slap ²"': line(moves=["slap ²"]),
    '"rules" must be an object': line(rules=[]),
    'unknown rule "wild"': line(rules={"wild": 1}),
    'unknown pattern "triple"': line(rules={"patterns": ["pair", "triple"]}),
    "from 0 to 5, not true": line(rules={"burn": True}),
    "true or false, not 1": line(rules={"slap_in": 1}),
    "or null, not NaN": line(rules={"limit": float("nan")}),
    r'not "\ud800"': line(rules={"direction": "\ud800"}),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_with_its_line(cause):
    with pytest.raises(ScriptError, match=r"^line 3: ") as raised:
        read(f"{line()}\n\n{FAULTS[cause]}\n")
    assert cause in str(raised.value)


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from(["rules", "hands", "moves", *Rules.__struct_fields__]), any_json)
def test_any_value_gives_a_script_or_one_line_of_complaint(key, value):
    changes = {"rules": {key: value}} if key in Rules.__struct_fields__ else {key: value}
    try:
        outcome = read(line(**changes))
    except ScriptError as error:
        outcome = str(error).splitlines()
    assert len(outcome) == 1
