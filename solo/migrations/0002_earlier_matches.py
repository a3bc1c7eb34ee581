"""Begins each player's chart with the matches whose reflexes are still kept."""

from collections import defaultdict
from itertools import groupby
from statistics import median
from typing import Any

from django.db import migrations

QUICKEST = 120  # ms


def _median(scores: list[int]) -> int | None:
    return round(median(scores)) if scores else None


def chart_matches(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    performance = apps.get_model("solo", "Performance")
    reflexes = (
        apps.get_model("games", "Reflex")
        .objects.using(alias)
        .filter(match__status="finished")
        .exclude(pattern="")
    )
    columns = ("match_id", "match__created_at", "match__listed", "pattern", "score")
    for user_id in list(reflexes.order_by().values_list("user_id", flat=True).distinct()):
        rows = reflexes.filter(user_id=user_id).order_by("match_id").values_list(*columns)
        found = []
        for (match_id, at, is_listed), chances in groupby(rows, key=lambda row: row[:3]):
            seen = defaultdict(list)
            for *_, pattern, score in chances:
                seen[pattern].append(score)
            good = {
                pattern: [score for score in scores if score is not None] for pattern, scores in seen.items()
            }
            every = [score for scores in good.values() for score in scores]
            found.append(
                performance(
                    user_id=user_id,
                    at=at,
                    match_id=match_id,
                    is_private=not is_listed,
                    median_ms=_median(every),
                    best_ms=min((score for score in every if score >= QUICKEST), default=None),
                    patterns={name: [len(seen[name]), len(good[name]), _median(good[name])] for name in seen},
                )
            )
        performance.objects.using(alias).bulk_create(found)


class Migration(migrations.Migration):
    dependencies = [("solo", "0001_initial")]
    operations = [migrations.RunPython(chart_matches, migrations.RunPython.noop)]
