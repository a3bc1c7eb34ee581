"""A private table's whole life, while people come and go, are banned or deleted, and deals arrive late."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from games.referee import commands, events
from games.referee.refusal import Refused
from games.referee.table import Seat, Table
from games.rules.deal import deal
from games.rules.house import CLASSIC
from tests.games.referee.scene import Scene, setup

SEEDS = range(60)
RULES = replace(CLASSIC, limit=12)


def live(seed):
    """Yields the scene and the table as it was, after every command."""
    rng = random.Random(seed)
    scene = Scene(Table("CODE", "private", setup(RULES), [Seat("0", "Name 0", socket="s0")], "0"))
    deals = []
    for step in range(400):
        before = scene.table
        command = deals.pop() if deals and rng.random() < 0.3 else _any_command(rng, scene.table, f"M{step}")
        with suppress(Refused):
            scene.do(command)
        table = scene.table
        if table.starting and table.starting != before.starting:
            # A worker deals for the seats as they are now, and its answer comes some commands later.
            deals.append(commands.Begin(table.starting.match, deal(RULES, len(table.seats), rng, 2)))
        yield scene, before, command
        scene.wait(rng.choice([0, 0, 300, 900, 2500]))
        if scene.table.closed:
            return


def _any_command(rng, table, new_match):
    player, match = str(rng.randrange(4)), table.match
    socket, match_id = f"s{player}", match and match.id
    piles, laid = (match.game.piles, match.game.laid) if match else (0, 0)
    weighted = [
        (6, commands.Sit(socket, player, f"Name {player}")),
        (3, commands.Connect(socket, player, f"Name {player}")),
        (6, commands.Start(socket, match_id, new_match)),
        (9, commands.Flip(socket, match_id, piles, laid)),
        (2, commands.Slap(socket, match_id, commands.Press(laid, 200, 200, 0, 0))),
        (3, commands.Withdraw(player)),
        (1, commands.Erase(player, "Deleted player")),
        (1, commands.Expel(player)),
        (1, commands.Leave(socket, match_id)),
        (1, commands.Stand(socket)),
        (1, commands.Disconnect(socket)),
        (1, commands.Reopen(socket)),
        (1, commands.Configure(socket, setup(RULES))),
        (1, commands.HandOver(socket, str(rng.randrange(4)))),
        (1, commands.Lock(socket, rng.random() < 0.3)),
        (0.5, commands.CallOff(socket, match_id)),
        (3, commands.Pause(socket, match_id, rng.random() < 0.6)),
        (0.5, commands.AddBot(socket, "pip", "Pip", 1000)),
        (0.3, commands.Remove(socket, rng.choice([seat.player for seat in table.seats] or ["0"]))),
        (0.3, commands.CancelStart(table.starting.match if table.starting else "", "busy")),
    ]
    return rng.choices([command for _, command in weighted], [weight for weight, _ in weighted])[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_hand_keeps_its_seat_and_nobody_gets_back_into_a_match(seed):
    dealt_to, out = {}, set()
    for scene, before, command in live(seed):
        table, match = scene.table, scene.table.match
        players = [seat.player for seat in table.seats]
        assert len(set(players)) == len(players)
        assert table.deadline is not None or not (table.running or table.starting)
        if match is None:
            continue
        if match.id not in dealt_to:
            assert not any(seat.gone for seat in table.seats)
            assert len(players) == match.size
        assert dealt_to.setdefault(match.id, players[: match.size]) == players[: match.size]
        for player in dealt_to[match.id]:
            assert not (table.is_playing(player) and (match.id, player) in out)
            if not table.is_playing(player):
                out.add((match.id, player))
        if isinstance(command, commands.Expel):
            assert table.seat_of(command.player) is None
        if isinstance(command, commands.Withdraw) and before.is_playing(command.player):
            seat, game = dealt_to[match.id].index(command.player), before.match.game
            if game.hands[seat] or seat == game.challenger:
                assert not table.seats[seat].gone
    assert [event.seq for event in scene.events] == list(range(1, scene.table.seq + 1))


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_scores_last_the_owner_hosts_and_a_lock_holds(seed):
    wins, counted, have_sat = Counter(), 0, {"0"}
    for scene, before, _ in live(seed):
        table = scene.table
        for event in scene.events[counted:]:
            if isinstance(event, events.RoomChanged):
                seats = event.room.seats
            elif isinstance(event, events.Over) and event.ending.places:
                wins[seats[event.ending.places[0]].player] += 1
        counted = len(scene.events)
        assert all(seat.wins == wins[seat.player] for seat in table.seats)
        people = {seat.player for seat in table.seats if not seat.bot}
        assert not (before.locked and people - have_sat)
        have_sat |= people
        owner = table.seat_of(table.owner)
        assert not (owner and owner.socket) or table.starting or table.host == table.owner


def test_the_chaos_reaches_the_moments_that_matter():
    seen = set()
    for seed in SEEDS[:30]:
        for scene, before, command in live(seed):
            name, table = type(command).__name__, scene.table
            if before.starting and not table.starting:
                seen.add(f"{name} ends a deal")
            if before.running and not table.running:
                seen.add(f"{name} ends a game")
            if before.host != table.host:
                seen.add(f"{name} changes the host")
            if before.locked and len(table.seats) > len(before.seats):
                seen.add(f"{name} passes a lock")
            if (player := getattr(command, "player", None)) and before.is_playing(player):
                seen.add(f"{name} {'stays' if table.is_playing(player) else 'goes'}")
    assert seen >= {
        *(f"{name} ends a deal" for name in ("Begin", "Erase", "Expel", "CancelStart")),
        *("Withdraw stays", "Withdraw goes", "Erase goes", "Expel goes"),
        *("CallOff ends a game", "HandOver changes the host", "Sit changes the host", "Sit passes a lock"),
    }
