"""The game's pages."""

from django.urls import path

from games.views import home, matches, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("queue/", home.queue, name="queue"),
    path("play/bot/", tables.play_bot, name="play-bot"),
    path("tables/new/", tables.create_table, name="create-table"),
    path("join/", tables.join, name="join"),
    path("t/<str:code>/", tables.table, name="table"),
    path("t/<str:code>/qr.svg", tables.qr_code, name="table-qr"),
    path("watch/", matches.watch, name="watch"),
    path("matches/", matches.listing, name="matches"),
    path("matches/<slug:match_id>/", matches.page, name="match"),
    path("matches/<slug:match_id>/replay.json", matches.replay, name="replay"),
]
