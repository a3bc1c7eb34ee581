"""The addresses under /accounts/."""

from allauth.account import views as allauth
from django.urls import include, path

from accounts import views
from accounts.entrance import SignupView, for_newcomers, not_for_guests

urlpatterns = [
    path("", views.account, name="account"),
    path("guest/", views.become_guest, name="become-guest"),
    path("name/", views.rename, name="rename"),
    # These shadow allauth's own routes, which lend them their names.
    path("signup/", for_newcomers(SignupView.as_view())),
    path("login/", for_newcomers(allauth.login)),
    path("email/", not_for_guests(allauth.email)),
    path("password/set/", not_for_guests(allauth.password_set)),
    path("password/change/", not_for_guests(allauth.password_change)),
    path("", include("allauth.account.urls")),
]
