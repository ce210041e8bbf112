"""Addresses that are sent to other people."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in THIS_COMPUTER


def public_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    as_asked = request.build_absolute_uri(path)
    # A GM who serves the room from a laptop may be using it as localhost, which is no address for a phone.
    return settings.ROOM_URL + path if settings.ROOM_URL and is_local(as_asked) else as_asked


def site_url(request: HttpRequest) -> str:
    """With no slash at its end."""
    return public_url(request, "/").rstrip("/")
