"""Turns a client's request into the referee's command, adding what only the server may decide."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from django.core.exceptions import ValidationError

from accounts import names, site
from accounts.preferences import AVATARS
from games.bots.levels import LEVELS, Level
from games.matches import sources
from games.models import new_match_id
from games.referee import commands
from games.referee.refusal import Refused
from games.sockets import protocol


class Sender(NamedTuple):
    socket: str
    player: str | None
    name: str
    round_trip: int
    avatar: str = ""
    trips: tuple[int, int] | None = None
    is_program: bool = False


def slap(request: protocol.Slap, sender: Sender, elapsed: int | None, stalled: int = 0) -> commands.Slap:
    reaction, lot = round(request.reaction), secrets.randbits(31)
    press = commands.Press(request.card, reaction, elapsed, sender.round_trip, lot, stalled, sender.trips)
    return commands.Slap(sender.socket, request.match, press, request.seat)


def timed(
    request: protocol.Buzz | protocol.Drew, sender: Sender, now: int, age: float, stalled: int = 0
) -> commands.Command:
    """For a request that names a moment on its device's clock, which was `age` ms before `now`."""
    socket, at = sender.socket, round(now - age)
    if isinstance(request, protocol.Drew):
        return commands.Drew(socket, request.match, request.card, at, sender.round_trip + stalled)
    return commands.Buzz(
        socket, request.match, at, now, sender.round_trip, secrets.randbits(31), stalled, sender.trips
    )


def _spelled(name: str) -> str:
    try:
        names.validate_spelling(name)
        names.check_words(name, site.known().words)
    except ValidationError as error:
        code = "refused_name" if error.code == "refused_word" else "bad_name"
        raise Refused(code, error.messages[0]) from None
    return names.tidy(name)


def _nickname(request: protocol.Nickname, socket: str) -> commands.Nickname:
    if names.poses(name := _spelled(request.name), reserved=()):
        raise Refused("reserved_name", "That name could be mistaken for a bot or for staff.")
    return commands.Nickname(socket, name)


def _line_up(request: protocol.LineUp, socket: str) -> commands.LineUp:
    """These names belong to no account, so they may be anyone's, but they must tell the people apart."""
    people = request.people
    for person in people:
        if person.avatar not in AVATARS:
            raise Refused("bad_request", f"`avatar` must be one of {', '.join(AVATARS)}.")
    if len({names.key(person.name) for person in people}) < len(people):
        raise Refused("same_name", "Two of the players have the same name.")
    if len({person.key for person in people}) < len(people) or sum(person.owner for person in people) > 1:
        raise Refused("bad_request", "Each `key` must be different, and only one player can be the `owner`.")
    tidied = (
        commands.Person(each.key, _spelled(each.name), each.avatar, each.colour, each.owner)
        for each in people
    )
    return commands.LineUp(socket, tuple(tidied))


def add_bot(request: protocol.AddBot, sender: Sender, on_duty: Mapping[str, Level]) -> commands.AddBot:
    if request.bot not in LEVELS:
        raise Refused("bad_request", f"`bot` must be one of {', '.join(LEVELS)}.")
    if (bot := on_duty.get(request.bot)) is None:
        raise Refused("bot_off", "That bot is switched off.")
    return commands.AddBot(sender.socket, request.bot, bot.name, bot.rating)


def command_for(request: protocol.Request, sender: Sender) -> commands.Command:
    socket = sender.socket
    match request:
        case protocol.Flip():
            return commands.Flip(
                socket, request.match, request.pile, request.card, request.auto, request.seat
            )
        case protocol.Back():
            return commands.Back(socket)
        case protocol.Leave():
            return commands.Leave(socket, request.match)
        case protocol.React():
            return commands.React(socket, request.reaction)
        case protocol.Sit():
            if sender.player is None:
                raise Refused("signed_out", "Sign in, or become a guest, and connect again.")
            return commands.Sit(socket, sender.player, sender.name, sender.avatar, sender.is_program)
        case protocol.Stand():
            return commands.Stand(socket)
        case protocol.Configure():
            return commands.Configure(socket, sources.setup(request.rules, request.pace, request.turn_ms))
        case protocol.Remove():
            return commands.Remove(socket, request.player)
        case protocol.Start():
            return commands.Start(socket, request.after, new_match_id())
        case protocol.Reopen():
            return commands.Reopen(socket)
        case protocol.HandOver():
            return commands.HandOver(socket, request.player)
        case protocol.Lock():
            return commands.Lock(socket, request.locked)
        case protocol.ListTable():
            return commands.ListTable(socket, request.listed)
        case protocol.Handicap():
            return commands.SetHandicap(socket, request.player, request.ms)
        case protocol.EvenUp():
            return commands.EvenUp(socket)
        case protocol.CallOff():
            return commands.CallOff(socket, request.match)
        case protocol.Pause():
            return commands.Pause(socket, request.match, request.paused)
        case protocol.LeastReaction():
            return commands.SetLeastReaction(socket, request.ms)
        case protocol.AutoFlip():
            return commands.SetAutoFlip(socket, request.on)
        case protocol.DropScreen():
            return commands.DropScreen(socket)
        case protocol.Nickname():
            return _nickname(request, socket)
        case protocol.LineUp():
            return _line_up(request, socket)
    raise TypeError(request)
