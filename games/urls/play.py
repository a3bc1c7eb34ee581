"""The addresses that lead to a table."""

from django.urls import path

from games.views import home, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("play/bot/", tables.play_bot, name="play-bot"),
    path("tables/new/", tables.create_table, name="create-table"),
    path("join/", tables.join, name="join"),
    path("t/<str:code>/", tables.table, name="table"),
    path("t/<str:code>/qr.svg", tables.qr_code, name="table-qr"),
]
