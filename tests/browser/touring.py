"""One page of every kind. The routes are those of `tests/access/`, so a new one joins the tour unasked."""

import re
from dataclasses import dataclass
from types import SimpleNamespace

from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaigns.accounts.actions import set_open_to_all
from campaigns.core.members import Role
from campaigns.models import User
from foundation.jobs.actions import start
from rules.games import games
from tablekeep.personal.download import DownloadData
from tests.access.routes import SIGNED_OUT
from tests.access.test_every_route import PATTERNS, ROUTES
from tests.access.walking import Choices
from tests.cast import client_of, make_campaign, make_character, make_member
from tests.jobs import run_jobs

EXTENDS = re.compile(r'{% extends "(.+?)"')


@dataclass(frozen=True)
class Stop:
    name: str
    user: User | None
    address: str
    template: str


def page_templates():
    """Those that descend from `base.html`, and that nothing extends."""
    [folder] = settings.TEMPLATES[0]["DIRS"]
    found = {path.relative_to(folder).as_posix(): EXTENDS.match(path.read_text()) for path in folder.rglob("*.html")}
    parents = {name: match[1] for name, match in found.items() if match}

    def root(name):
        return root(parents[name]) if name in parents else name

    return {name for name in parents.keys() - parents.values() if root(name) == "base.html"}


def new_cast(game="bughunters", **fields):
    campaign = make_campaign(game, **fields)
    gm, owner = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    other = make_member(campaign, "Odile")
    return SimpleNamespace(campaign=campaign, gm=gm, owner=owner, other_player=other, character=make_character(owner))


class Tour:
    """Each stop is to be visited before the next is asked for, which may change the site."""

    def __init__(self, planted):
        self.gm, self.player = planted.gm.user, planted.pavel.user
        self.clients = {None: Client(), self.gm: client_of(self.gm), self.player: client_of(self.player)}
        start(DownloadData, self.player)
        run_jobs()
        self.choices = Choices(planted.campaign)

    def __iter__(self):
        routes = {
            route.name: route
            for route in reversed(ROUTES)
            if route.method == "GET" and (route.name == "api_docs" or not PATTERNS[route.name].startswith("api/"))
        }
        yield from self._refusals()
        # The site is set up while it has no administrator.
        yield from self._route(routes.pop("account_setup"))
        User.objects.filter(pk=self.gm.pk).update(is_superuser=True)
        User.objects.create_user("w" * 60, f"{'w' * 60}@example.org")
        set_open_to_all(True)
        for route in routes.values():
            yield from self._route(route)
        yield from self._games()

    def _refusals(self):
        for address in ("/nowhere/", "/join/spent/", "/accounts/signup/", "/accounts/setup/spent/"):
            yield from self._stop(address, None, self._get(None, address))
        yield from self._stop("forbidden", self.player, self._get(self.player, reverse("site")))
        yield from self._stop("sign out", self.player, self._get(self.player, reverse("account_logout")))

    def _route(self, route):
        """A route may answer with a fragment, a file or a redirect, but not with error pages alone."""
        refusals = []
        for address in self._addresses(route):
            for user in self._readers(route):
                if (response := self._get(user, address)).status_code == 200:
                    yield from self._stop(route.name, user, response)
                    return
                refusals.append(is_page(response))
        assert not all(refusals) or route.name == "backup_download", f"{route.name} could not be opened"

    def _readers(self, route):
        """The GM comes first, since a GM's page holds the most."""
        return [None] if SIGNED_OUT in route.allowed or route.name == "account_signup" else [self.gm, self.player]

    def _addresses(self, route):
        """In the full campaign or, failing that, in one that is made for the purpose."""
        yield from self.choices.addresses(route.name)[:2]
        cast = new_cast()
        slug = {"slug": cast.campaign.slug} if PATTERNS[route.name].startswith("c/") else {}
        yield reverse(route.name, kwargs=slug | route.parameters(cast))

    def _games(self):
        for game in games().values():
            cast = new_cast(game.slug, setting=next((each.id for each in game.starting_points), ""))
            sheet = self._get(self.player, cast.character.get_absolute_url())
            yield from self._stop(f"sheet of {game.slug}", self.player, sheet)

    def _get(self, user, address):
        response = self.clients[user].get(address)
        response.address = address
        return response

    def _stop(self, name, user, response):
        if is_page(response):
            yield Stop(name, user, response.address, response.templates[0].name)


def is_page(response):
    return any(template.name == "base.html" for template in response.templates)
