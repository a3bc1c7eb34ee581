"""How players prove who they are."""

from typing import Any

import environ

from . import environment

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# The cookie is all that ties a guest to their games.
SESSION_COOKIE_AGE = 365 * 24 * 3600

# Names that no player may take or imitate: those of the bots, and the site's own.
RESERVED_NAMES = [
    *("Pip", "Moss", "Dot", "Fern", "Juno", "Otto", "Wren", "Kit", "Nova", "Rook", "Vex", "Zap"),
    *("Slap", "Referee", "System", "Support"),
    *("Deleted player", "Kustutatud mängija"),
]

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm", "login": "accounts.forms.LoginForm"}
# A guest is signed in, yet needs both forms. accounts.entrance sends everyone else on.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Slap: "
ACCOUNT_MAX_EMAIL_ADDRESSES = 2
# An e-mail address can reset the password, so a browser left signed in must not be enough to add one.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A school shares one address, so the tight limits are those on a single name or user.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "guest": "120/m/ip,600/h/ip",
    "table": "120/m/ip,600/h/ip",
    "login": "300/m/ip",
    "login_failed": "120/m/ip,10/5m/key",
    "rename": "20/m/user",
    "preferences": "120/m/user",
    "export": "10/h/user",
    "report": "10/h/user,60/h/ip",
    "reset_password": "60/m/ip,3/m/key",
    "reset_password_from_key": "120/m/ip",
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
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"]
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"]
EMAIL_PORT = _mail["EMAIL_PORT"] or {"smtp+tls": 587, "smtp+ssl": 465}.get(_mail_url.split(":")[0], 25)
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", "slap@localhost")
