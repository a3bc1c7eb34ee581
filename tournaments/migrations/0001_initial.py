"""Tournaments."""

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0010_aliases_and_tournaments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "length",
                    models.CharField(
                        choices=[
                            ("sprint", "Sprint"),
                            ("five", "Five minutes"),
                            ("full", "To the last card"),
                        ],
                        default="sprint",
                        max_length=6,
                        verbose_name="game",
                    ),
                ),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(360),
                        ],
                        verbose_name="minutes",
                    ),
                ),
                ("time", models.TimeField(verbose_name="time")),
                ("zone", models.CharField(max_length=64, verbose_name="time zone")),
                ("weekdays", models.JSONField(default=list, verbose_name="days")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "recurring arena",
                "verbose_name_plural": "recurring arenas",
                "default_permissions": ["view", "add", "change"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("alias", models.CharField(blank=True, max_length=24)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("in", "In"),
                            ("paused", "Paused"),
                            ("withdrawn", "Withdrawn"),
                            ("removed", "Removed"),
                        ],
                        default="in",
                        max_length=10,
                    ),
                ),
                ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seed", models.PositiveSmallIntegerField(null=True)),
                ("busy_since", models.DateTimeField(null=True)),
                ("is_left_over", models.BooleanField(default=False)),
                ("times_left_over", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entrants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "length",
                    models.CharField(
                        choices=[
                            ("sprint", "Sprint"),
                            ("five", "Five minutes"),
                            ("full", "To the last card"),
                        ],
                        default="sprint",
                        max_length=6,
                        verbose_name="game",
                    ),
                ),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(360),
                        ],
                        verbose_name="minutes",
                    ),
                ),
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
                ("code", models.CharField(max_length=12, unique=True)),
                (
                    "format",
                    models.CharField(
                        choices=[("arena", "Arena"), ("knockout", "Knockout")],
                        default="arena",
                        max_length=8,
                        verbose_name="format",
                    ),
                ),
                ("is_public", models.BooleanField(default=False, verbose_name="public")),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                (
                    "seeding",
                    models.CharField(
                        choices=[("rating", "By rating"), ("random", "At random")],
                        default="rating",
                        max_length=6,
                    ),
                ),
                ("third_place", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open to join"), ("running", "In play"), ("finished", "Finished")],
                        default="open",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                ("starts_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("paused_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rerun",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="tournaments.schedule",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "permissions": [
                    ("moderate_tournament", "Can rename or close a tournament, and run a recurring one")
                ],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("played", "Played"),
                            ("forfeit", "Forfeit"),
                            ("decided", "Decided"),
                            ("void", "Void"),
                            ("late", "Late"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("loser_left", models.BooleanField(default=False)),
                ("is_called", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournament_game",
                        to="games.match",
                    ),
                ),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "two",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("removed", "Removed"),
                            ("renamed", "Renamed"),
                            ("paused", "Paused"),
                            ("resumed", "Resumed"),
                            ("decided", "Decided"),
                            ("extended", "Extended"),
                            ("ended", "Ended"),
                            ("rerun", "Rerun"),
                        ],
                        max_length=10,
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField(default=0)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["due_at"], name="tournaments_due"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["-created_at"], name="tournaments_by_date"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["is_public", "status", "-ends_at"], name="public_tournaments"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")),
                fields=("schedule",),
                name="one_open_for_each_schedule",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_entry_for_each_user"),
        ),
    ]
