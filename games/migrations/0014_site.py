"""The log can say that the site's settings were changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_count_opponents"),
    ]

    operations = [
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
                    ("edit_site", "Changed the site's settings"),
                    ("drop_totp", "Turned off two-step sign-in"),
                    ("delete", "Deleted an account"),
                ],
                max_length=12,
                verbose_name="action",
            ),
        ),
    ]
