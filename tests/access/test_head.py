"""Link checkers and monitors ask with HEAD."""

from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.routes import GM
from tests.support.cast import WRITE, client_of, fresh, statements

PAGES = [route for route in ROUTES if route.method == "GET" and not PATTERNS[route.name].startswith("api/v1/")]
SENT_TO = {route.name for route in ROUTES if route.method == "POST"}


def head(route, cast, client):
    """The status, and what was written."""
    with transaction.atomic():
        own = type(cast)(**{name: fresh(row) for name, row in vars(cast).items()})
        slug = {"slug": own.campaign.slug} if PATTERNS[route.name].startswith("c/<slug:slug>/") else {}
        address, data = reverse(route.name, kwargs=slug | route.parameters(own)), route.data(own)
        with statements() as made:
            status = client.head(address, data).status_code
        writes = list(filter(WRITE.match, made))
        transaction.set_rollback(True)
    return status, writes


def test_every_page_takes_a_head(cast):
    assert [route.name for route in PAGES if head(route, cast, Client())[0] == 405] == []


def test_a_head_shows_a_form_and_does_not_send_it(cast):
    client = client_of(cast.gm)
    forms = [each for each in PAGES if each.name in SENT_TO and GM in each.allowed and PATTERNS[each.name][:2] == "c/"]
    answers = {route.name: head(route, cast, client) for route in forms}
    assert len(answers) > 30
    assert [name for name, (status, writes) in answers.items() if writes or status >= 400] == []
