"""How players prove who they are."""

from typing import Any

import environ

from . import environment

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "accounts.former_names.Backend",
]
PASSWORD_HASHERS = ["accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
# The cookie is all that ties a guest to their games.
SESSION_COOKIE_AGE = 365 * 24 * 3600

# Names that no player may take or imitate: those of the bots, and the site's own.
RESERVED_NAMES = [
    *("Pip", "Moss", "Dot", "Fern", "Juno", "Otto", "Wren", "Kit", "Nova", "Rook", "Vex", "Zap"),
    *("Slap", "Referee", "System", "Support"),
    *("Deleted player", "Kustutatud mängija"),
]

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
# A guest is signed in, yet needs both forms. accounts.sign_in sends everyone else on.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
# accounts.addresses does the confirming, because allauth lets an unconfirmed address reset a password.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.addresses.ResetTokens"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# An e-mail address can reset the password, so a browser left signed in must not be enough to add one.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A school shares one address, so the tight limits are those on a single name or user.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "guest": "120/m/ip,600/h/ip",
    "table": "120/m/ip,600/h/ip",
    "run": "30/m/user,1200/m/ip",
    "friend": "20/m/user,100/h/user,2400/h/ip",
    "challenge": "12/m/user,120/h/user,3600/h/ip",
    "room": "10/h/user",
    "tournament": "20/h/user",
    "tournament_act": "120/m/user",
    "login": "300/m/ip",
    "login_failed": "120/m/ip,10/5m/key",
    "rename": "20/m/user",
    "preferences": "120/m/user",
    "token": "60/h/user",
    "test_mail": "10/h/user",
    "export": "10/h/user",
    "report": "10/h/user,60/h/ip",
    "confirmation": "5/h/user,600/h/ip",
    "reset_password": "60/m/ip,3/m/key",
    "reset_password_from_key": "120/m/ip",
}

MFA_FORMS = {
    "authenticate": "accounts.forms.SecondStepForm",
    "activate_totp": "accounts.forms.ActivateTOTPForm",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Slap"
# One step either way, for a phone whose clock is a little off.
MFA_TOTP_TOLERANCE = 1
# Nobody signs in by e-mail address, so an unverified one keeps no owner out.
MFA_ALLOW_UNVERIFIED_EMAIL = True

_mail_url = environment.url(
    "EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@mail.example.org:587"
)
_mail: dict[str, Any] = environ.Env.email_url_config(_mail_url or "consolemail://")
EMAIL_BACKEND = "accounts.smtp.EmailBackend" if _mail_url else _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"]
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"]
EMAIL_PORT = _mail["EMAIL_PORT"] or {"smtp+tls": 587, "smtp+ssl": 465}.get(_mail_url.split(":")[0], 25)
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10  # seconds of silence
EMAIL_DEADLINE = 20  # seconds for one message
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", "slap@localhost")
