"""Nothing here connects to anything: names are looked up in a dictionary, and making a socket fails the test."""

import socket

import pytest
from django.urls import reverse

from rules.refusal import Refusal
from tablekeep.models import Webhook
from tablekeep.webhooks.addresses import destination_of
from tablekeep.webhooks.sending import send
from tests.support.cast import client_of

URL = "https://chat.example/api/webhooks/1/token"
PUBLIC = "93.184.216.34"
PRIVATE = """
    127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.9 169.254.7.7 100.64.0.9 192.0.0.99 198.18.0.9 224.0.0.9
    240.0.0.9 255.255.255.255 ::1 :: fe80::9%2 fd00::9 fec0::9 ff0e::9 ::ffff:127.0.0.1 ::10.1.2.3 64:ff9b::a01:203
    2002:a01:203::1 2001:0:5db8:d822::1
"""


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known = {"chat.example": [PUBLIC]}

    def look_up(host, port, **_):
        if host not in known:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port)) for address in known[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for maker in ("socket", "create_connection"):
        monkeypatch.setattr(socket, maker, lambda *_, **__: pytest.fail("A socket was opened"))
    return known


@pytest.mark.parametrize("address", PRIVATE.split())
def test_a_private_address_is_refused_even_beside_a_public_one(names, address):
    names["chat.example"].append(address)
    outcome = send(URL, "Hello")
    assert ("private network" in outcome.problem, outcome.may_pass) == (True, False)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_a_public_address_is_taken(names, address):
    names["chat.example"] = [address]
    destination = destination_of(f"{URL}?thread_id=7")
    assert (destination.addresses, destination.path) == ((address,), "/api/webhooks/1/token?thread_id=7&wait=true")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://chat.example/hook", "https://"),
        ("ftp://chat.example/hook", "whole address"),
        ("chat.example/hook", "whole address"),
        ("https://[chat.example/hook", "whole address"),
        ("https://chat.example:99999/hook", "whole address"),
        ("https://chat.example/hook\r\nHost: other", "whole address"),
        ("https://me:pw@chat.example/hook", "name or password"),
        ("https://unknown.example/hook", "could not be found"),
        ("https://discord.com/channels/1/2", "not a webhook"),
    ],
)
def test_a_bad_address_says_what_is_wrong(url, reason):
    with pytest.raises(Refusal, match=reason):
        destination_of(url)


def test_a_private_address_is_saved_only_if_the_site_allows_it(names, gm, settings):
    names["chat.example"] = ["192.168.1.9"]
    browser, address = client_of(gm, htmx=True), reverse("webhook_save", args=[gm.campaign.slug])
    refused = browser.post(address, {"url": URL})
    assert (refused.status_code, "private network" in refused.text, Webhook.objects.count()) == (422, True, 0)
    settings.PRIVATE_WEBHOOKS = True
    browser.post(address, {"url": URL})
    assert Webhook.objects.get().url == URL


def test_the_connection_goes_to_the_address_that_was_checked(names, monkeypatch):
    asked = []

    def decline(address, _):
        asked.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", decline)
    assert send(URL, "Hello").may_pass
    assert asked == [(PUBLIC, 443)]
