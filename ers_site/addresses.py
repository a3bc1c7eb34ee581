"""The addresses at which this machine can be reached."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

WILDCARDS = ("0.0.0.0", "::")
# Adapters of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
)


def bracketed(host: str) -> str:
    """The host as a URL spells it."""
    return f"[{host}]" if ":" in host else host


def http_url(host: str, port: int) -> str:
    return f"http://{bracketed(host)}:{port}"


def lan_address() -> str:
    """This machine's IPv4 address on the local network, or "". Finding it sends no packet."""
    return likeliest(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def likeliest(adapters: Iterable[tuple[str, str]]) -> str:
    """Of (adapter name, IPv4 address) pairs, the address that most looks like a home network's, or ""."""
    ranked = [
        (name.lower().startswith(_VIRTUAL), not address.startswith("192.168."), not ip.is_private, address)
        for name, address in adapters
        if not ((ip := IPv4Address(address)).is_loopback or ip.is_link_local)
    ]
    return min(ranked)[-1] if ranked else ""
