"""Gives each match the source and the policy that its kind stood for."""

from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, _schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    matches.filter(kind="ranked").update(
        source="queue", fixed_seats=True, absence_forfeits=True, no_show="lapse", rated=True, listed=True
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_recount_hands")]

    operations = [
        migrations.RemoveIndex("match", "matches_by_kind"),
        migrations.AddField(
            "match",
            "source",
            models.CharField(
                default="lobby", max_length=20, help_text="What started it, and hears how it ended."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "match", "no_show", models.CharField(default="excused", max_length=10), preserve_default=False
        ),
        *(
            migrations.AddField("match", name, models.BooleanField(default=False), preserve_default=False)
            for name in ("fixed_seats", "absence_forfeits", "rated", "listed")
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.AddIndex(
            "match", models.Index(fields=["status", "listed", "-created_at", "-id"], name="listed_matches")
        ),
    ]
