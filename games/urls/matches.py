"""The addresses of matches."""

from django.urls import path

from games.views import matches

urlpatterns = [
    path("watch/", matches.watch, name="watch"),
    path("matches/", matches.listing, name="matches"),
    path("matches/<slug:match_id>/", matches.page, name="match"),
    path("matches/<slug:match_id>/replay.json", matches.replay, name="replay"),
]
