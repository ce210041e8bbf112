"""Where a webhook may point. Any GM can set one, so it must not reach into the server's own network."""

import re
import socket
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings

from rules.refusal import Refusal

PORTS = {"https": 443, "http": 80}
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # which older Pythons take for public


class Unresolved(Refusal):
    """The host's name did not resolve. Unlike the other refusals, this may be temporary."""


@dataclass(frozen=True)
class Destination:
    secure: bool
    host: str
    port: int
    addresses: tuple[str, ...]  # checked, and the only ones to connect to
    path: str = field(repr=False)


def destination_of(url: str) -> Destination:
    scheme, host, port, path = _parts(url)
    addresses = _resolve(host, port)
    if not settings.PRIVATE_WEBHOOKS:
        if not all(is_public(ip_address(each)) for each in addresses):
            raise Refusal("That address is on a private network, which this site does not post to.", field="url")
        if scheme != "https":
            raise Refusal("The address must begin with https://.", field="url")
    return Destination(scheme == "https", host, port, addresses, path)


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in PROTOCOL_ASSIGNMENTS
    if address in NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    return address in GLOBAL_UNICAST and address.is_global and not (address.sixtofour or address.teredo)


def _parts(url: str) -> tuple[str, str, int, str]:
    malformed = Refusal("Paste the whole address, such as https://discord.com/api/webhooks/…", field="url")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise malformed from None
    if parts.scheme not in PORTS or not parts.hostname or not re.fullmatch(r"[!-~]+", url):
        raise malformed
    if "@" in parts.netloc:
        raise Refusal("The address cannot hold a name or password before its host.", field="url")
    if re.fullmatch(r"(\w+\.)?discord(app)?\.com|discord\.gg", parts.hostname) and "/webhooks/" not in parts.path:
        raise Refusal("That is a link to Discord, but not a webhook. Use “Copy Webhook URL” there.", field="url")
    # Without `wait`, Discord answers before it has saved a message, and does not say if that fails.
    query = urlencode(dict(parse_qsl(parts.query, keep_blank_values=True)) | {"wait": "true"})
    return parts.scheme, parts.hostname, port or PORTS[parts.scheme], f"{parts.path or '/'}?{query}"


def _resolve(host: str, port: int) -> tuple[str, ...]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Unresolved("The address’s host could not be found.", field="url") from None
    return tuple(dict.fromkeys(str(address[0]) for *_, address in found))
