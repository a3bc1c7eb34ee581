"""Programs' seats, and what tells a game that was played from one that was thrown."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_shared_devices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="rating",
            name="leaderboard",
        ),
        migrations.AddField(
            model_name="case",
            name="games",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="absence",
            field=models.CharField(blank=True, db_default="", default="", max_length=6),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="is_program",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="slaps",
            field=models.PositiveIntegerField(blank=True, help_text="Of any kind.", null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="lacks_opponents",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="case",
            name="cause",
            field=models.CharField(
                choices=[
                    ("too_quick", "Quicker than people are"),
                    ("too_steady", "Steadier than people are"),
                    ("underclaims", "Claims less than the connection explains"),
                    ("boosting", "Wins that were handed over"),
                    ("throwing", "Losing on purpose"),
                    ("report", "Reported by a player"),
                ],
                max_length=12,
                verbose_name="cause",
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="cause",
            field=models.CharField(
                choices=[("match", "Match"), ("quit", "Quit"), ("void", "Void"), ("refund", "Refund")],
                default="match",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("games__gte", 10), ("lacks_opponents", False)),
                fields=["pool", "-mu", "user", "played_at"],
                name="leaderboard",
            ),
        ),
    ]
