"""The addresses under /accounts/."""

from allauth.account import views as allauth
from allauth.mfa.base import views as mfa
from allauth.mfa.totp.views import activate_totp
from django.urls import include, path

from accounts import views
from accounts.entrance import SignupView, for_newcomers, not_for_guests

urlpatterns = [
    path("", views.account, name="account"),
    path("guest/", views.become_guest, name="become-guest"),
    path("name/", views.rename, name="rename"),
    path("preferences/", views.save_preferences, name="preferences"),
    path("export/", views.download, name="account-export"),
    path("delete/", views.delete, name="account-delete"),
    # These shadow allauth's own routes, which lend them their names.
    path("signup/", for_newcomers(SignupView.as_view())),
    path("login/", for_newcomers(allauth.login)),
    path("email/", not_for_guests(allauth.email)),
    path("password/set/", not_for_guests(allauth.password_set)),
    path("password/change/", not_for_guests(allauth.password_change)),
    path("reauthenticate/", not_for_guests(allauth.reauthenticate)),
    path("2fa/", not_for_guests(mfa.index)),
    path("2fa/totp/activate/", not_for_guests(activate_totp)),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
]
