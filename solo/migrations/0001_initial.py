"""The tables of playing alone."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0007_runs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("daily", "The daily"),
                            ("practice", "Daily practice"),
                            ("survival", "Survival"),
                            ("drill", "The drill"),
                            ("race", "A race against a ghost"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("day", models.DateField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="begun")),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("focus", models.CharField(blank=True, max_length=12)),
                ("stored_course", models.JSONField()),
                ("stored_piles", models.JSONField(default=list)),
                ("socket", models.CharField(blank=True, max_length=16)),
                ("time_ms", models.PositiveIntegerField(blank=True, null=True)),
                ("taken", models.PositiveSmallIntegerField(default=0)),
                (
                    "device",
                    models.CharField(
                        blank=True,
                        choices=[("key", "Keys"), ("touch", "Touch"), ("mouse", "Mouse"), ("mixed", "Mixed")],
                        max_length=5,
                        verbose_name="device",
                    ),
                ),
                (
                    "is_scored",
                    models.BooleanField(default=True, help_text="It counts for boards and personal bests."),
                ),
                ("void_reason", models.TextField(blank=True)),
                (
                    "ghost",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="races",
                        to="solo.run",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "solo run",
                "verbose_name_plural": "solo runs",
                "permissions": [("void_run", "Can take a run off the boards")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Performance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("is_private", models.BooleanField()),
                ("median_ms", models.PositiveIntegerField(null=True)),
                ("best_ms", models.PositiveIntegerField(null=True)),
                ("patterns", models.JSONField()),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="performances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="solo.run",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=10)),
                ("device", models.CharField(blank=True, max_length=5)),
                ("order", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="solo.run"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Star",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(max_length=20)),
                (
                    "feat",
                    models.CharField(
                        choices=[
                            ("win", "Win"),
                            ("clean", "Win with no false slap"),
                            ("wide", "Win twice as many slaps"),
                        ],
                        max_length=5,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stars",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["user", "mode", "-started_at"], name="runs_of_user"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["-started_at", "-id"], name="runs_by_date"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(condition=models.Q(("ended_at", None)), fields=["day"], name="open_runs"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["day", "mode", "is_scored", "time_ms"], name="runs_of_day"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("mode", "daily")), fields=("user", "day"), name="one_daily_a_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("user", "ghost"), name="one_race_against_each_ghost"),
        ),
        migrations.AddIndex(
            model_name="performance",
            index=models.Index(fields=["user", "-at"], name="performances_of_user"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["board", "device", "order", "user"], name="entries_in_order"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("user", "board", "device"), name="one_entry_on_each_board"
            ),
        ),
        migrations.AddIndex(
            model_name="star",
            index=models.Index(fields=["user", "bot", "feat"], name="stars_of_user"),
        ),
    ]
