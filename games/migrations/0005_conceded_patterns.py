"""Adds to each player's reflexes the patterns that somebody else took while they did not slap.

It reads replays as plain JSON of format 1, so that it does not change with the code that plays them.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.db import migrations
from django.db.models import Count

KEPT = 1000


def add_conceded(apps: Any, editor: Any) -> None:
    reflex = apps.get_model("games", "Reflex")
    reflexes, seats, replays = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("Reflex", "MatchPlayer", "Replay")
    )
    # Reflexes run in order of id, so each match's are written again, from the oldest match on.
    for match_id, ranked, users in reversed(list(_matches_in_reach(seats, reflexes))):
        stored = reflexes.filter(match_id=match_id)
        rows = list(stored.order_by("id"))
        known = {(row.user_id, row.card) for row in rows}
        gzipped = replays.filter(match_id=match_id).values_list("gzipped", flat=True).first()
        for seat, card, pattern in _conceded(_events(gzipped)):
            if seat in users and (users[seat], card) not in known:
                missed = {"card": card, "outcome": "missed", "pattern": pattern}
                rows.append(reflex(match_id=match_id, user_id=users[seat], ranked=ranked, **missed))
        stored.delete()
        for row in rows:
            row.pk = None
        reflexes.bulk_create(sorted(rows, key=lambda row: row.card))
    overfull = reflexes.values("user_id", "ranked").annotate(rows=Count("id")).filter(rows__gt=KEPT)
    for user_id, ranked in list(overfull.values_list("user_id", "ranked")):
        alike = reflexes.filter(user_id=user_id, ranked=ranked)
        alike.filter(id__lte=alike.order_by("-id").values_list("id", flat=True)[KEPT]).delete()
    import_module("games.migrations.0002_recount_hands").recount(apps, editor)


def _matches_in_reach(seats: Any, reflexes: Any) -> Iterator[tuple[str, bool, dict[int, int]]]:
    """Newest first, those that can be among a player's latest reflexes, each with its users by seat."""
    stored = reflexes.values("match_id", "user_id").annotate(rows=Count("id"))
    sizes = {(match, user): rows for match, user, rows in stored.values_list("match_id", "user_id", "rows")}
    newer: Counter[tuple[int, bool]] = Counter()
    found: dict[str, tuple[bool, dict[int, int]]] = {}
    ended = seats.filter(user__isnull=False).exclude(match__status="open")
    fields = ("match_id", "match__rated", "match__status", "seat", "user_id")
    in_order = ended.order_by("-match__ended_at", "-created_at", "match_id").values_list(*fields)
    for match_id, rated, status, seat, user_id in in_order.iterator():
        ranked = rated and status == "finished"
        size = sizes.get((match_id, user_id), 0)
        if size or newer[user_id, ranked] < KEPT:
            found.setdefault(match_id, (ranked, {}))[1][seat] = user_id
        newer[user_id, ranked] += size
    return ((match_id, ranked, users) for match_id, (ranked, users) in found.items())


def _events(gzipped: bytes | None) -> list[dict[str, Any]]:
    """None of a game that was cut short, which leaves no reflexes. A damaged replay must not stop an upgrade."""
    try:
        events: list[dict[str, Any]] = json.loads(gzip.decompress(gzipped or b""))["events"]
        return events if events[-1]["ending"]["places"] else []
    except (OSError, EOFError, zlib.error, ValueError, LookupError):
        return []


def _conceded(events: list[dict[str, Any]]) -> Iterator[tuple[int, int, str]]:
    """Each is a seat, a card and its pattern."""
    late = {(each["slap"]["seat"], each["slap"]["card"]) for each in events if each["type"] == "late_slap"}
    able: set[int] = set()
    for event in events:
        if event["type"] == "card":
            able = set(range(len(event["board"]["counts"]))) - set(event["board"]["out"])
        elif event["type"] == "taken" and (taking := event["taking"])["slaps"]:
            for seat in sorted(able - {slap["seat"] for slap in taking["slaps"]}):
                if (seat, taking["card"]) not in late:
                    yield seat, taking["card"], taking["patterns"][0]


class Migration(migrations.Migration):
    dependencies = [("games", "0004_sprint")]

    operations = [migrations.RunPython(add_conceded, migrations.RunPython.noop)]
