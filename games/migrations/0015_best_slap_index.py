"""Lets a table's page find its player's best slap at once."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_site"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["user", "best_ms"], name="seats_by_best_slap"),
        ),
    ]
