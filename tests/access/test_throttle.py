import pytest
from django.core.cache import cache

from accounts.models import User

from .routes import PASSWORD


@pytest.mark.parametrize("proxies", [0, 1])
def test_a_forged_forwarded_for_does_not_evade_the_sign_in_throttle(db, client, settings, proxies):
    cache.clear()
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "3/m/ip,10/5m/key"}
    User.objects.create_user("Pia", password=PASSWORD)

    def signs_in(name, caller, claimed):
        # A proxy adds the address that it saw after whatever the caller sent.
        forwarded, peer = (f"{claimed}, {caller}", "127.0.0.1") if proxies else (claimed, caller)
        form = {"login": name, "password": PASSWORD}
        client.post("/accounts/login/", form, HTTP_X_FORWARDED_FOR=forwarded, REMOTE_ADDR=peer)
        return "_auth_user_id" in client.session

    for number in range(3):
        assert not signs_in(f"Nobody{number}", "198.51.100.1", claimed=f"192.0.2.{number}")
    assert not signs_in("Pia", "198.51.100.1", claimed="192.0.2.99")
    # Nor can the guesser lock out an address by naming it.
    assert signs_in("Pia", "192.0.2.1", claimed="198.51.100.1")
