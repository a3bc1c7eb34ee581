import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models

import accounts.models
import accounts.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "Someone already has that name."},
                        max_length=24,
                        unique=True,
                        validators=[accounts.names.validate_spelling],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.CharField(editable=False, max_length=72, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                ("is_staff", models.BooleanField(default=False, verbose_name="staff")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("banned_until", models.DateTimeField(blank=True, null=True, verbose_name="banned until")),
                (
                    "ban_reason",
                    models.CharField(blank=True, max_length=300, verbose_name="reason for the ban"),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined"),
                ),
                (
                    "last_seen",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="last seen"),
                ),
                ("language", models.CharField(blank=True, max_length=10, verbose_name="language")),
                ("preferences", models.JSONField(default=dict, editable=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "permissions": [
                    ("ban_user", "Can ban a user or lift a ban"),
                    ("rename_user", "Can rename a user"),
                ],
                "indexes": [
                    models.Index(django.db.models.functions.text.Upper("email"), name="user_email"),
                    models.Index(
                        condition=models.Q(("is_guest", True)), fields=["last_seen"], name="guests_last_seen"
                    ),
                    models.Index(
                        condition=models.Q(("banned_until__isnull", False)),
                        fields=["banned_until"],
                        name="banned_users",
                    ),
                    models.Index(condition=models.Q(("is_staff", True)), fields=["id"], name="staff_users"),
                ],
            },
            managers=[
                ("objects", accounts.models.Users()),
            ],
        ),
    ]
