"""`ers simulate` plays bots against each other."""

import random
import time
from argparse import ArgumentTypeError
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import mean
from typing import Any

import msgspec
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.levels import LEVELS, MIDDLE
from games.bots.shares import Share
from games.bots.simulation import GAMBLES, Player, play
from games.ladder.ratings import CENTRE, POINTS_PER_LOG_ODDS
from games.referee.timing import MAX_HANDICAP
from games.rules.house import MAX_SEATS, MIN_SEATS, PRESETS, Rules

FAULTY = 2
Result = tuple[int, int]  # the winning seat, and the cards flipped


def player(text: str) -> Player:
    key, plus, gamble = text.strip().lower().partition("+")
    if key not in LEVELS:
        raise ArgumentTypeError(f"there is no bot {key!r}; choose from {', '.join(LEVELS)}")
    if plus and gamble not in GAMBLES:
        raise ArgumentTypeError(f"there is no blind strategy {gamble!r}; choose from {', '.join(GAMBLES)}")
    return Player(LEVELS[key], gamble or None)


def house_rule(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals or name not in Rules.__struct_fields__:
        raise ArgumentTypeError(f"write NAME=VALUE, with one of {', '.join(Rules.__struct_fields__)}")
    typed = value.replace(",", " ").split() if name == "patterns" else value
    try:
        return name, getattr(msgspec.convert({name: typed}, Rules, strict=False), name)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ArgumentTypeError(f"{name} cannot be {value!r}: {str(error).partition(' - at')[0]}") from None


def handicaps(text: str) -> list[int]:
    parts = text.replace(",", " ").split()
    if not all(part.isdecimal() and len(part) < 4 and int(part) <= MAX_HANDICAP for part in parts):
        raise ArgumentTypeError(f"write whole numbers from 0 to {MAX_HANDICAP}, with commas between")
    return list(map(int, parts))


def game_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


class Command(BaseCommand):
    help = "Play bots against each other with no server, and report the games' lengths and who won them."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "players",
            nargs="*",
            type=player,
            metavar="BOT",
            help=f"{MIN_SEATS} to {MAX_SEATS} of {', '.join(LEVELS)} (default: {MIDDLE.key} twice). "
            f"Add a blind strategy as in {MIDDLE.key}+queen: {', '.join(GAMBLES)}",
        )
        add("--games", type=game_count, default=1000, help="for each table (default: %(default)s)")
        add("--preset", type=str.lower, choices=PRESETS, default="ranked", help="(default: %(default)s)")
        add(
            "--rule",
            type=house_rule,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change one house rule, such as burn=3 or patterns=pair,tens; may be repeated",
        )
        add(
            "--handicap",
            type=handicaps,
            default=(),
            metavar="MS,MS",
            help=f"for each seat, from 0 to {MAX_HANDICAP} ms, such as 120,0",
        )
        add("--pace", choices=settings.PACES_MS, default="normal", help="(default: %(default)s)")
        add("--seed", type=int, help="play the same games as last time")
        study = parser.add_mutually_exclusive_group().add_argument
        study("--ladder", action="store_true", help="play each bot against the one below, and fit ratings")
        study("--blind", action="store_true", help="play each blind strategy against an equal, for each BOT")

    def handle(self, *args: Any, players: list[Player], **options: Any) -> None:
        tables = _tables(players, ladder=options["ladder"], blind=options["blind"])
        if options["handicap"] and len(options["handicap"]) != len(tables[0]):
            raise CommandError(
                f"give --handicap {len(tables[0])} numbers, one for each seat", returncode=FAULTY
            )
        rules = msgspec.structs.replace(PRESETS[options["preset"]], **dict(options["rule"]))
        pace_ms, rng = settings.PACES_MS[options["pace"]], random.Random(options["seed"])
        results: list[list[Result]] = [[] for _ in tables]
        began = time.process_time()
        with tqdm(total=len(tables) * options["games"], unit="game", leave=False) as progress:
            for table, played in zip(tables, results, strict=True):
                for _ in range(options["games"]):
                    game = play(rules, table, pace_ms, rng, options["handicap"])
                    assert game.places is not None
                    played.append((game.places[0], game.laid))
                    progress.update()
        took = max(time.process_time() - began, 0.001)
        self.stdout.write(f"Rules: {msgspec.json.encode(rules).decode()}")
        for table, played in zip(tables, results, strict=True):
            self._report(table, played)
        if options["ladder"]:
            self._fit_ratings([_share(0, played) for played in results], options["preset"])
        games = sum(map(len, results))
        self.stdout.write(f"\nGames: {games}, at {games / took:.0f} a second of CPU time")
        self.stdout.write("Brackets hold 95% confidence intervals.")

    def _report(self, table: Sequence[Player], played: Sequence[Result]) -> None:
        lengths = sorted(cards for _, cards in played)
        short, median, long = (lengths[int(len(lengths) * part)] for part in (0.1, 0.5, 0.9))
        self.stdout.write(f"\nCards: median {median}, mean {mean(lengths):.0f}, middle 80% {short} to {long}")
        for seat, seated in enumerate(table):
            self.stdout.write(f"  {seated.name:<14} wins {_share(seat, played)}")

    def _fit_ratings(self, steps: Sequence[Share], preset: str) -> None:
        heights = dict(zip(LEVELS, accumulate((step.log_odds for step in steps), initial=0.0), strict=True))
        self.stdout.write(f"\nRatings, with {MIDDLE.key} at {CENTRE}:")
        for key, height in heights.items():
            fitted = CENTRE + (height - heights[MIDDLE.key]) * POINTS_PER_LOG_ODDS
            self.stdout.write(f"  {key:<5} {fitted:5.0f}  (in use: {LEVELS[key].rating_in(preset)})")


def _tables(players: list[Player], *, ladder: bool, blind: bool) -> list[list[Player]]:
    if ladder:
        if players:
            raise CommandError("--ladder plays every bot, so name none", returncode=FAULTY)
        return [[Player(upper), Player(lower)] for lower, upper in pairwise(LEVELS.values())]
    if blind:
        levels = [named.level for named in players] or [MIDDLE]
        return [[Player(level, gamble), Player(level)] for level in levels for gamble in GAMBLES]
    if players and not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise CommandError(f"name {MIN_SEATS} to {MAX_SEATS} bots, not {len(players)}", returncode=FAULTY)
    return [players or [Player(MIDDLE)] * 2]


def _share(seat: int, played: Sequence[Result]) -> Share:
    return Share(sum(winner == seat for winner, _ in played), len(played))
