"""The addresses of friends, challenges and rooms."""

from django.urls import path, re_path

from social.views import challenges, friends, rooms

urlpatterns = [
    path("friends/", friends.page, name="friends"),
    path("friends/lists.html", friends.full_lists, name="friends-lists"),
    path("friends/brief.html", friends.brief_lists, name="friends-brief"),
    path("friends/ask/", friends.ask, name="ask-friend"),
    re_path(r"^friends/(?P<how>part|block|unblock)/$", friends.change_tie, name="change-tie"),
    path("friends/choices/", friends.save_choices, name="social-choices"),
    path("friends/invitation/", friends.new_invitation, name="new-invitation"),
    path("invite/<slug:token>/", friends.invitation, name="invitation"),
    path("invite/<slug:token>/accept/", friends.accept_invitation, name="accept-invitation"),
    path("players/<str:name>/ties.html", friends.ties, name="player-ties"),
    path("players/<str:name>/challenge/", challenges.options, name="challenge-options"),
    path("matches/<slug:match_id>/people/", friends.after_match, name="match-people"),
    path("matches/<slug:match_id>/rematch/", challenges.rematch, name="rematch"),
    path("challenges/", challenges.send, name="challenge"),
    path("challenges/cards.html", challenges.cards, name="challenge-cards"),
    path("challenges/<int:number>/accept/", challenges.accept, name="accept-challenge"),
    path("challenges/<int:number>/cancel/", challenges.cancel, name="cancel-challenge"),
    path("rooms/new/", rooms.create, name="create-room"),
    path("r/<str:slug>/", rooms.page, name="room"),
    path("r/<str:slug>/games.html", rooms.games, name="room-games"),
    re_path(r"^r/(?P<slug>[^/]+)/(?P<how>lock|unlock|reset|delete)/$", rooms.manage, name="manage-room"),
]
