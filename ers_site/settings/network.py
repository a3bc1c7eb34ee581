"""How browsers reach the site."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from ers_site import addresses

from . import environment

HOST = environment.text("HOST", "127.0.0.1").strip("[]")
PORT = environment.number("PORT", 8000, 1, 65535)

_stated_url = (
    environment.url("ERS_PUBLIC_URL", ("http", "https"), "https://slap.example.org").rstrip("/").lower()
)
_stated = urlsplit(_stated_url)
if _stated_url and (not _stated.hostname or _stated_url != f"{_stated.scheme}://{_stated.netloc}"):
    raise ImproperlyConfigured(
        "ERS_PUBLIC_URL must be a host with no path, such as https://slap.example.org."
    )

_lan = addresses.lan_address() if HOST in addresses.WILDCARDS and not _stated_url else ""
# The address to give to other people, without a final slash; "" when only a request can tell.
PUBLIC_URL = addresses.http_url(_lan, PORT) if _lan else _stated_url

_names = [name.strip() for name in environment.text("ERS_ALLOWED_HOSTS").split(",") if name.strip()]
for _name in _names:
    if "/" in _name or ":" in _name.rpartition("]")[2]:
        raise ImproperlyConfigured(
            "ERS_ALLOWED_HOSTS takes names with no scheme or port, such as slap.example.org."
        )
if _stated.hostname:
    _names.append(addresses.bracketed(_stated.hostname))
if HOST in addresses.WILDCARDS and not _names:
    # A home network knows a machine by names and addresses that it cannot list.
    _names.append("*")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", addresses.bracketed(HOST), *_names]
CSRF_TRUSTED_ORIGINS = [_stated_url] if _stated_url else []

_https = _stated.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]  # asked from behind the proxy
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _https else 0
# Browsers ignore this header over plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("ERS_TRUSTED_PROXIES", 0, 0, 10)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if ALLAUTH_TRUSTED_PROXY_COUNT else None

METRICS_HOST = environment.text("ERS_METRICS_HOST", "127.0.0.1")
METRICS_PORT = environment.number("ERS_METRICS_PORT", 0, 0, 65535)  # 0 serves none

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}
