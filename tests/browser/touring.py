"""One page of every kind. The routes are those of `tests/access/`, so a new one joins the tour unasked."""

import re
from dataclasses import dataclass
from types import SimpleNamespace
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaigns.accounts.actions import set_open_to_all
from campaigns.core.members import Role
from campaigns.models import User
from foundation.jobs.actions import start
from play.scenes.actions.staging import replace_picture
from rules.games import games
from tablekeep.personal.download import DownloadData
from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.routes import SIGNED_OUT
from tests.access.walking import Choices
from tests.play.scenes.mapping import picture
from tests.support.cast import client_of, make_campaign, make_character, make_member
from tests.support.jobs import run_jobs

EXTENDS = re.compile(r'{% extends "(.+?)"')
GET_ROUTES = {
    route.name: route
    for route in reversed(ROUTES)
    if route.method == "GET" and (route.name == "api_docs" or not PATTERNS[route.name].startswith("api/"))
}
# Each has its address, and whether a player opens it or someone who is signed out.
REFUSALS = {
    each: (each, False) for each in ("/nowhere/", "/join/spent/", "/accounts/signup/", "/accounts/setup/spent/")
}
REFUSALS |= {"forbidden": (reverse("site"), True), "sign out": (reverse("account_logout"), True)}
SHEETS = {f"sheet of {game.slug}": game for game in games().values()}
STOPS = [*REFUSALS, *GET_ROUTES, *SHEETS]


@dataclass(frozen=True)
class Stop:
    user: User | None
    address: str
    status: int
    template: str


def page_templates():
    """Those that descend from `base.html`, and that nothing extends."""
    [folder] = settings.TEMPLATES[0]["DIRS"]
    found = {path.relative_to(folder).as_posix(): EXTENDS.match(path.read_text()) for path in folder.rglob("*.html")}
    parents = {name: match[1] for name, match in found.items() if match}

    def root(name):
        return root(parents[name]) if name in parents else name

    return {name for name in parents.keys() - parents.values() if root(name) == "base.html"}


def new_members(game="bughunters", **fields):
    campaign = make_campaign(game, **fields)
    gm, owner = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    other = make_member(campaign, "Odile")
    return SimpleNamespace(campaign=campaign, gm=gm, owner=owner, other_player=other)


def new_cast(game="bughunters", **fields):
    cast = new_members(game, **fields)
    cast.character = make_character(cast.owner)
    return cast


class Tour:
    """The stops may be asked for in any order, so each first puts the site in the state that it needs."""

    def __init__(self, planted):
        self.gm, self.player = planted.gm.user, planted.pavel.user
        self.clients = {self.gm: client_of(self.gm), self.player: client_of(self.player)}
        # The planted picture has only some of its tiles, and a browser asks for them all.
        replace_picture(planted.gm, planted.campaign.scene_set.get(showing=True).uid, picture((300, 200)))
        start(DownloadData, self.player)
        run_jobs()
        self.choices = Choices(planted.campaign)
        User.objects.create_user("w" * 60, f"{'w' * 60}@example.org")
        self._found = {}

    def stop(self, name):
        """None if there is no page by that name, but a fragment, a file or a redirect."""
        # The site is set up while it has no administrator, and until then it is closed.
        is_set_up = name != "account_setup" and name not in REFUSALS
        User.objects.filter(is_superuser=True).update(is_superuser=False)
        User.objects.filter(pk=self.gm.pk).update(is_superuser=is_set_up)
        set_open_to_all(is_set_up)
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name):
        if name in REFUSALS:
            address, signed_in = REFUSALS[name]
            return self._stop(self.player if signed_in else None, address)
        if game := SHEETS.get(name):
            cast = new_cast(game.slug, setting=next((each.id for each in game.starting_points), ""))
            return self._stop(self.player, cast.character.get_absolute_url())
        return self._route(GET_ROUTES[name])

    def _route(self, route):
        """A route may answer with a fragment, a file or a redirect, but not with error pages alone."""
        refusals = []
        for address in self._addresses(route):
            for user in self._readers(route):
                if (response := self._get(user, address)).status_code == 200:
                    return stop_at(user, address, response)
                refusals.append(is_page(response))
        assert not all(refusals) or route.name == "backup_download", f"{route.name} could not be opened"
        return None

    def _readers(self, route):
        """The GM comes first, since a GM's page holds the most."""
        return [None] if SIGNED_OUT in route.allowed or route.name == "account_signup" else [self.gm, self.player]

    def _addresses(self, route):
        """In the full campaign or, failing that, in one that is made for the purpose."""
        yield from self.choices.addresses(route.name)[:2]
        cast = new_cast()
        slug = {"slug": cast.campaign.slug} if PATTERNS[route.name].startswith("c/") else {}
        yield (address := reverse(route.name, kwargs=slug | route.parameters(cast)))
        yield f"{address}?{urlencode(route.data(cast), doseq=True)}"

    def _stop(self, user, address):
        return stop_at(user, address, self._get(user, address))

    def _get(self, user, address):
        """Each stranger is a new one, since a visit to an invitation would open sign-up to them."""
        return (self.clients[user] if user else Client()).get(address)


def stop_at(user, address, response):
    if not is_page(response):
        return None
    # A view may draw a part of its page first.
    page = next(each.name for each in response.templates if EXTENDS.match(each.source))
    return Stop(user, address, response.status_code, page)


def is_page(response):
    return any(template.name == "base.html" for template in response.templates)
