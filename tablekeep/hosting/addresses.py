"""The names by which browsers reach a server that listens on a given address."""

import socket

import psutil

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


def _network_addresses(family: socket.AddressFamily) -> list[str]:
    cards = psutil.net_if_addrs()
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        entry.address
        for name in sorted(cards, key=lambda name: (name in down, name.lower().startswith(VIRTUAL_CARDS)))
        for entry in cards[name]
        if entry.family == family and not entry.address.startswith(NOT_FOR_BROWSERS)
    ]
