"""The game's addresses, gathered from one module for each part of the site."""

from games.urls import ladder, learning, matches, play, reports

urlpatterns = [
    *play.urlpatterns,
    *learning.urlpatterns,
    *ladder.urlpatterns,
    *matches.urlpatterns,
    *reports.urlpatterns,
]
