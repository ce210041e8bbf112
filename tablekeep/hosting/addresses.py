"""The names by which browsers reach a server that listens on a given address."""

import socket
from contextlib import suppress

import psutil
from django.conf import settings

LAST_SERVED = "last-address"  # a file in the data folder
EVERY_INTERFACE = ("0.0.0.0", "::")
NOT_FOR_BROWSERS = ("127.", "::1", "169.254.", "fe80:")  # Loopback and link-local.
# Containers, virtual machines and tunnels have network cards too, but no phone in the room is on them.
VIRTUAL_CARDS = ("br-", "bridge", "docker", "podman", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def hosts_to_show(host: str) -> list[str]:
    """The best one to give to players comes first."""
    if host == "0.0.0.0":
        return [*_network_addresses(socket.AF_INET), "127.0.0.1"]
    if host == "::":
        return [f"[{address}]" for address in (*_network_addresses(socket.AF_INET6), "::1")]
    return [f"[{host}]" if ":" in host else host]


def hosts_to_allow(host: str) -> list[str]:
    machine = socket.gethostname()
    return hosts_to_show(host) + ([machine, f"{machine}.local"] if host in EVERY_INTERFACE else [])


def note_served(address: str) -> None:
    """For commands that print links, which run in another process."""
    with suppress(OSError):  # A site on a full disk can still be read.
        (settings.DATA_DIR / LAST_SERVED).write_text(address)


def last_served() -> str:
    path = settings.DATA_DIR / LAST_SERVED
    return (path.is_file() and path.read_text()) or "http://127.0.0.1:8000"


def _network_addresses(family: socket.AddressFamily) -> list[str]:
    cards = psutil.net_if_addrs()
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        entry.address
        for name in sorted(cards, key=lambda name: (name in down, name.lower().startswith(VIRTUAL_CARDS)))
        for entry in cards[name]
        if entry.family == family and not entry.address.startswith(NOT_FOR_BROWSERS)
    ]
