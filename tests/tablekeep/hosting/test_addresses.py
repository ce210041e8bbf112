import socket
from types import SimpleNamespace

import psutil

from tablekeep.hosting import addresses


def test_the_rooms_network_comes_before_containers_tunnels_and_unplugged_cards(monkeypatch):
    cards = {"lo": "127.0.0.1", "eth0": "192.0.2.1", "docker0": "192.0.2.2", "usb0": "169.254.0.3", "wifi": "192.0.2.7"}
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards})
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    shown = ["192.0.2.7", "192.0.2.2", "192.0.2.1", "127.0.0.1"]
    assert addresses.hosts_to_show("0.0.0.0") == shown
    assert addresses.hosts_to_allow("0.0.0.0") == [*shown, "den", "den.local"]
    assert addresses.hosts_to_allow("127.0.0.1") == ["127.0.0.1"]
