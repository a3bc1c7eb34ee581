from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_conceded_patterns")]

    operations = [
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["bot", "pool", "-created_at", "-match"], name="seats_by_bot"),
        ),
    ]
