"""The standing cast: a campaign with its GM, two players and a spectator, and someone from outside."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.core.members import Role
from campaigns.models import Campaign, Member, User
from characters.core.models import Character
from foundation.ids import random_id
from rules.dice import SeededDice
from rules.simulation.generation import generate
from tests.support.caching import forget_rows

PASSWORD = "correct horse battery"


def make_campaign(game="bughunters", name="Hive Run", **fields):
    return Campaign.objects.create(slug=f"campaign-{random_id()}", name=name, game_slug=game, **fields)


def make_member(campaign, name, role=Role.PLAYER):
    user = User.objects.named(name).first() or User.objects.create_user(name.lower(), password=PASSWORD, name=name)
    return Member.objects.create(campaign=campaign, user=user, name=name, role=role)


def make_character(owner, name="Okafor", *, seed=1, sheet=None, campaign=None, **fields):
    campaign = campaign or owner.campaign
    sheet = sheet or generate(campaign.rulebook, SeededDice(seed)).sheet
    return Character.objects.create(campaign=campaign, owner=owner, name=name, stored_sheet=sheet.stored(), **fields)


def client_of(person, *, htmx=False):
    """A client signed in as a member or user."""
    client = Client(headers={"HX-Request": "true"} if htmx else {})
    client.force_login(getattr(person, "user", person))
    return client


def fresh(row):
    """The row as it is stored now, without what it has cached."""
    return type(row).objects.get(pk=row.pk)


@contextmanager
def statements():
    """The SQL that is run."""
    run = []

    def note(execute, sql, *rest):
        run.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield run


def instructions_for(read):
    """As SQLite's virtual machine counts them, which no busy processor can change."""
    run = []
    connection.connection.set_progress_handler(lambda: run.append(1), 1)
    try:
        read()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(run)


def queries_of(action):
    """With no rows cached, which is the worst case."""
    forget_rows()
    with CaptureQueriesContext(connection) as made:
        action()
    return len(made)


def queries_for(member, address):
    client = client_of(member)
    forget_rows()
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)


@pytest.fixture
def campaign(db):
    return make_campaign()


@pytest.fixture
def gm(campaign):
    return make_member(campaign, "Greta", Role.GM)


@pytest.fixture
def player(campaign):
    return make_member(campaign, "Pavel")


@pytest.fixture
def other_player(campaign):
    return make_member(campaign, "Odile")


@pytest.fixture
def spectator(campaign):
    return make_member(campaign, "Sunil", Role.SPECTATOR)


@pytest.fixture
def outsider(db):
    """The GM of another campaign."""
    return make_member(make_campaign(name="Elsewhere"), "Xavier", Role.GM)


# The search index is derived, and belongs to nobody.
WRITE = re.compile(r'(INSERT( OR IGNORE)? INTO|UPDATE|DELETE FROM) "?+(?!lore_search)')
