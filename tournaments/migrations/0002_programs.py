"""Tournaments that admit programs."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="admits_programs",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
