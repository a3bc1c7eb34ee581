"""The addresses that teach the game."""

from django.urls import path

from games.views import learning

urlpatterns = [
    path("rules/", learning.rules, name="rules"),
    path("tutorial/", learning.show_tutorial, name="tutorial"),
    path("drill/", learning.show_drill, name="drill"),
]
