"""Answers with JSON that is already gzipped."""

import gzip

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from games.models import Replay


def gzipped_json(request: HttpRequest, gzipped: bytes) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(gzipped, "application/json", headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(gzipped), "application/json")
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def replay_file(request: HttpRequest, replay: Replay) -> HttpResponse:
    response = gzipped_json(request, bytes(replay.gzipped))
    response["Content-Disposition"] = f'attachment; filename="slap-{replay.match_id}.json"'
    return response
