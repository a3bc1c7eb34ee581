"""The one reading of REDIS_URL, which the store, the cache and Celery all connect by."""

import ssl
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, unquote, urlsplit

T = TypeVar("T")

_TIMEOUT = 3.0  # seconds, like all times here
_LONGEST_UNCHECKED = 2.0
_SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_VERIFYING = {"required": True, "optional": True, "none": False}
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile", "ssl_password")


@dataclass(frozen=True)
class RedisAddress:
    host: str
    port: int
    db: int
    username: str
    password: str = field(repr=False)
    client_name: str
    socket_timeout: float
    socket_connect_timeout: float
    socket_keepalive: bool
    health_check_interval: float
    tls: dict[str, Any] | None = field(repr=False)  # under redis-py's names

    @property
    def bare_url(self) -> str:
        """With no options and no sign of TLS, which each library would read in its own way."""
        user = f"{quote(self.username, safe='')}:{quote(self.password, safe='')}@"
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"redis://{user if self.username or self.password else ''}{host}:{self.port}/{self.db}"

    @property
    def socket_options(self) -> dict[str, Any]:
        """Under the names that redis-py and kombu share."""
        return {
            "client_name": self.client_name,
            "socket_timeout": self.socket_timeout,
            "socket_connect_timeout": self.socket_connect_timeout,
            "socket_keepalive": self.socket_keepalive,
            "health_check_interval": self.health_check_interval,
        }

    def ssl_context(self) -> ssl.SSLContext | None:
        """What redis-py makes of `tls`. Raises OSError if a file that it names is of no use."""
        if self.tls is None:
            return None
        context = ssl.create_default_context()
        context.check_hostname = self.tls["ssl_check_hostname"]
        context.verify_mode = self.tls["ssl_cert_reqs"]
        authorities = self.tls.get("ssl_ca_certs"), self.tls.get("ssl_ca_path")
        if any(authorities):
            context.load_verify_locations(*authorities)
        if own := self.tls.get("ssl_certfile"):
            context.load_cert_chain(own, self.tls.get("ssl_keyfile"), self.tls.get("ssl_password", ""))
        return context


def read_redis_url(url: str) -> RedisAddress:
    """Raises ValueError, with words that follow the variable's name and never hold a password."""
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    # A client would take any other path for database 0, which may be another site's.
    db = options.pop("db", parts.path.removeprefix("/") or "0")
    if not (db.isascii() and db.isdecimal()):
        raise ValueError("must end in a database's number, such as redis://localhost:6379/0.")
    address = RedisAddress(
        host=unquote(parts.hostname or "localhost"),
        port=parts.port or 6379,
        db=int(db),
        username=options.pop("username", unquote(parts.username or "")),
        password=options.pop("password", unquote(parts.password or "")),
        client_name=options.pop("client_name", "slap"),
        # The worker asks Redis to wait for a task for a second at a time.
        socket_timeout=_seconds(options, "socket_timeout", _TIMEOUT, lowest=2),
        socket_connect_timeout=_seconds(options, "socket_connect_timeout", _TIMEOUT, lowest=1),
        socket_keepalive=_choice(options, "socket_keepalive", _SWITCH, "true"),
        # The worker finds a silent connection by this check, so it cannot be made rarer or turned off.
        health_check_interval=min(
            _seconds(options, "health_check_interval", 0, lowest=0) or _LONGEST_UNCHECKED, _LONGEST_UNCHECKED
        ),
        tls=_tls(options) if parts.scheme == "rediss" else None,
    )
    for name in options:
        is_for_tls = name.startswith("ssl_") and address.tls is None
        raise _wrong(f"{name} needs rediss://" if is_for_tls else f"{name} is unknown to the site")
    return address


def _tls(options: dict[str, str]) -> dict[str, Any]:
    # Celery's documentation spells the choices CERT_REQUIRED and so on.
    options["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    verifies = _choice(options, "ssl_cert_reqs", _VERIFYING, "required")
    return {
        "ssl_cert_reqs": ssl.CERT_REQUIRED if verifies else ssl.CERT_NONE,
        "ssl_check_hostname": _choice(options, "ssl_check_hostname", _SWITCH, "true") and verifies,
        **{name: options.pop(name) for name in _TLS_OPTIONS if name in options},
    }


def _seconds(options: dict[str, str], name: str, default: float, *, lowest: int) -> float:
    text = options.pop(name, str(default))
    if not (text.replace(".", "", 1).isdecimal() and lowest <= float(text) <= 3600):
        raise _wrong(f"{name} must be from {lowest} to 3600 seconds")
    return float(text)


def _choice(options: dict[str, str], name: str, choices: dict[str, T], default: str) -> T:
    text = options.pop(name, default).lower()
    if text not in choices:
        raise _wrong(f"{name} must be one of {', '.join(choices)}")
    return choices[text]


def _wrong(why: str) -> ValueError:
    return ValueError(f"cannot be used, since an option after its ? is wrong: {why}.")
