"""The game's pages."""

from django.urls import path

from games.views import (
    leaderboard,
    learning,
    matches,
    players,
    previews,
    queue,
    replays,
    reports,
    tables,
)

urlpatterns = [
    path("play/bot/", tables.play_bot, name="play-bot"),
    path("tables/new/", tables.create_table, name="create-table"),
    path("join/", tables.join, name="join"),
    path("t/<str:code>/", tables.table, name="table"),
    path("t/<str:code>/screen/", tables.table, {"as_screen": True}, name="table-screen"),
    path("t/<str:code>/qr.svg", tables.qr_code, name="table-qr"),
    path("preview.png", previews.site, name="preview"),
    path("tables/preview.png", previews.table, name="table-preview"),
    path("rules/", learning.rules, name="rules"),
    path("tutorial/", learning.show_tutorial, name="tutorial"),
    path("queue/", queue.page, name="queue"),
    path("leaderboard/", leaderboard.page, name="leaderboard"),
    path("players/<str:name>/", players.page, name="player"),
    path("players/<str:name>/figures.html", players.figures, name="player-figures"),
    path("players/<str:name>/history.html", players.history, name="player-history"),
    path("watch/", matches.watch, name="watch"),
    path("matches/", matches.listing, name="matches"),
    path("matches/open/", replays.open_file, name="open_replay"),
    path("matches/<slug:match_id>/", matches.page, name="match"),
    path("matches/<slug:match_id>/replay.json", replays.download, name="replay"),
    path("matches/<slug:match_id>/show.json", replays.show, name="show"),
    path("matches/<slug:match_id>/preview.png", previews.match, name="match-preview"),
    path("matches/<slug:match_id>/report/", reports.report, name="report"),
]
