"""Sends every route what no form would. It may refuse, but never fail. NUL matters on Postgres alone."""

from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.urls import reverse

from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.fields import OTHERS
from tests.access.routes import GM, PEOPLE, SIGNED_OUT
from tests.support.cast import client_of

ODD = ("a\x00b\ud800", "9" * 30, "²")
EACH_ONCE = {f"{route.method} {route.name}": route for route in reversed(ROUTES)}


def oddities(usual):
    for odd in ODD:
        yield dict.fromkeys(OTHERS, odd) | usual
        yield from (usual | {name: odd} for name in usual)


@pytest.mark.parametrize("route", EACH_ONCE.values(), ids=EACH_ONCE)
def test_odd_input_never_fails_a_route(route, cast):
    person = next((each for each in PEOPLE if each in route.allowed - {SIGNED_OUT}), GM)
    client = client_of(getattr(cast, person), htmx=True)
    slug = {"slug": cast.campaign.slug} if PATTERNS[route.name].startswith("c/<slug:slug>/") else {}
    address = reverse(route.name, kwargs=slug | route.parameters(cast))
    for data in oddities(route.data(cast)):
        encoded = urlencode(data, doseq=True, errors="surrogatepass")
        with transaction.atomic():
            if route.method == "GET":
                response = client.get(f"{address}?{encoded}")
            else:
                response = client.post(address, encoded, content_type="application/x-www-form-urlencoded")
            transaction.set_rollback(True)
        assert response.status_code < 500
