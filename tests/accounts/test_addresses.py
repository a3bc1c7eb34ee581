import pytest

from accounts.addresses import client_address


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "127.0.0.9", "127.0.0.1"),
        (1, "127.0.0.8, 127.0.0.9", "127.0.0.9"),
        (2, "127.0.0.8, 127.0.0.9", "127.0.0.8"),
        (1, "unknown", "127.0.0.1"),
        (2, "127.0.0.9", "127.0.0.1"),
    ],
)
def test_an_address_is_what_our_proxies_say_or_else_the_peers(rf, settings, proxies, header, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": header})) == address
