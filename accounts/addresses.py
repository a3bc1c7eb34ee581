"""Where a request comes from."""

from ipaddress import ip_address, ip_network

from allauth.account.adapter import get_adapter
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The address that limits go by. Only what our own proxies added to X-Forwarded-For is believed."""
    address = ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    # One subscriber has a whole /64.
    return str(getattr(address, "ipv4_mapped", None) or ip_network((address, 64), strict=False))
