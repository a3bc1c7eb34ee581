"""The operator's settings and pages."""

from django.db import migrations, models

import accounts.site


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_programs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Slap", max_length=40, verbose_name="name")),
                ("logo", models.BinaryField(default=b"")),
                ("logo_digest", models.CharField(blank=True, max_length=16)),
                ("contact", models.CharField(blank=True, max_length=200, verbose_name="contact")),
                (
                    "is_privacy_reviewed",
                    models.BooleanField(default=False, verbose_name="I have reviewed the privacy page"),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Open to anyone"),
                            ("invitation", "By invitation link"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="signing up",
                    ),
                ),
                ("invitation", models.CharField(default=accounts.site.new_invitation, max_length=22)),
                ("has_guests", models.BooleanField(default=True, verbose_name="guests can play")),
                ("is_private", models.BooleanField(default=False, verbose_name="private site")),
                (
                    "words",
                    models.TextField(
                        blank=True,
                        default="*fuck*\n*cunt*\n!Scunthorpe\n*nigger*\n*faggot*\n*bitch*\n*asshole*\n*whore*\nass\ndumbass\narse\ncock\npussy\nporn\nporno*\nfag\nretard\nretarded\nshit\nshits\nshitty\nshithead*\nbullshit*\nslut\nsluts\nslutty\ntwat\ntwats\nwank\nwanker*\ndickhead*\nnigga\nniggas\ntüra\ntürapea*\nvitt\nvittu*\nmunn\nmunnid\nperse\npersse*\nputsi\nsitt\nsitapea*\nlits\npede\nneeger*\n",
                        verbose_name="refused words",
                    ),
                ),
                (
                    "backups_kept",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="daily backups to keep"
                    ),
                ),
                (
                    "days_kept",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="days to keep private replays and guests' runs"
                    ),
                ),
            ],
            options={
                "verbose_name": "site",
                "verbose_name_plural": "site",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SitePage",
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
                        choices=[("about", "About"), ("privacy", "Privacy"), ("terms", "Terms")],
                        max_length=10,
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                ("text", models.TextField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "language"), name="one_page_in_each_language")
                ],
            },
        ),
    ]
