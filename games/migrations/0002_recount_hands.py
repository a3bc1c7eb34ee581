"""Takes void matches' slaps out of players' figures, and works each hand out from the slaps that are left."""

from statistics import median
from typing import Any

from django.db import migrations


def recount(apps: Any, editor: Any) -> None:
    reflexes = apps.get_model("games", "Reflex").objects.using(editor.connection.alias)
    hands = apps.get_model("games", "Hand").objects.using(editor.connection.alias)
    reflexes.filter(ranked=True, match__status="void").update(ranked=False)
    for user_id in list(hands.values_list("user_id", flat=True)):
        good = reflexes.filter(user_id=user_id, ranked=True, outcome__in=("won", "beaten"))
        hand = hands.filter(user_id=user_id)
        if scores := [score or 0 for score in good.values_list("score", flat=True)]:
            hand.update(slaps=len(scores), median_ms=round(median(scores)))
        else:
            hand.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [migrations.RunPython(recount, migrations.RunPython.noop)]
