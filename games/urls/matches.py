"""The addresses of matches."""

from django.urls import path

from games.views import matches, replays

urlpatterns = [
    path("watch/", matches.watch, name="watch"),
    path("matches/", matches.listing, name="matches"),
    path("matches/open/", replays.open_file, name="open_replay"),
    path("matches/<slug:match_id>/", matches.page, name="match"),
    path("matches/<slug:match_id>/replay.json", replays.download, name="replay"),
    path("matches/<slug:match_id>/show.json", replays.show, name="show"),
]
