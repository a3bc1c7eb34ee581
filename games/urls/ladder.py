"""The addresses of ranked play."""

from django.urls import path

from games.views import leaderboard, players, queue

urlpatterns = [
    path("queue/", queue.page, name="queue"),
    path("leaderboard/", leaderboard.page, name="leaderboard"),
    path("players/<str:name>/", players.page, name="player"),
]
