"""Reading scripted games as people type them."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final, Literal, get_args

import msgspec

from games.rules.cards import DECK, JOKER, RANKS, SUITS, Card
from games.rules.game import Game
from games.rules.house import MAX_BURN, MAX_LIMIT, MAX_TARGET, Direction, Rules
from games.rules.patterns import PATTERNS

Verb = Literal["flip", "collect", "auto", "slap", "leave"]

_CARDS: Final = frozenset((*DECK, JOKER))
_EXPECTED: Final = {
    "patterns": f"a list of any of {', '.join(PATTERNS)}",
    "direction": " or ".join(get_args(Direction)),
    "burn": f"a whole number from 0 to {MAX_BURN}",
    "win_back": "true or false",
    "slap_in": "true or false",
    "limit": f"a whole number from 1 to {MAX_LIMIT}, or null",
    "decks": "1 or 2",
    "target": f"a whole number from 1 to {MAX_TARGET}, or null",
}
_MOST_SHOWN: Final = 60  # characters of a faulty value that an error repeats


class Move(msgspec.Struct, frozen=True):
    """Only a slap or a leave has a use for `seat`."""

    verb: Verb
    seat: int = 0


class Script(msgspec.Struct, frozen=True):
    start: Game
    moves: tuple[Move, ...]


class ScriptError(ValueError):
    """A faulty script; the message gives its line and the cause."""


class _Object(dict[str, object]):
    """A JSON object whose keys ignore case and spaces, and which remembers those given twice."""

    def __init__(self, pairs: Sequence[tuple[str, object]]) -> None:
        self.repeated: set[str] = set()
        for typed, value in pairs:
            key = typed.strip().lower()
            if key in self:
                self.repeated.add(key)
            self[key] = value

    def only(self, key: str) -> object:
        if key in self.repeated:
            raise ValueError(f"{_show(key)} is given twice")
        return self.get(key)


def read_scripts(text: str) -> Iterator[Script]:
    """The script on each line that is not blank, up to the first that raises ScriptError."""
    # Not splitlines(): it also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            script = _script(line)
        except RecursionError:
            raise ScriptError(f"line {number}: the JSON is nested too deeply") from None
        except ValueError as error:
            raise ScriptError(f"line {number}: {error}") from None
        yield script


def _script(line: str) -> Script:
    fields = _object(line)
    rules = _rules(fields.only("rules"))
    hands = _strings(fields, "hands", example='["4H 9C", "4S KD"]')
    start = Game.start(rules, [[_card(word) for word in hand.split()] for hand in hands])
    moves = _strings(fields, "moves", example='["flip", "slap 0"]')
    return Script(start, tuple(_move(move, len(hands)) for move in moves))


def _object(line: str) -> _Object:
    hint = "write each script as one JSON object on one line"
    try:
        # Every kind of space is a space, such as the non-breaking ones pasted from a web page.
        fields = json.loads(re.sub(r"\s", " ", line), object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not JSON ({cause} at column {error.colno}); {hint}") from None
    except ValueError:
        raise ValueError("a number has too many digits") from None
    if not isinstance(fields, _Object):
        raise ValueError(f"{_show(fields)} is not a script; {hint}")
    return fields


def _strings(fields: _Object, key: str, example: str) -> list[str]:
    if key not in fields:
        raise ValueError(f'"{key}" is missing; add a list such as {example}')
    value = fields.only(key)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f'"{key}" must be a list of strings such as {example}, not {_show(value)}')
    return value


def _rules(typed: object) -> Rules:
    if typed is None:
        return Rules()
    if not isinstance(typed, _Object):
        raise ValueError(f'"rules" must be an object such as {{"burn": 2}}, not {_show(typed)}')
    return msgspec.convert({name: _rule(name, typed.only(name)) for name in typed}, Rules)


def _rule(name: str, typed: object) -> object:
    if name not in _EXPECTED:
        raise ValueError(f"unknown rule {_show(name)}; the rules are {', '.join(_EXPECTED)}")
    value = _word(typed)
    if name == "patterns" and isinstance(typed, list):
        value = [_pattern(item) for item in typed]
    try:
        msgspec.convert({name: value}, Rules)
    except (msgspec.ValidationError, UnicodeError):
        raise ValueError(f'rule "{name}" must be {_EXPECTED[name]}, not {_show(typed)}') from None
    return value


def _pattern(typed: object) -> object:
    if _word(typed) not in PATTERNS:
        raise ValueError(f"unknown pattern {_show(typed)}; the patterns are {', '.join(PATTERNS)}")
    return _word(typed)


def _word(typed: object) -> object:
    return typed.strip().lower() if isinstance(typed, str) else typed


def _card(typed: str) -> Card:
    card = typed.upper().replace("10", "T")
    if card not in _CARDS:
        raise ValueError(
            f"unknown card {_show(typed)}; write a rank ({RANKS}) then a suit ({SUITS}),"
            f" or {JOKER} for a joker, with spaces between cards"
        )
    return card


def _move(typed: str, seats: int) -> Move:
    match typed.lower().split():
        case ["flip" | "collect" | "auto" as verb]:
            return Move(msgspec.convert(verb, Verb))
        case ["slap" | "leave" as verb, seat]:
            if not re.fullmatch("[0-9]{1,9}", seat) or int(seat) >= seats:
                raise ValueError(f"unknown seat in {_show(typed)}; the seats are 0 to {seats - 1}")
            return Move(msgspec.convert(verb, Verb), int(seat))
    raise ValueError(
        f"unknown move {_show(typed)}; the moves are flip, collect, slap SEAT, leave SEAT and auto"
    )


def _show(value: object) -> str:
    """The value as short JSON, with nothing in it that a terminal would obey."""
    text = json.dumps(value, ensure_ascii=False)
    if not text.isprintable():
        text = json.dumps(value)
    return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}..."
