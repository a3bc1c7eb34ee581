"""The addresses under /tournaments/."""

from django.urls import path, re_path

from tournaments.views import acts, pages

_ACTS = "start|pause|resume|extend|end|again|rename|remove|decide"

urlpatterns = [
    path("", pages.listing, name="tournaments"),
    path("new/", pages.create, name="create-tournament"),
    path("<slug:tournament_id>/", pages.page, name="tournament"),
    path("<slug:tournament_id>/screen/", pages.screen, name="tournament-screen"),
    path("<slug:tournament_id>/games/", pages.games, name="tournament-games"),
    path("<slug:tournament_id>/results.csv", pages.results, name="tournament-results"),
    path("<slug:tournament_id>/report/", pages.report, name="report-tournament"),
    path("<slug:tournament_id>/join/", acts.join, name="join-tournament"),
    path("<slug:tournament_id>/leave/", acts.leave, name="leave-tournament"),
    re_path(rf"^(?P<tournament_id>[A-Za-z0-9]+)/(?P<how>{_ACTS})/$", acts.manage, name="manage-tournament"),
]
