"""Walks every route as every kind of person."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.access.catalogue import PATTERNS, ROUTES, served
from tests.access.routes import OUTSIDER, PEOPLE, SIGNED_OUT
from tests.support.cast import client_of
from tests.support.programs import Program


def test_every_route_has_a_name_of_its_own_and_stated_access():
    assert sorted(str(name) for name, _ in served()) == sorted({route.name for route in ROUTES})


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
