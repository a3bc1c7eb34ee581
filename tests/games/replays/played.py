"""Replays of games that the real referee has run."""

import itertools
import random
from collections import Counter
from contextlib import suppress

import msgspec

from games.bots.decisions import slap_time
from games.bots.levels import LEVELS
from games.models import Match, MatchPlayer
from games.referee import commands, scoring
from games.referee.events import MatchEvent
from games.referee.refusal import Refused
from games.replays.file import FORMAT, ReplayFile
from games.replays.storage import keep_replay
from games.rules.cards import DECK, JOKER
from games.rules.deal import Deal, deal
from games.rules.house import MAX_LIMIT, RANKED, Rules
from games.stats.slaps import judged_slaps
from tests.games.referee import chaos
from tests.games.referee.scene import Scene


def replay_of(scene, hands):
    """`hands` are those that the scene was dealt. The rest of the pack counts as removed."""
    rules = scene.table.setup.rules
    pack = Counter([*DECK, *[JOKER] * 2 * ("joker" in rules.patterns)] * rules.decks)
    removed = pack - Counter(card for hand in hands for card in hand)
    return ReplayFile(
        format=FORMAT if rules.target else 1,
        match="M",
        kind=scene.table.kind,
        setup=scene.table.setup,
        deal=Deal(hands, tuple(removed.elements()), 0),
        bots=tuple(seat.bot for seat in scene.table.seats),
        events=[event for event in scene.events if isinstance(event, MatchEvent)],
    )


def chaotic(seed, void_after=None):
    """A game on a bad network, with outages, which a moderator stops after this many steps."""
    for step, (scene, _events) in enumerate(chaos.play(seed)):
        if step == 0:
            hands = scene.table.match.game.hands
        if step == void_after:
            scene.do(commands.Void("M", "admin", "Häired"))
            break
    return replay_of(scene, hands)


def short_duel():
    """Seat 1 burns a card, and later wins a race that it reached last. Everyone misses a pair of nines."""
    hands = ("2C 4H 9C 7D KS", "3D 5S 4S 9H 6C")
    scene = Scene.playing(*hands, lags=(20, 200), rules=msgspec.structs.replace(RANKED, burn=1, limit=8))
    scene.lay(2)
    scene.slap(1, 300)  # false, on 2C 3D
    scene.lay(2)
    scene.slap(0, 400)  # on 4H 4S
    scene.slap(1, 380)
    scene.lay(4)  # 9H 9C 6C 7D
    scene.wait(100_000)
    return replay_of(scene, tuple(tuple(hand.split()) for hand in hands))


def lifelike(seed, rules=RANKED, seats=2):
    """Players who slap as a middling bot does, on connections whose round trips wander."""
    rng = random.Random(seed)
    hands = deal(rules, seats, rng).hands
    lags = [rng.randint(20, 180) for _ in hands]
    scene = Scene.playing(*map(" ".join, hands), lags=lags, rules=rules)
    trips, probed = [[lag, lag] for lag in lags], scene.now
    while scene.view.state != "over":
        if scene.now - probed >= 2000:
            probed = scene.now
            for seat, lag in enumerate(lags):
                trips[seat].append(lag + round(rng.expovariate(1 / 40)))
                scene.do(commands.Measure(f"s{seat}", scoring.round_trip(trips[seat])))
        if scene.board.turn is None:
            scene.wait(scene.table.deadline - scene.now)
            continue
        scene.wait(rng.randint(0, 700))
        scene.lay()
        _react(scene, rng)
    return replay_of(scene, hands)


def longest_game():
    """Ten seats reach the most cards that a game may have. It takes several seconds to play."""
    games = (lifelike(seed, Rules(decks=2), seats=10) for seed in itertools.count())
    return next(game for game in games if game.events[-1].board.laid >= MAX_LIMIT)


def _react(scene, rng):
    board, laid_at, presses = scene.board, scene.now, []
    for number, seat in enumerate(scene.table.seats):
        if reaction := slap_time(LEVELS["otto"], board.pile, scene.table.setup.rules.patterns, rng):
            elapsed = reaction + seat.round_trip - rng.randint(0, 20)
            presses.append(
                (elapsed, number, commands.Press(board.laid, reaction, elapsed, seat.round_trip, 0))
            )
    for elapsed, number, press in sorted(presses):
        scene.wait(max(0, laid_at + elapsed - scene.now))
        with suppress(Refused):
            scene.do(commands.Slap(f"s{number}", "M", press))
    while scene.table.match.race:
        scene.wait(scene.table.deadline - scene.now)


def keep(replay, users, **fields):
    """Write a match's rows for this replay. A user of None is one who has been deleted."""
    over, slaps = replay.events[-1], list(judged_slaps(replay.events))
    places = over.ending.places
    defaults = {
        "kind": replay.kind,
        "pool": "duel" if fields.get("kind", replay.kind) == "ranked" else "",
        "status": "finished" if places else "void",
        "void_cause": over.ending.void or "",
        "setup": msgspec.to_builtins(replay.setup),
        "deal": msgspec.to_builtins(replay.deal),
        "cards_laid": over.board.laid,
    }
    match = Match.objects.create(table_code="CODE", **defaults | fields)
    players = MatchPlayer.objects.bulk_create(
        MatchPlayer(
            match=match,
            seat=seat,
            user=user,
            place=places.index(seat) + 1 if places else None,
            slaps_won=sum(judged.slap.seat == seat and judged.outcome == "won" for judged in slaps),
        )
        for seat, user in enumerate(users)
    )
    keep_replay(
        match, players, [msgspec.structs.replace(replay.events[0], match=match.id), *replay.events[1:]]
    )
    return match
