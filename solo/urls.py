"""The pages for playing alone."""

from django.urls import path

from solo import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("survival/", views.survival, name="survival"),
    path("drill/", views.drill, name="drill"),
    path("runs/<slug:run_id>/", views.run_page, name="run"),
    path("runs/<slug:run_id>/result/", views.result_panel, name="run-result"),
    path("runs/<slug:run_id>/show.json", views.replay, name="run-show"),
    path("runs/<slug:run_id>/race/", views.race, name="race"),
    path("bots/", views.bots, name="bots"),
    path("matches/<slug:match_id>/stars/", views.after_bot_duel, name="stars"),
]
