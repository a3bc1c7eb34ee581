"""The addresses at which players report one another."""

from django.urls import path

from games.views import reports

urlpatterns = [
    path("matches/<slug:match_id>/report/", reports.report, name="report"),
]
