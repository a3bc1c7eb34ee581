"""Lets one index give the listed matches of a player, whatever their pool."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_best_slap_index"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="matchplayer",
            name="casual_seats_by_user",
        ),
        migrations.RemoveIndex(
            model_name="matchplayer",
            name="casual_seats_by_bot",
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(
                condition=models.Q(("pool__gt", ""), ("is_listed_casual", True), _connector="OR"),
                fields=["user", "-created_at", "-match"],
                name="listed_seats_by_user",
            ),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(
                condition=models.Q(("pool__gt", ""), ("is_listed_casual", True), _connector="OR"),
                fields=["bot", "-created_at", "-match"],
                name="listed_seats_by_bot",
            ),
        ),
    ]
