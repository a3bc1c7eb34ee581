"""Lets indexes give the record between two players, and the cases with one cause."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_listed_seats"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="matchplayer",
            name="seats_by_date",
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["cause", "-id"], name="cases_by_cause"),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["user", "-created_at", "-match", "place"], name="places_by_date"),
        ),
    ]
