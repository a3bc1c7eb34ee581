"""Holds what the database kept against what the players saw."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from bench.drills.crowd import Sightings
from bench.line import Frame
from games.replays import file, verifying

_DUMP = """
import gzip, json
from games.models import Match, Rating
def dump(match):
    replay = hasattr(match, "replay") and json.loads(gzip.decompress(match.replay.gzipped))
    return {
        "status": match.status, "kind": match.kind, "void": match.void_cause, "replay": replay or None,
        "people": {player.seat: player.user_id for player in match.players.all() if not player.bot},
        "rated": [change.user_id for change in match.rating_changes.all()],
    }
matches = Match.objects.select_related("replay").prefetch_related("players", "rating_changes")
games = {rating.user_id: rating.games for rating in Rating.objects.all()}
print(json.dumps({"matches": {match.id: dump(match) for match in matches}, "games": games}))
"""


@dataclass
class Evidence:
    sightings: Sightings
    matches: dict[str, Frame]
    games: dict[str, int]  # rated games, by user
    may_be_void: set[str]

    @classmethod
    def gather(cls, site: Any, sightings: Sightings, *, store_was_lost: bool) -> "Evidence":
        kept = json.loads(site.shell(_DUMP))
        excused = excusably_void(kept["matches"], sightings, store_was_lost=store_was_lost)
        return cls(sightings, **kept, may_be_void=excused)

    def replays(self) -> dict[str, Frame]:
        return {key: match["replay"] for key, match in self.matches.items() if match["replay"]}


def excusably_void(matches: dict[str, Frame], sightings: Sightings, *, store_was_lost: bool) -> set[str]:
    """Those that an emptied store took with it, and those whose deal a fault cut short before anyone saw it.

    The second kind is lost if the sweep finds it, and abandoned if its table has stopped waiting or gone.
    """
    return {
        key
        for key, match in matches.items()
        if (store_was_lost and match["void"] == "lost")
        or (match["void"] in ("lost", "abandoned") and key not in sightings.events and not match["replay"])
    }


def _unfinished(evidence: Evidence) -> Iterator[str]:
    for key in (evidence.sightings.events.keys() | evidence.matches.keys()) - evidence.may_be_void:
        match = evidence.matches.get(key, {"status": "not in the database", "void": ""})
        if match["status"] != "finished":
            yield f"{key} is {match['status']} {match['void']}"


def _unkept(evidence: Evidence) -> Iterator[str]:
    replays = evidence.replays()
    for key, seen in evidence.sightings.events.items():
        kept = {event["seq"]: event for event in replays.get(key, {"events": []})["events"]}
        if key not in evidence.may_be_void and (lost := [e for e in seen if kept.get(e["seq"]) != e]):
            yield f"{key} lacks {len(lost)} events that were seen, first {lost[0]}"


def _unverified(evidence: Evidence) -> Iterator[str]:
    for key, replay in evidence.replays().items():
        try:
            verifying.verify(file.read(json.dumps(replay).encode()))
        except (file.Unreadable, verifying.DoesNotHold) as error:
            yield f"{key}: {error}"


def is_unrated_for_bots(match: Frame) -> bool:
    return bool(match["replay"] and match["replay"]["events"][-1]["ending"]["bots_failed"])


def _misrated(evidence: Evidence) -> Iterator[str]:
    for key, match in evidence.matches.items():
        counts = (match["status"], match["kind"]) == ("finished", "ranked") and not is_unrated_for_bots(match)
        if sorted(match["rated"]) != (sorted(match["people"].values()) if counts else []):
            yield f"{key} rated users {match['rated']}"
    ledger = Counter(str(user) for match in evidence.matches.values() for user in match["rated"])
    if ledger != +Counter(evidence.games):
        yield "the ratings count other games than the ledger does"


def _blamed(evidence: Evidence) -> Iterator[str]:
    for key, replay in evidence.replays().items():
        for event in replay["events"]:
            is_person = str(event.get("seat")) in evidence.matches[key]["people"]
            if is_person and (event["type"] == "left" or event.get("auto")):
                when = f"{datetime.fromtimestamp(event['at'] / 1000, UTC):%H:%M:%S} UTC"
                yield f"{key}: seat {event['seat']} timed out or left at event {event['seq']}, at {when}"


def _first_card(match: Frame) -> Frame:
    events: list[Frame] = match["replay"]["events"]
    return next(event for event in events if event["type"] == "card")


# Each check, with some damage to a ranked match between people that it must notice.
CHECKS: dict[str, tuple[Callable[[Evidence], Iterator[str]], Callable[[Frame], object]]] = {
    "every game finished": (_unfinished, lambda match: match.update(status="open")),
    "all that was seen is kept": (_unkept, lambda match: match["replay"]["events"].pop()),
    "every replay verifies": (_unverified, lambda match: _first_card(match)["board"].update(pile=["**"])),
    "rated exactly once": (_misrated, lambda match: match["rated"].append(match["rated"][0])),
    "nobody timed out or left": (_blamed, lambda match: _first_card(match).update(auto=True)),
}


def faults(evidence: Evidence) -> Iterator[str]:
    for name, (check, damage) in CHECKS.items():
        found = list(check(evidence))
        yield from (f"{name}: {fault}" for fault in found)
        if not found and not _notices(evidence, check, damage):
            yield f"{name}: the check did not notice damage done on purpose"


def _notices(
    evidence: Evidence, check: Callable[[Evidence], Iterator[str]], damage: Callable[[Frame], object]
) -> bool:
    for key, match in evidence.matches.items():
        if len(match["rated"]) == 2 and key in evidence.sightings.endings:
            damage(damaged := deepcopy(match))
            if any(check(replace(evidence, matches={**evidence.matches, key: damaged}))):
                return True
    return False
