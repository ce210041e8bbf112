"""Walks every route as every kind of person."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access.routes import OUTSIDER, PEOPLE, SIGNED_OUT
from tests.cast import client_of, make_character
from tests.programs import Program

ROUTES = [
    route
    for path in sorted(Path(__file__).parent.glob("*_routes.py"))
    for route in import_module(f"tests.access.{path.stem}").ROUTES
]


def served(patterns=None, prefix=""):
    """Each route's name, with its whole pattern."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from served(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern)


PATTERNS = dict(served())


def test_every_route_has_a_name_of_its_own_and_stated_access():
    assert sorted(str(name) for name, _ in served()) == sorted({route.name for route in ROUTES})


@pytest.fixture
def cast(campaign, gm, player, other_player, spectator, outsider):
    people = {"gm": gm, "owner": player, "other_player": other_player, "spectator": spectator, "outsider": outsider}
    return SimpleNamespace(campaign=campaign, character=make_character(player), **people)


def client_for(route, member):
    if PATTERNS[route.name].startswith("api/"):
        return Program(member)
    return client_of(member) if member else Client()


def what_happens(route, person, cast, address, data):
    client = client_for(route, None if person == SIGNED_OUT else getattr(cast, person))
    with transaction.atomic():
        response = getattr(client, route.method.lower())(address, data)
        transaction.set_rollback(True)
    if response.status_code == 302 and response.url.startswith(reverse("account_login") + "?next="):
        return "asked to sign in"
    assert response.status_code != 500  # The API answers a fault in JSON, where a page would raise it.
    if response.status_code == 401:
        return "asked to sign in"
    return {403: "forbidden", 404: "not found", 405: "wrong method"}.get(response.status_code, "let in")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.name}")
def test_a_route_lets_in_only_those_it_should(route, cast):
    pattern = PATTERNS[route.name]
    in_campaign = pattern.startswith(("c/<slug:slug>/", "api/v1/campaigns/"))
    parameters = ({"slug": cast.campaign.slug} if pattern.startswith("c/<slug:slug>/") else {}) | route.parameters(cast)
    address, data = reverse(route.name, kwargs=parameters), route.data(cast)

    outcomes = {person: what_happens(route, person, cast, address, data) for person in PEOPLE}

    assert {person for person, outcome in outcomes.items() if outcome == "let in"} == route.allowed, outcomes
    assert "wrong method" not in outcomes.values()
    if in_campaign:
        assert (outcomes[OUTSIDER], outcomes[SIGNED_OUT]) == ("not found", "asked to sign in")
