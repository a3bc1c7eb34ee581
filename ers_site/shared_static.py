"""Lets any web process serve the static files of any recent release.

In a rolling upgrade, a page from one release asks processes of the other for its scripts and styles, and may
still ask once its own processes have gone. The database is the one lasting thing that they all share.
"""

from datetime import datetime
from pathlib import Path

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from servestatic.media_types import MediaTypes

from ers_site.models import Release, StaticFile

RELEASES_KEPT = 5
_YEAR = 365 * 24 * 3600  # seconds
_MEDIA_TYPES = MediaTypes()


@transaction.atomic
def publish(root: Path, now: datetime) -> None:
    """Save the files that were collected in `root`. Call it before serving any page that names them."""
    release, is_new = Release.objects.update_or_create(fingerprint=root.name, defaults={"started_at": now})
    if is_new:
        StaticFile.objects.bulk_create(
            StaticFile(release=release, name=path.relative_to(root).as_posix(), content=path.read_bytes())
            for path in root.rglob("*")
            if path.is_file() and not _is_compressed_copy(path)
        )
    others = Release.objects.exclude(pk=release.pk).order_by("-started_at").values_list("pk", flat=True)
    Release.objects.filter(pk__in=list(others[RELEASES_KEPT - 1 :])).delete()


def _is_compressed_copy(path: Path) -> bool:
    return path.suffix in {".gz", ".br", ".zstd"} and path.with_suffix("").is_file()


@require_safe
@gzip_page
def serve(request: HttpRequest, release: str, name: str) -> HttpResponse:
    """Only a file that this process lacks gets this far: `static.serving` answers for its own."""
    file = StaticFile.objects.filter(release=release, name=name).first()
    if file is None:
        return HttpResponseNotFound("No such file.", content_type="text/plain")
    response = HttpResponse(bytes(file.content), content_type=_MEDIA_TYPES.get_type(name))
    # Middleware may add the visitor's session cookie, so no shared cache may keep the answer.
    patch_cache_control(response, private=True, max_age=_YEAR, immutable=True)
    return response
