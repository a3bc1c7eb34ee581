"""Names for one match only, and reports and log entries about tournaments."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_listed_casual_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="tournament",
            field=models.CharField(blank=True, db_default="", default="", max_length=14),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="alias",
            field=models.CharField(blank=True, db_default="", default="", max_length=24),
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
                    ("rename_room", "Renamed a room"),
                    ("close_room", "Closed a room"),
                    ("rename_event", "Renamed a tournament"),
                    ("close_event", "Closed a tournament"),
                    ("schedule", "Changed a recurring arena"),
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
    ]
