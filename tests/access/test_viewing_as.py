"""Walks every route of a campaign as a GM who is viewing as a player."""

import re

from django.db import transaction
from django.urls import reverse

from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.routes import OWNER, SIGNED_OUT
from tests.support.cast import WRITE, client_of, fresh, statements


def fault_in(route, cast, client):
    address = reverse(route.name, kwargs={"slug": cast.campaign.slug} | route.parameters(cast))
    data = route.data(cast)
    with statements() as made:
        response = getattr(client, route.method.lower())(f"/as/{cast.owner.uid}{address}", data)
    if writes := list(filter(WRITE.match, made)):
        return writes
    text = "" if response.streaming else response.content.decode(errors="replace")
    if route.method != "GET":
        return None if "You are viewing as Pavel" in text else response.status_code
    # The check for a buffering proxy, at /c/-/, belongs to no campaign.
    return re.findall(r'="(/c/(?!-/)[^"]*)"(?!>Stop)', text) or response.status_code >= 500


def test_no_route_writes_or_links_out_of_the_view(cast):
    client, faults = client_of(cast.gm, htmx=True), {}
    for route in ROUTES:
        if OWNER in route.allowed and SIGNED_OUT not in route.allowed and PATTERNS[route.name].startswith("c/"):
            with transaction.atomic():
                own_cast = type(cast)(**{name: fresh(row) for name, row in vars(cast).items()})
                faults[route.method, route.name] = fault_in(route, own_cast, client)
                transaction.set_rollback(True)
    assert len(faults) > 50
    assert {route: fault for route, fault in faults.items() if fault} == {}
