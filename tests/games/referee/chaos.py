"""Whole games between careless players on a network that delays, drops, doubles and reorders."""

import heapq
import itertools
import random
from contextlib import suppress

from games.referee import commands
from games.referee.refusal import Refused
from games.rules.deal import deal
from games.rules.house import Rules
from games.rules.patterns import PATTERNS
from tests.games.referee.scene import Scene


def play(seed, *, alone=False):
    """Yields the scene with its events after every step, until the game is over.

    Someone who is `alone` with bots keeps pausing, and never leaves.
    """
    rng = random.Random(seed)
    rules = Rules(
        patterns=tuple(name for name in PATTERNS if rng.random() < 0.4),
        direction=rng.choice(["clockwise", "counterclockwise"]),
        burn=rng.randint(0, 3),
        win_back=rng.random() < 0.5,
        slap_in=rng.random() < 0.7,
        limit=rng.randint(10, 80),
        target=(None, None, 2, 5)[seed % 4],
    )
    hands = deal(rules, rng.randint(2, 10), rng, rng.choice([3, None])).hands
    lags = [rng.choice([1, 50, 250, 400]) for _ in hands]
    kind, bots = rng.choice(["ranked", "private"]), rng.choice([(), (1,)])
    if alone:
        kind, bots = "private", range(1, len(hands))
    handicaps = [(seed * (n + 3) * 37) % 501 for n in range(len(hands))] if seed % 3 == 0 else ()
    scene = Scene.dealt(*map(" ".join, hands), rules=rules, kind=kind, bots=bots, handicaps=handicaps)
    in_flight, order = [], itertools.count()

    def send(after, command):
        for _ in range(rng.choices([0, 1, 2], [1, 7, 2])[0]):
            delay = rng.expovariate(1 / rng.choice([50, 50, 900]))
            heapq.heappush(in_flight, (scene.now + after + round(delay), next(order), command))

    for seat, lag in enumerate(lags):
        if seat not in bots:
            in_flight.append(
                (scene.now, next(order), commands.Connect(f"s{seat}", str(seat), f"Name {seat}"))
            )
            in_flight.append((scene.now, next(order), commands.Measure(f"s{seat}", lag)))
    yield scene, scene.events
    while scene.view.state != "over":
        deadline = scene.table.deadline
        assert deadline is not None, "a running game always has something to wait for"
        if in_flight and in_flight[0][0] <= deadline:
            at, _, command = heapq.heappop(in_flight)
        else:
            at, command = deadline + rng.choices([0, 30, 5000], [90, 9, 1])[0], commands.Tick()
        scene.now, events = max(scene.now, at), []
        with suppress(Refused):
            events = scene.do(command)
        yield scene, events
        for event in events:
            for after, command in _answers(rng, event, lags, bots, alone):
                send(after, command)


def _answers(rng, event, lags, bots, alone):
    if not (board := getattr(event, "board", None)):
        return
    for seat, lag in enumerate(lags):
        socket, reaction = f"s{seat}", rng.randint(0, 1100)
        slaps = rng.random() < 0.8 / len(lags)
        if seat in bots:
            plans = [commands.Plan(seat, move, reaction) for move in ["flip", "slap"][: 1 + slaps]]
            yield 0, commands.Intend("M", board.piles, board.laid, tuple(plans))
            continue
        if seat == board.turn or rng.random() < 0.05:
            yield reaction + lag, commands.Flip(socket, "M", board.piles, board.laid)
        if slaps:
            elapsed = rng.choice([None, reaction + lag])
            press = commands.Press(board.laid, reaction, elapsed, lag, rng.getrandbits(8))
            yield reaction + lag, commands.Slap(socket, "M", press)
        if alone and rng.random() < 0.1:
            yield reaction, commands.Pause(socket, "M", True)
            yield reaction + rng.choice([100, 4000]), commands.Pause(socket, "M", False)
        if not alone and rng.random() < 0.002:
            yield lag, commands.Leave(socket, "M")
        if rng.random() < 0.005:
            yield lag, commands.Disconnect(socket)
            yield 3000, commands.Connect(socket, str(seat), f"Name {seat}")
