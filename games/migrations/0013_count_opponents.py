"""Notes whose rated games so far have been against too few different opponents for a place on a board."""

from collections import defaultdict
from typing import Any

from django.db import migrations

OPPONENTS_NEEDED = 4


def count(apps: Any, _schema_editor: Any) -> None:
    ratings = apps.get_model("games", "Rating").objects
    entries = apps.get_model("games", "RatingChange").objects
    played = entries.filter(cause="match", match__status="finished").order_by()
    met: defaultdict[tuple[int, str], set[object]] = defaultdict(set)
    columns = ("user", "pool", "match__players__user", "match__players__bot")
    for user, pool, other, bot in played.values_list(*columns).iterator():
        if other != user and len(met[user, pool]) < OPPONENTS_NEEDED:
            met[user, pool].add((other, bot))
    for (user, pool), opponents in met.items():
        if len(opponents) < OPPONENTS_NEEDED:
            ratings.filter(user=user, pool=pool).update(lacks_opponents=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_programs")]

    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
