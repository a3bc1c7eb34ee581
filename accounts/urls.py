"""The addresses under /accounts/."""

from allauth.account import views as allauth
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import address_views, admission, first_run, notices, sign_in, token_views, views
from accounts.sign_in import for_newcomers, not_for_guests, only_with_totp, only_without_totp

# Only the password proves again who is at the keyboard.
ask_for_password = RedirectView.as_view(pattern_name="account_reauthenticate", query_string=True)

urlpatterns = [
    path("", views.account, name="account"),
    path("guest/", views.become_guest, name="become-guest"),
    path("guest/games/", views.bring_games, name="bring-games"),
    path("name/", views.rename, name="rename"),
    path("preferences/", views.save_preferences, name="preferences"),
    path("notices/", notices.page, name="notices"),
    path("notices/read/", notices.mark_read, name="read-notices"),
    path("export/", views.download, name="account-export"),
    path("delete/", views.delete, name="account-delete"),
    path("tokens/", not_for_guests(token_views.page), name="tokens"),
    path("invitation/<slug:key>/", admission.invitation, name="site-invitation"),
    path("setup/<str:key>/", first_run.page, name="first-run"),
    # These shadow allauth's own routes, which lend them their names.
    path("signup/", for_newcomers(sign_in.SignupView.as_view())),
    path("login/", for_newcomers(allauth.login)),
    path("email/", not_for_guests(address_views.manage)),
    path("confirm-email/", RedirectView.as_view(pattern_name="account_email")),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", address_views.confirm),
    path("password/set/", not_for_guests(allauth.password_set)),
    path("password/change/", not_for_guests(allauth.password_change)),
    path("password/reset/", sign_in.ResetView.as_view()),
    path("password/reset/done/", sign_in.reset_requested),
    path("password/reset/key/done/", RedirectView.as_view(pattern_name="account_login")),
    re_path(r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", sign_in.NewPasswordView.as_view()),
    path("reauthenticate/", not_for_guests(allauth.reauthenticate)),
    path("reauthenticate/code/", ask_for_password),
    path("reauthenticate/code/confirm/", ask_for_password),
    path("2fa/", not_for_guests(mfa.index)),
    path("2fa/authenticate/", sign_in.second_step),
    path("2fa/reauthenticate/", ask_for_password),
    path("2fa/totp/activate/", only_without_totp(totp.activate_totp)),
    path("2fa/totp/deactivate/", only_with_totp(totp.deactivate_totp)),
    path("2fa/recovery-codes/", only_with_totp(recovery.view_recovery_codes)),
    path("2fa/recovery-codes/generate/", only_with_totp(recovery.generate_recovery_codes)),
    path("2fa/recovery-codes/download/", only_with_totp(recovery.download_recovery_codes)),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
]
