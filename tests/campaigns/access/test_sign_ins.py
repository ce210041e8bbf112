"""A sign-in that a process has accepted ends with the very next request after whatever ends it."""

from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.core.users import User
from tests.support.cast import client_of, statements

ENDINGS = {
    "signing out elsewhere": lambda: Session.objects.all().delete(),
    "old age": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "a new password": lambda: User.objects.update(password=make_password("another one")),
    "a closed account": lambda: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_ends_at_once(player, ending):
    client, address = client_of(player), player.campaign.get_absolute_url()
    assert [client.get(address).status_code for _ in range(2)] == [200, 200]
    ENDINGS[ending]()
    assert client.get(address).url.startswith("/accounts/login/")


def test_one_query_reads_it_with_the_account_and_the_campaign(player):
    client, address = client_of(player), f"{player.campaign.get_absolute_url()}table/"
    client.get(address)
    with statements() as made:
        response = client.get(address)
    assert [
        sql for sql in made if any(f'FROM "{each}"' in sql for each in ("django_session", "campaigns_user"))
    ] == made[:1]
    assert not any('FROM "campaigns_campaign"' in sql for sql in made)
    assert "Cookie" in response["Vary"]


def test_the_account_is_as_it_is_now(player):
    client = client_of(player)
    client.get("/")
    User.objects.update(name="Renamed")
    assert client.get("/").wsgi_request.user.name == "Renamed"
