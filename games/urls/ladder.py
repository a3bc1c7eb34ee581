"""The addresses of ranked play."""

from django.urls import path

from games.views import queue

urlpatterns = [
    path("queue/", queue.page, name="queue"),
]
