"""Lets indexes give a personal best, and the runs of one kind."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solo", "0003_runs_of_user_by_date"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["mode", "-started_at", "-id"], name="runs_by_mode"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["user", "mode", "focus", "time_ms"], name="runs_of_user_by_time"),
        ),
    ]
