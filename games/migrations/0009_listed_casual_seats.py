"""Marks the seats of listed matches that are in no pool."""

from typing import Any

from django.conf import settings
from django.db import migrations, models

import games.models.match


def fill_in(apps: Any, _schema_editor: Any) -> None:
    seats = apps.get_model("games", "MatchPlayer").objects
    seats.filter(pool="", match__listed=True).update(is_listed_casual=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_rooms_in_the_log"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="matchplayer",
            name="is_listed_casual",
            field=games.models.match.MatchFlag(default=False, editable=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(
                condition=models.Q(("is_listed_casual", True)),
                fields=["user", "-created_at", "-match"],
                name="casual_seats_by_user",
            ),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(
                condition=models.Q(("is_listed_casual", True)),
                fields=["bot", "-created_at", "-match"],
                name="casual_seats_by_bot",
            ),
        ),
    ]
