"""Lets a reflex or a case come from a solo run."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_seats_by_bot"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="run",
            field=models.CharField(blank=True, db_default="", default="", max_length=14),
        ),
        migrations.AddField(
            model_name="reflex",
            name="run",
            field=models.CharField(blank=True, db_default="", default="", max_length=14),
        ),
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ban", "Banned a player"),
                    ("lift", "Lifted a ban"),
                    ("rename", "Renamed a player"),
                    ("void", "Voided a match"),
                    ("void_run", "Took a run off the boards"),
                    ("dismiss", "Dismissed a case"),
                    ("uphold", "Upheld a case"),
                    ("refund", "Refunded opponents"),
                    ("pause", "Stopped new games"),
                    ("resume", "Allowed new games"),
                    ("bot_off", "Switched a bot off"),
                    ("bot_on", "Switched a bot on"),
                    ("edit_user", "Edited an account"),
                    ("edit_group", "Edited a group"),
                    ("drop_totp", "Turned off two-step sign-in"),
                    ("delete", "Deleted an account"),
                ],
                max_length=12,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="match",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="cases", to="games.match"
            ),
        ),
        migrations.AlterField(
            model_name="reflex",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reflexes",
                to="games.match",
            ),
        ),
    ]
