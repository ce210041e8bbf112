"""A GM views a campaign as a player at `/as/<the player's uid>/c/…`. Being in the address, it lasts for one tab."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import get_script_prefix, set_script_prefix

_PREFIX = re.compile(r"/as/(?P<uid>[a-z0-9]+)(?=/)")


def split(address: str) -> tuple[str, str]:
    """The uid of the member whom the address views as, if any, and the ordinary address."""
    found = _PREFIX.match(address)
    return (found["uid"], address[found.end() :]) if found else ("", address)


def viewed_as(uid: str, address: str) -> str:
    return f"/as/{uid}{address}"


@contextmanager
def links_viewed_as(uid: str) -> Iterator[None]:
    """Every address that is reversed inside the block keeps to that member's view."""
    before = get_script_prefix()
    set_script_prefix(viewed_as(uid, "/"))
    try:
        yield
    finally:
        set_script_prefix(before)
