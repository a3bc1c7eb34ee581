from django.db import migrations, models


class Migration(migrations.Migration):
    """On PostgreSQL, dropping the plain index of MatchPlayer.user dropped this unique one with it."""

    dependencies = [("games", "0004_moderation")]

    operations = [
        migrations.RemoveConstraint(model_name="matchplayer", name="one_open_seat_for_each_user"),
        migrations.AddConstraint(
            model_name="matchplayer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)), fields=("user",), name="one_open_seat_for_each_user"
            ),
        ),
    ]
