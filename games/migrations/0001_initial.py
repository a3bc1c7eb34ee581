import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bot",
            fields=[
                ("key", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("is_on", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "bot",
                "verbose_name_plural": "bots",
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="Conduct",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="conduct",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("games_left", models.PositiveIntegerField(default=0)),
                ("no_shows", models.PositiveIntegerField(default=0)),
                (
                    "games_owed",
                    models.PositiveIntegerField(default=0, help_text="Games to finish for a clean slate."),
                ),
                (
                    "wait_until",
                    models.DateTimeField(
                        blank=True, help_text="When the queue opens to them again.", null=True
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "conduct",
            },
        ),
        migrations.CreateModel(
            name="FrontPlace",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="front_place",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Maintenance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("notice", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "maintenance",
                "verbose_name_plural": "maintenance",
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="Match",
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
                ("table_code", models.CharField(db_index=True, max_length=12)),
                (
                    "kind",
                    models.CharField(choices=[("ranked", "Ranked"), ("private", "Private")], max_length=10),
                ),
                (
                    "pool",
                    models.CharField(
                        blank=True, choices=[("duel", "Duels"), ("four", "Tables of four")], max_length=10
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "In play"), ("finished", "Finished"), ("void", "Void")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("void_cause", models.CharField(blank=True, max_length=20)),
                (
                    "void_reason",
                    models.TextField(blank=True, help_text="A moderator's words, shown on the match's page."),
                ),
                ("setup", models.JSONField()),
                ("deal", models.JSONField(editable=False)),
                ("cards_laid", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="MatchPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "created_at",
                    games.models.match.MatchDate(default=django.utils.timezone.now, editable=False),
                ),
                ("pool", games.models.match.MatchPool(default="", editable=False, max_length=10)),
                ("bot", models.CharField(blank=True, max_length=20)),
                (
                    "is_open",
                    models.BooleanField(default=False, help_text="The match still claims this user."),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("left", models.BooleanField(default=False)),
                ("slaps_won", models.PositiveIntegerField(default=0)),
                ("false_slaps", models.PositiveIntegerField(default=0)),
                ("best_ms", models.PositiveIntegerField(blank=True, null=True)),
                ("median_ms", models.PositiveIntegerField(blank=True, null=True)),
                ("rating_before", models.IntegerField(blank=True, null=True)),
                ("rating_after", models.IntegerField(blank=True, null=True)),
            ],
            options={
                "ordering": ["place", "seat"],
            },
        ),
        migrations.CreateModel(
            name="QueueEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(choices=[("duel", "Duels"), ("four", "Tables of four")], max_length=10),
                ),
                ("people_only", models.BooleanField(default=False)),
                (
                    "rivals",
                    models.JSONField(default=list, help_text="The users met in both of the last two games."),
                ),
                ("socket", models.CharField(help_text="The tab that holds this place.", max_length=32)),
                ("joined_at", models.DateTimeField()),
                ("seen_at", models.DateTimeField(help_text="When that tab last answered.")),
            ],
            options={
                "verbose_name_plural": "queue entries",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(choices=[("duel", "Duels"), ("four", "Tables of four")], max_length=10),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("played_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(choices=[("duel", "Duels"), ("four", "Tables of four")], max_length=10),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[("match", "Match"), ("void", "Void"), ("refund", "Refund")],
                        default="match",
                        max_length=10,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("finishers", models.JSONField(default=list, editable=False)),
                ("mu_before", models.FloatField()),
                ("sigma_before", models.FloatField()),
                ("mu_after", models.FloatField()),
                ("sigma_after", models.FloatField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Reflex",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ranked", models.BooleanField()),
                ("card", models.PositiveIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("beaten", "Beaten"),
                            ("false", "False"),
                            ("missed", "Missed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("pattern", models.CharField(blank=True, max_length=12)),
                ("score", models.PositiveIntegerField(null=True)),
                ("claimed", models.PositiveIntegerField(null=True)),
                ("elapsed", models.PositiveIntegerField(null=True)),
                ("round_trip", models.PositiveIntegerField(null=True)),
            ],
            options={
                "verbose_name_plural": "reflexes",
            },
        ),
        migrations.CreateModel(
            name="Summons",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "summonses",
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("too_quick", "Quicker than people are"),
                            ("too_steady", "Steadier than people are"),
                            ("underclaims", "Claims less than the connection explains"),
                            ("report", "Reported by a player"),
                        ],
                        max_length=12,
                        verbose_name="cause",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("dismissed", "Dismissed"), ("upheld", "Upheld")],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                (
                    "complaint",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cheating", "Cheating"),
                            ("name", "An offensive name"),
                            ("spoiling", "Stalling or losing on purpose"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                        verbose_name="complaint",
                    ),
                ),
                ("comment", models.CharField(blank=True, max_length=500)),
                ("refunds", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "case",
                "verbose_name_plural": "cases",
                "permissions": [("decide_case", "Can dismiss or uphold a case, and refund its victims")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ban", "Banned a player"),
                            ("lift", "Lifted a ban"),
                            ("rename", "Renamed a player"),
                            ("void", "Voided a match"),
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
                ("reason", models.CharField(blank=True, max_length=300, verbose_name="reason")),
                ("until", models.DateTimeField(blank=True, null=True)),
                ("old_name", models.TextField(blank=True)),
                ("new_name", models.TextField(blank=True)),
                ("detail", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="actions_taken",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="actions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="actions",
                        to="games.case",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log",
                "default_permissions": ["view"],
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hand",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("slaps", models.PositiveIntegerField()),
                ("median_ms", models.PositiveIntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["median_ms", "user", "slaps"], name="fastest_hands")],
            },
        ),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="replay",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("format", models.PositiveSmallIntegerField()),
                ("gzipped", models.BinaryField()),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["-created_at", "-id"], name="matches_by_date"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "kind", "-created_at", "-id"], name="matches_by_kind"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "pool", "-created_at", "-id"], name="matches_by_pool"),
        ),
        migrations.AddField(
            model_name="case",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="cases", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="action",
            name="match",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="actions",
                to="games.match",
            ),
        ),
        migrations.CreateModel(
            name="LiveTable",
            fields=[],
            options={
                "verbose_name": "live table",
                "verbose_name_plural": "live tables",
                "permissions": [("void_match", "Can void a match, live or finished")],
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("games.match",),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="players", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="matchplayer",
            name="user",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="queueentry",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="queue_entry",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ratings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rating_changes",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rating_changes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="reflex",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="reflexes", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="reflex",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reflexes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="summons",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="summonses", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="summons",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["status", "-id"], name="cases_by_status"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(
                fields=("match", "user", "reporter"), name="one_report_of_each_opponent"
            ),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["kind", "-id"], name="actions_by_kind"),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["user", "-created_at", "-match"], name="seats_by_date"),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["user", "pool", "-created_at", "-match"], name="seats_by_pool"),
        ),
        migrations.AddConstraint(
            model_name="matchplayer",
            constraint=models.UniqueConstraint(fields=("match", "seat"), name="one_player_for_each_seat"),
        ),
        migrations.AddConstraint(
            model_name="matchplayer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)), fields=("user",), name="one_open_seat_for_each_user"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("games__gte", 10)),
                fields=["pool", "-mu", "user", "played_at"],
                name="leaderboard",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "pool"), name="one_rating_in_each_pool"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["user", "pool", "-id"], name="latest_rating_changes"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("match", "user", "cause"), name="one_change_for_each_cause"
            ),
        ),
        migrations.AddIndex(
            model_name="reflex",
            index=models.Index(fields=["user", "-id"], name="latest_reflexes"),
        ),
    ]
