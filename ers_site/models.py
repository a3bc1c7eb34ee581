"""The static files of the last few releases, which the web processes of a cluster share."""

from django.db import models


class Release(models.Model):
    fingerprint = models.CharField(max_length=12, primary_key=True)
    started_at = models.DateTimeField()  # when a web process of this release last started

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint


class StaticFile(models.Model):
    release = models.ForeignKey(Release, models.CASCADE, related_name="files", db_index=False)
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["release", "name"], name="one_file_for_each_name")]

    def __str__(self) -> str:
        return self.name
